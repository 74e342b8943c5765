"""Records which of the project's code each test runs, without disturbing the project's own tracer.

A recorder's `take` returns the lines that have run since the last call, by file. Unless its
`wants_lines` is set, it may give a single line for each function, which is cheaper.
"""

import dis
import os
import re
import sys
from collections import defaultdict
from types import CodeType
from typing import Callable, Dict, Iterable, List, Optional, Set

Lines = Dict[str, Iterable[int]]

# Where a project keeps the packages that an installation copies.
SOURCE_FOLDERS = ("", "src/", "lib/")
# Debuggers, coverage.py, profilers and Hypothesis take the lower ids of sys.monitoring.
RECORDING_TOOL, FINDING_TOOL = 4, 5
# To disarm a function and arm it again costs as much as to hear of this many calls.
MANY_CALLS = 16
# A code object's own hash reads all of it, and `id` raises an audit event.
key_of = object.__hash__


class Project:
    """Tells the project's files from all others."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.paths: Dict[str, Optional[str]] = {}
        self.real_folders: Dict[str, str] = {}
        self.installed: Set[str] = set()

    def patterns(self) -> List[str]:
        """Globs for the project's files and their installed copies, without its environments."""
        own, installed = [], []
        for name in os.listdir(self.root):
            if name[0] != "." and not os.path.exists(f"{self.root}/{name}/pyvenv.cfg"):
                own.append(re.sub(r"[][*?$]", "?", f"{self.root}/{name}"))
        for folder in (f"{self.root}/{folder}" for folder in SOURCE_FOLDERS):
            for name in os.listdir(folder) if os.path.isdir(folder) else ():
                if name.partition(".py")[0].isidentifier():
                    installed += [f"*/site-packages/{name}", f"*/dist-packages/{name}"]
        return [path + ending for path in own + installed for ending in ("", "/*")]

    def path_of(self, filename: str) -> Optional[str]:
        """The path from the root, also for an installed copy of one of the project's files."""
        if filename not in self.paths:
            self.paths[filename] = self.look_up(filename)
        return self.paths[filename]

    def real_path(self, filename: str) -> str:
        """`os.path.realpath`, which would look at every folder again for each of its files."""
        if os.path.islink(filename):
            return os.path.realpath(filename)
        folder, _, name = filename.rpartition("/")
        if folder not in self.real_folders:
            self.real_folders[folder] = os.path.realpath(folder + "/").rstrip("/")
        return f"{self.real_folders[folder]}/{name}"

    def path_from_root(self, path) -> str:
        return os.path.relpath(os.path.realpath(path), self.root)

    def is_own_source(self, filename: str) -> bool:
        is_installed = "-packages/" in filename
        return filename.endswith(".py") and not is_installed and bool(self.path_of(filename))

    def look_up(self, filename: str) -> Optional[str]:
        if not os.path.isabs(filename):
            return None
        real = self.real_path(filename)
        _, is_installed, inside = real.rpartition("-packages/")
        if is_installed and real.endswith(("/site-packages/" + inside, "/dist-packages/" + inside)):
            for folder in SOURCE_FOLDERS:
                if os.path.isfile(f"{self.root}/{folder}{inside}"):
                    self.installed.add(inside.partition("/")[0])
                    return folder + inside
        elif real.startswith(self.root + "/"):
            return real[len(self.root) + 1 :]
        return None


