"""Notes what tests depend on beside the project's code: files, folders and variables.

Each dependency is a key, `kind<TAB>value`, which Ordo's affected/fingerprints.lua can check later.
"""

import _posixsubprocess
import copy
import functools
import os
import posix
import sys
import sysconfig
import time
from collections import defaultdict
from typing import Callable, Dict, List, Optional, Set

# Ordo cannot see what happens after one of these audit events.
UNSEEN_EVENTS = {
    "subprocess.Popen": "it starts a process",
    "os.system": "it starts a process",
    "os.exec": "it starts a process",
    "os.fork": "it starts a process",
    "os.forkpty": "it starts a process",
    "os.posix_spawn": "it starts a process",
    "socket.connect": "it opens a connection",
    "socket.sendto": "it opens a connection",
    "socket.getaddrinfo": "it looks up a host",
    "socket.gethostbyname": "it looks up a host",
}
# These call `os.stat` only to learn whether there is a file or a folder.
EXISTENCE_TESTS = {"exists", "isfile", "isdir", "is_file", "is_dir"}
# What lies here differs from run to run, whatever the project does.
VOLATILE = ("/proc/", "/sys/", "/dev/", "/__pycache__/", "/.pytest_cache/", "/pytest-of-")
# What these do for their own sake is no input of any test. `__channelexec__` is xdist's worker.
TOOLS = {"coverage", "pytest_cov", "pytest_rerunfailures", "__channelexec__", "ordo_run"}
# These ask about files only to find code, which is followed in other ways.
QUIET_ASKERS = TOOLS | {"importlib", "_pytest"}
PATH_MODULES = ("genericpath", "posixpath")
STANDARD_LIBRARY = sysconfig.get_path("stdlib") + "/"


def asking_package(frame) -> str:
    """The package that wanted something of the standard library, or "importlib"."""
    while frame:
        name, path = frame.f_globals.get("__name__") or "", frame.f_code.co_filename
        if path.startswith("<frozen importlib"):
            return "importlib"
        is_standard = path.startswith((STANDARD_LIBRARY, "<frozen")) and "-packages/" not in path
        if not is_standard:
            return "ordo_run" if name.startswith("ordo_run") else name.partition(".")[0]
        frame = frame.f_back
    return ""


def is_finding_code(frame) -> bool:
    """Whether a file is asked about by a tool, or by the standard library for a traceback."""
    while frame and frame.f_globals.get("__name__") in PATH_MODULES:
        frame = frame.f_back
    is_for_traceback = frame and frame.f_globals.get("__name__") in ("inspect", "linecache")
    return is_for_traceback or asking_package(frame) in QUIET_ASKERS


class Noting:
    """Stands in for a built-in function. Like that, it does not turn into a method in a class."""

    def __init__(self, function: Callable, note: Callable) -> None:
        self.__wrapped__, self.note = function, note

    def __call__(self, *arguments, **options):
        self.note(*arguments, **options)
        return self.__wrapped__(*arguments, **options)

    def __getattr__(self, name: str):
        return getattr(self.__wrapped__, name)

    def __reduce__(self):
        return copy.copy, (self.__wrapped__,)


