"""Tells Ordo what a technique's Python process loads, so that a study knows when it is stale.

Python imports this module as it starts, since Ordo puts its folder on the path. Each record in the
file ORDO_LOADED is a kind, the time at which a file last changed, and a name, and ends in a NUL.
The kinds are those of lua/ordo/util/dependencies.lua.
"""
import os
import sys
from importlib.machinery import PathFinder

HERE = os.path.dirname(__file__)
STANDARD_LIBRARY = os.path.dirname(os.__file__)
STARTS_A_PROGRAM = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn"}
STARTS_A_PYTHON = {"multiprocessing.popen_spawn_posix", "multiprocessing.popen_forkserver"}

real_stat = os.stat
reported = set()
written = set()


def report(kind, name, changed_at=""):
    record = os.fsencode(f"{kind} {changed_at} {name}\0")
    if record not in reported:
        reported.add(record)
        os.write(log, record)


def is_installed(path):
    return (path.startswith((STANDARD_LIBRARY + "/", os.path.dirname(HERE) + "/", "<frozen"))
            or "/site-packages/" in path or "/dist-packages/" in path)


def report_file(path):
    """Returns whether the file exists."""
    path = os.path.abspath(os.fsdecode(path))
    folder, name = os.path.split(path)
    if os.path.basename(folder) == "__pycache__":
        path = os.path.join(os.path.dirname(folder), name.split(".")[0] + ".py")
    try:
        changed_at = real_stat(path).st_ctime_ns
    except (OSError, ValueError):
        changed_at = ""
    if path not in written and "\0" not in path:
        report("library" if is_installed(path) else "file", path, changed_at)
    return changed_at != ""


def on_open(path, _mode, flags):
    if isinstance(path, int):
        return
    if flags & (os.O_TRUNC | os.O_EXCL):
        written.add(os.path.abspath(os.fsdecode(path)))
    elif not flags & os.O_WRONLY:
        report_file(path)


def on_import(module, compiled_file, *_):
    if module in STARTS_A_PYTHON:
        report("unknown", "starts other programs")
    elif compiled_file:
        report_file(compiled_file)
        # Compiled code opens files without telling Python. Python's own and NumPy's do not.
        package = module.split(".")[0]
        is_standard = os.path.dirname(compiled_file) == STANDARD_LIBRARY + "/lib-dynload"
        if package != "numpy" and not is_standard:
            report("unknown", f"loads compiled code ({package})")


def on_event(event, arguments):
    if event == "open":
        on_open(*arguments)
    elif event == "import":
        on_import(*arguments)
    elif event in ("os.listdir", "os.scandir"):
        # Import lists the script's folder too, but a new file there is not always a module.
        is_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
        if not is_import and not isinstance(arguments[0], int):
            report("folder", os.path.abspath(os.fsdecode(arguments[0] or ".")))
    elif event == "sqlite3.connect":
        database = os.fsdecode(arguments[0])
        database = database[5:].split("?")[0] if database.startswith("file:") else database
        report_file(database)
        report_file(database + "-wal")
    elif event in STARTS_A_PROGRAM:
        report("unknown", "starts other programs")
    elif event == "socket.connect":
        report("unknown", "uses the network")
    elif event == "ctypes.dlopen" and arguments[0]:
        report("unknown", f"loads compiled code ({arguments[0]})")


class AbsentModules:
    """Reports where a module is looked for in vain, since a new file there would be loaded."""

    @staticmethod
    def find_spec(name, path=None, _target=None):
        if name in sys.builtin_module_names:
            return
        for folder in path or sys.path:
            stem = os.path.join(folder, name.split(".")[-1])
            if report_file(stem + "/__init__.py") or report_file(stem + ".py"):
                return


def watched_stat(path, *arguments, **options):
    """Whether a file exists is an input too, and Python raises no event for asking."""
    if not isinstance(path, int):
        report_file(path)
    return real_stat(path, *arguments, **options)


def watched_variable(environment, name, get=os._Environ.__getitem__):
    """Libraries copy the whole environment, so only what the technique's code asks for counts."""
    caller = sys._getframe(1)
    while caller.f_back and caller.f_globals.get("__name__") in ("os", "collections.abc"):
        caller = caller.f_back
    if not is_installed(caller.f_code.co_filename):
        report("variable", os.fsdecode(name))
    return get(environment, name)


def watch():
    report("library", sys.executable)
    sys.addaudithook(on_event)
    sys.meta_path.insert(0, AbsentModules)
    for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        functions.add(watched_stat)
    os.stat = watched_stat
    os._Environ.__getitem__ = watched_variable
    report("watching", "")


def run_hidden_sitecustomize():
    """The installation may have a module of this name, which this one stands in front of."""
    hidden = PathFinder.find_spec(__name__)
    if hidden:
        exec(hidden.loader.get_code(__name__), {"__name__": __name__, "__file__": hidden.origin})


sys.path.remove(HERE)
if "ORDO_LOADED" in os.environ:
    log = os.open(os.environ.pop("ORDO_LOADED"), os.O_WRONLY | os.O_APPEND)
    watch()
run_hidden_sitecustomize()