class Monitor:
    """Python 3.12 and later report a line or a function once, until it is armed for the next test.

    One tool finds the project's functions as they first start, and arms them for the other. Library
    code is then never instrumented again.
    """

    sees_threads = True

    def __init__(self, project: Project) -> None:
        self.project, self.wants_lines = project, False
        self.events = 0
        self.codes: Dict[int, CodeType] = {}
        self.last_lines: Dict[int, int] = {}
        self.lines: Dict[int, List[int]] = defaultdict(list)
        self.calls: Dict[int, int] = {}
        monitoring, events = sys.monitoring, sys.monitoring.events
        lines, calls, disable = self.lines, self.calls, monitoring.DISABLE

        def on_line(code, line):
            lines[key_of(code)].append(line)
            return disable

        def on_entry(code, _offset):
            key = key_of(code)
            calls[key] = count = calls.get(key, 0) + 1
            return disable if count >= MANY_CALLS else None

        monitoring.use_tool_id(RECORDING_TOOL, "ordo")
        monitoring.use_tool_id(FINDING_TOOL, "ordo")
        monitoring.register_callback(RECORDING_TOOL, events.LINE, on_line)
        for event in (events.PY_START, events.PY_RESUME):
            monitoring.register_callback(RECORDING_TOOL, event, on_entry)
        monitoring.register_callback(FINDING_TOOL, events.PY_START, self.on_first_start)

    def call_after(self, code: CodeType, action: Callable[[], None]) -> None:
        """Calls an action when a module's code returns. Every module must be given the same."""
        monitoring = sys.monitoring
        monitoring.register_callback(FINDING_TOOL, monitoring.events.PY_RETURN, lambda *_: action())
        monitoring.set_local_events(FINDING_TOOL, code, monitoring.events.PY_RETURN)

    def on_first_start(self, code, _offset):
        if self.project.path_of(code.co_filename):
            key = key_of(code)
            self.codes[key] = code
            # A function's first line is its header, and its last lies in its body.
            self.last_lines[key] = max(line or 1 for _, _, line in code.co_lines())
            self.arm([key])
            if not self.wants_lines:
                self.calls[key] = 1
        return sys.monitoring.DISABLE

    def arm(self, keys: Iterable[int]) -> None:
        set_events, codes, events = sys.monitoring.set_local_events, self.codes, self.events
        for key in keys:
            set_events(RECORDING_TOOL, codes[key], 0)
            set_events(RECORDING_TOOL, codes[key], events)

    def start(self) -> None:
        events = sys.monitoring.events
        self.events = events.LINE if self.wants_lines else events.PY_START | events.PY_RESUME
        self.arm(list(self.codes))
        sys.monitoring.set_events(FINDING_TOOL, events.PY_START)

    def is_intact(self) -> bool:
        return sys.monitoring.get_events(FINDING_TOOL) != 0

    def stop(self) -> None:
        sys.monitoring.set_events(FINDING_TOOL, 0)
        self.events = 0
        self.arm(list(self.codes))

    def take(self) -> Lines:
        found: Dict[str, list] = defaultdict(list)
        codes, disarmed = self.codes, list(self.lines)
        for key in disarmed:
            found[codes[key].co_filename] += self.lines.pop(key)
        for key in list(self.calls):
            found[codes[key].co_filename].append(self.last_lines[key])
            if self.calls.pop(key) >= MANY_CALLS:
                disarmed.append(key)
        self.arm(disarmed)
        return found


class Tracer:
    """coverage.py's tracer, with none of the project's settings, and no data file."""

    sees_threads = True

    def __init__(self, project: Project, coverage) -> None:
        self.coverage = coverage.Coverage(
            data_file=None, config_file=False, include=project.patterns()
        )
        self.coverage.set_option("run:disable_warnings", ["trace-changed", "no-ctracer"])
        self.stop, self.function = self.coverage.stop, None

    def start(self) -> None:
        self.coverage.start()
        self.function = sys.gettrace()

    def is_intact(self) -> bool:
        return sys.gettrace() is self.function

    def take(self) -> Lines:
        # Reading the tracer's sets spares a write to SQLite after every test.
        lines = {}
        for filename, numbers in list(self.coverage._collector.data.items()):
            if numbers:
                lines[filename] = list(numbers)
                numbers.clear()
        return lines


class Profiler:
    """Older Pythons have room for only one tracer. A profiler at least sees whole functions."""

    sees_threads = False

    def __init__(self, project: Project) -> None:
        import cProfile

        self.project, self.profile = project, cProfile.Profile(subcalls=False, builtins=False)
        self.start, self.stop = self.profile.enable, self.profile.disable

    def is_intact(self) -> bool:
        return sys.getprofile() is self.profile

    def take(self) -> Lines:
        self.stop()
        lines: Dict[str, list] = {}
        for entry in self.profile.getstats():
            code = entry.code
            if self.project.path_of(code.co_filename):
                starts = {line for _, line in dis.findlinestarts(code)}
                body = starts - {code.co_firstlineno} or starts
                lines.setdefault(code.co_filename, []).extend(body)
        self.profile.clear()
        self.start()
        return lines


def choose(project: Project, has_own_tracer: bool):
    """`has_own_tracer` says that the project is about to start a tracer."""
    if hasattr(sys, "monitoring"):
        return Monitor(project)
    if sys.gettrace() is None and not has_own_tracer:
        try:
            import coverage

            return Tracer(project, coverage)
        except ImportError:
            pass
    if sys.getprofile() is not None:
        raise RuntimeError("a profiler is running already")
    return Profiler(project)
