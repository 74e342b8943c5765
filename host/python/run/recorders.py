"""Records which of the project's lines each test runs, without disturbing the project's own tracer.

A recorder's `take` returns the lines that have run since the last call, by file.
"""

import cProfile
import dis
import os
import re
import sys
from typing import Dict, Iterable, List, Optional, Set

Lines = Dict[str, Iterable[int]]

# Where a project keeps the packages that an installation copies.
SOURCE_FOLDERS = ("", "src/", "lib/")
# Debuggers, coverage.py, profilers and Hypothesis take the lower ids.
MONITORING_TOOL = 4


class Project:
    """Tells the project's files from all others."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.paths: Dict[str, Optional[str]] = {}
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

    def path_from_root(self, path) -> str:
        return os.path.relpath(os.path.realpath(path), self.root)

    def is_own_source(self, filename: str) -> bool:
        is_installed = "-packages/" in filename
        return filename.endswith(".py") and not is_installed and bool(self.path_of(filename))

    def look_up(self, filename: str) -> Optional[str]:
        if not os.path.isabs(filename):
            return None
        real = os.path.realpath(filename)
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
    """Python 3.12 and later report each line once, until it is armed again for the next test."""

    sees_threads = True

    def __init__(self, project: Project) -> None:
        self.project, self.hits, self.armed = project, [], []
        monitoring = sys.monitoring
        monitoring.use_tool_id(MONITORING_TOOL, "ordo")
        monitoring.register_callback(MONITORING_TOOL, monitoring.events.PY_START, self.on_start)
        monitoring.register_callback(MONITORING_TOOL, monitoring.events.LINE, self.on_line)

    def on_start(self, code, _offset):
        if self.project.path_of(code.co_filename):
            self.armed.append(code)
            sys.monitoring.set_local_events(MONITORING_TOOL, code, sys.monitoring.events.LINE)
        return sys.monitoring.DISABLE

    def on_line(self, code, line):
        self.hits.append((code, line))
        return sys.monitoring.DISABLE

    def arm(self, codes: Iterable, events: int) -> None:
        for code in codes:
            sys.monitoring.set_local_events(MONITORING_TOOL, code, 0)
            sys.monitoring.set_local_events(MONITORING_TOOL, code, events)

    def start(self) -> None:
        self.arm(self.armed, sys.monitoring.events.LINE)
        sys.monitoring.set_events(MONITORING_TOOL, sys.monitoring.events.PY_START)

    def is_intact(self) -> bool:
        return sys.monitoring.get_events(MONITORING_TOOL) != 0

    def stop(self) -> None:
        sys.monitoring.set_events(MONITORING_TOOL, 0)
        self.arm(self.armed, 0)

    def take(self) -> Lines:
        hits, self.hits = self.hits, []
        lines: Dict[str, list] = {}
        for code, line in hits:
            lines.setdefault(code.co_filename, []).append(line)
        self.arm({id(code): code for code, _ in hits}.values(), sys.monitoring.events.LINE)
        return lines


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