class Watcher:
    def __init__(self, project, session_folder: str, sees_threads: bool) -> None:
        self.project, self.root = project, project.root
        self.session_folder, self.started = session_folder, time.time_ns()
        self.is_on = True
        self.keys: Set[str] = set()
        self.collection_keys: Set[str] = set()
        # By `path:line`, the keys that were noted while that line of the project was on the stack.
        self.keys_by_caller: Dict[str, Set[str]] = defaultdict(set)
        self.absent: Set[str] = set()
        # What the run itself has made is no input.
        self.made_folders: Set[str] = set()
        self.made_files: Set[str] = set()
        self.imported: Set[str] = set()
        # These were imported before anything was recorded.
        self.early_modules = set(sys.modules)
        self.handlers = {
            "open": self.on_open,
            "sqlite3.connect": lambda path, *_: self.note_path("file", path),
            "ctypes.dlopen": lambda path: self.note_path("file", path),
            "os.listdir": self.on_listing,
            "os.scandir": self.on_listing,
            "os.mkdir": self.on_new_folder,
            "import": lambda name, *_: self.imported.add(name),
        }
        unseen = dict(UNSEEN_EVENTS)
        if not sees_threads:
            unseen["_thread.start_new_thread"] = "it starts a thread"
        for event, reason in unseen.items():
            self.handlers[event] = lambda *_, key="unseen\t" + reason: self.note(key)
        sys.addaudithook(self.on_event)
        self.watch_environment()
        self.watch_multiprocessing()
        self.watch_file_queries()

    def note(self, key: str) -> None:
        """A function that keeps what it has read passes the dependency on to its later callers."""
        self.keys.add(key)
        frame, paths = sys._getframe(1), self.project.paths
        while frame:
            # Asking a frame for its code would raise an audit event, which is slow.
            filename = str(frame.f_globals.get("__file__"))
            if "/_pytest/" in filename:
                break  # The rest of the stack is pytest's own.
            path = paths.get(filename)
            if path:
                self.keys_by_caller[f"{path}:{frame.f_lineno}"].add(key)
            frame = frame.f_back

    def on_event(self, event: str, arguments: tuple) -> None:
        handler = self.handlers.get(event)
        if handler and self.is_on and asking_package(sys._getframe(1)) not in TOOLS:
            try:
                handler(*arguments)
            except Exception as error:
                self.keys.add(f"unseen\tOrdo could not follow its {event}: {type(error).__name__}")

    def watch_environment(self) -> None:
        """Reading a variable raises no audit event."""
        read = type(os.environ).__getitem__

        def noting_read(environment, name):
            # Copying the whole environment is no use of any one variable.
            is_copying = sys._getframe(1).f_code.co_name in ("copy", "__iter__")
            if isinstance(name, str) and not is_copying and name != "PYTEST_CURRENT_TEST":
                self.note("variable\t" + name)
            return read(environment, name)

        type(os.environ).__getitem__ = noting_read

    def watch_multiprocessing(self) -> None:
        """Nor does multiprocessing's way of starting a process."""
        start = _posixsubprocess.fork_exec

        def noting_start(*arguments):
            if asking_package(sys._getframe(1)) not in TOOLS:
                self.note("unseen\tit starts a process")
            return start(*arguments)

        _posixsubprocess.fork_exec = noting_start

    def watch_file_queries(self) -> None:
        """Nor does asking about a file without opening it."""
        for name, kind in (("stat", "size"), ("lstat", "exists"), ("access", "exists")):
            function = getattr(os, name)
            noting = Noting(function, functools.partial(self.on_query, kind))
            setattr(os, name, noting)
            # shutil and others look a function up in these before they pass it an option.
            for sets_name in ("dir_fd", "fd", "follow_symlinks", "effective_ids"):
                supporting = getattr(os, "supports_" + sets_name)
                if function in supporting:
                    supporting.add(noting)

    def on_query(self, kind: str, *arguments, **options) -> None:
        caller = sys._getframe(2)
        if not self.is_on or is_finding_code(caller):
            return
        path = arguments[0] if arguments else options.get("path")
        if isinstance(path, (str, bytes, os.PathLike)) and options.get("dir_fd") is None:
            names = {frame.f_code.co_name for frame in (caller, caller.f_back) if frame}
            try:
                self.note_query("exists" if names & EXISTENCE_TESTS else kind, self.absolute(path))
            except Exception as error:
                self.keys.add(f"unseen\tOrdo could not follow its stat: {type(error).__name__}")

    def note_query(self, kind: str, path: Optional[str]) -> None:
        if path and "\0" not in path:
            key = self.key(kind, path)
            self.note(key)
            if not posix.access(path, os.F_OK):
                self.absent.add(key)

    def absolute(self, path) -> Optional[str]:
        """None for a file descriptor, and for what is volatile or the run has made."""
        if isinstance(path, int):
            return None
        path = os.path.abspath(os.fsdecode("." if path is None else path))
        inside = path[len(self.root) :] if path.startswith(self.root + "/") else None
        if inside is None and (path + "/").startswith(VOLATILE[:3]) or path in self.made_files:
            return None
        if any(part in (inside or path) + "/" for part in VOLATILE[3:]):
            return None
        folder = path
        while len(folder) > 1:
            if folder in self.made_folders or folder == self.session_folder:
                return None
            folder = folder.rpartition("/")[0]
        return path

    def key(self, kind: str, path: str) -> str:
        if (path + "/").startswith(self.root + "/"):
            path = path[len(self.root) + 1 :] or "."
        return f"{kind}\t{path}"

    def note_path(self, kind: str, path) -> None:
        path = self.absolute(path)
        if path:
            self.note(self.key(kind, path))

    def on_open(self, path, _mode, flags: int) -> None:
        path = self.absolute(path)
        if not path:
            return
        if flags & (os.O_TRUNC | os.O_EXCL):
            self.made_files.add(path)
        elif flags & os.O_ACCMODE != os.O_WRONLY:
            asker = asking_package(sys._getframe(2))
            # Python's code is followed function by function, and not as the text of its file.
            is_loading_code = asker in ("importlib", "_pytest") and path.endswith((".py", ".pyc"))
            if not is_loading_code:
                self.note(self.key("file", path))

    def on_listing(self, path) -> None:
        path, asker = self.absolute(path), asking_package(sys._getframe(2))
        if path and asker == "_pytest":
            self.collection_keys.add(self.key("folder", path))
        elif path and asker != "importlib":
            self.note(self.key("folder", path))

    def on_new_folder(self, path, _mode, parent: int) -> None:
        if parent == -1 and not os.path.lexists(path):
            self.made_folders.add(os.path.abspath(os.fsdecode(path)))

    def take(self) -> List[str]:
        """The keys since the last call."""
        keys = list(self.keys)
        self.keys.clear()
        return keys

    def unsettled_file(self, key: str) -> Optional[str]:
        """The file of a key, if it changed during the run and a test may have seen it before."""
        kind, _, path = key.partition("\t")
        if kind not in ("file", "settings") and key not in self.absent:
            return None
        try:
            has_changed = posix.stat(os.path.join(self.root, path)).st_ctime_ns > self.started
        except OSError:
            return None
        return path if has_changed else None
