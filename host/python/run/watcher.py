"""Notes what tests depend on beside the project's code: files, folders, variables and packages.

Each dependency is a key, `kind<TAB>value`, which Ordo's affected/fingerprints.lua can check later.
"""

import _posixsubprocess
import os
import sys
import sysconfig
import time
from typing import Iterable, List, Optional, Set

# Ordo cannot see what happens after one of these audit events.
UNSEEN_EVENTS = {
    "subprocess.Popen": "it starts a process",
    "os.system": "it starts a process",
    "os.exec": "it starts a process",
    "os.fork": "it starts a process",
    "os.forkpty": "it starts a process",
    "os.posix_spawn": "it starts a process",
    "socket.connect": "it opens a connection",
}
CONFIGURATION = (
    "conftest.py pytest.ini .pytest.ini pytest.toml .pytest.toml pyproject.toml tox.ini setup.cfg "
    ".python-version uv.lock poetry.lock pdm.lock Pipfile.lock"
).split()
# What lies here differs from run to run, whatever the project does.
VOLATILE = ("/proc/", "/sys/", "/dev/", "/__pycache__/", "/.pytest_cache/", "/pytest-of-")
# What these do for their own sake is no input of any test. `__channelexec__` is xdist's worker.
TOOLS = {"coverage", "pytest_cov", "pytest_rerunfailures", "__channelexec__", "ordo_run"}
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


class Watcher:
    def __init__(self, root: str, plugin_folder: str, sees_threads: bool) -> None:
        self.root, self.plugin_folder, self.started = root, plugin_folder, time.time_ns()
        self.is_on = True
        self.keys: Set[str] = set()
        self.collection_keys: Set[str] = set()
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
            self.handlers[event] = lambda *_, key="unseen\t" + reason: self.keys.add(key)
        sys.addaudithook(self.on_event)
        self.watch_environment()
        self.watch_multiprocessing()

    def on_event(self, event: str, arguments: tuple) -> None:
        handler = self.handlers.get(event)
        if handler and self.is_on and asking_package(sys._getframe(1)) not in TOOLS:
            try:
                handler(*arguments)
            except Exception as error:
                self.keys.add(f"unseen\tOrdo could not follow its {event}: {type(error).__name__}")

    def watch_environment(self) -> None:
        """Reading a variable raises no audit event."""
        read, keys = type(os.environ).__getitem__, self.keys

        def noting_read(environment, name):
            # Copying the whole environment is no use of any one variable.
            is_copying = sys._getframe(1).f_code.co_name in ("copy", "__iter__")
            if isinstance(name, str) and not is_copying:
                keys.add("variable\t" + name)
            return read(environment, name)

        type(os.environ).__getitem__ = noting_read

    def watch_multiprocessing(self) -> None:
        """Nor does multiprocessing's way of starting a process."""
        start = _posixsubprocess.fork_exec

        def noting_start(*arguments):
            if asking_package(sys._getframe(1)) not in TOOLS:
                self.keys.add("unseen\tit starts a process")
            return start(*arguments)

        _posixsubprocess.fork_exec = noting_start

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
            if folder in self.made_folders or folder == self.plugin_folder:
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
            self.keys.add(self.key(kind, path))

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
                self.keys.add(self.key("file", path))

    def on_listing(self, path) -> None:
        path, asker = self.absolute(path), asking_package(sys._getframe(2))
        if path and asker == "_pytest":
            self.collection_keys.add(self.key("folder", path))
        elif path and asker != "importlib":
            self.keys.add(self.key("folder", path))

    def on_new_folder(self, path, _mode, parent: int) -> None:
        if parent == -1 and not os.path.lexists(path):
            self.made_folders.add(os.path.abspath(os.fsdecode(path)))

    def take(self) -> List[str]:
        """The keys since the last call."""
        keys = list(self.keys)
        self.keys.clear()
        return keys

    def import_keys(self) -> Iterable[str]:
        """A new file of the project's could be found in the place of a module, or of none."""
        for name in self.imported:
            package, _, last = name.rpartition(".")
            folders = getattr(sys.modules.get(package), "__path__", ()) if package else sys.path
            for folder in map(os.path.abspath, folders):
                if (folder + "/").startswith(self.root + "/") and "-packages" not in folder:
                    yield self.key("exists", f"{folder}/{last}.py")
                    yield self.key("exists", f"{folder}/{last}")

    def installation_keys(self, test_files: Iterable[str], project) -> Set[str]:
        """What every test depends on: the interpreter, its packages and pytest's configuration."""
        keys = {self.key("file", os.path.realpath(sys.executable)), *self.import_keys()}
        for folder in map(os.path.abspath, sys.path):
            is_own = (folder + "/").startswith(self.root + "/") and "-packages" not in folder
            if not is_own and self.absolute(folder):
                keys.add(self.key("folder", folder))
        for name, module in list(sys.modules.items()):
            path = file_of_module(module)
            if path and self.absolute(path):
                if name in self.early_modules or not project.is_own_source(path):
                    keys.add(self.key("file", path))
        for folder in {os.path.dirname(path) for path in test_files} | {os.getcwd()}:
            while (folder + "/").startswith(self.root + "/"):
                for name in CONFIGURATION:
                    # A conftest.py is code, and is followed as such once it exists.
                    kind = "exists" if name == "conftest.py" else "file"
                    keys.add(self.key(kind, f"{folder}/{name}"))
                folder = os.path.dirname(folder)
        return keys

    def is_unsettled(self, path: str) -> bool:
        """Whether a file changed during the run, so that the tests may have seen another text."""
        try:
            return os.stat(os.path.join(self.root, path)).st_ctime_ns > self.started
        except OSError:
            return False


def file_of_module(module) -> Optional[str]:
    """Asks nothing of the module itself, since a lazy one would load."""
    try:
        path = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return None
    return os.path.abspath(path) if isinstance(path, str) else None
