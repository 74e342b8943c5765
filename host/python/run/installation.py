"""Finds what every test depends on: the interpreter, its packages and pytest's configuration."""

import os
import sys
from typing import Iterable, Optional, Set, Tuple

from ordo_run_watcher import Watcher

PYTEST_FILES = ("pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", ".python-version")
# These also have sections for other tools.
SHARED_FILES = ("pyproject.toml", "tox.ini", "setup.cfg")
LOCK_FILES = ("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock")


def file_of_module(module) -> Optional[str]:
    """Asks nothing of the module itself, since a lazy one would load."""
    try:
        path = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return None
    return os.path.abspath(path) if isinstance(path, str) else None


def is_own_folder(watcher: Watcher, folder: str) -> bool:
    return (folder + "/").startswith(watcher.root + "/") and "-packages" not in folder


def import_keys(watcher: Watcher) -> Iterable[str]:
    """A new file of the project's could be found in the place of a module, or of none."""

    def own_folders(folders: Iterable[str]) -> list:
        return [each for each in map(os.path.abspath, folders) if is_own_folder(watcher, each)]

    folders_of = {"": own_folders(sys.path)}
    for name in watcher.imported:
        package, _, last = name.rpartition(".")
        if package not in folders_of:
            folders_of[package] = own_folders(getattr(sys.modules.get(package), "__path__", ()))
        for folder in folders_of[package]:
            yield watcher.key("exists", f"{folder}/{last}.py")
            yield watcher.key("exists", f"{folder}/{last}")


def package_keys(watcher: Watcher) -> Iterable[str]:
    yield watcher.key("file", os.path.realpath(sys.executable))
    for folder in map(os.path.abspath, sys.path):
        if not is_own_folder(watcher, folder) and watcher.absolute(folder):
            yield watcher.key("folder", folder)
    for name, module in list(sys.modules.items()):
        path = file_of_module(module)
        if path and watcher.absolute(path):
            if name in watcher.early_modules or not watcher.project.is_own_source(path):
                yield watcher.key("file", path)


def folders_above(watcher: Watcher, test_files: Iterable[str]) -> Set[str]:
    found = set()
    for folder in {os.path.dirname(path) for path in test_files} | {os.getcwd()}:
        while (folder + "/").startswith(watcher.root + "/"):
            found.add(folder)
            folder = os.path.dirname(folder)
    return found


def keys(watcher: Watcher, test_files: Iterable[str], may_install: bool) -> Tuple[set, set]:
    """The keys of every test, and those that only decide whether pytest can start.

    `may_install` says that a launcher such as `uv run` installs what the project declares.
    """
    of_tests, of_start = {*import_keys(watcher), *package_keys(watcher)}, set()
    whole_files = PYTEST_FILES + (SHARED_FILES + LOCK_FILES if may_install else ())
    for folder in folders_above(watcher, test_files):
        # A conftest.py is code, and is followed as such once it exists.
        of_tests.add(watcher.key("exists", f"{folder}/conftest.py"))
        of_tests.update(watcher.key("file", f"{folder}/{name}") for name in whole_files)
        for name in SHARED_FILES:
            of_tests.add(watcher.key("settings", f"{folder}/{name}"))
            of_start.add(watcher.key("file", f"{folder}/{name}"))
    return of_tests, of_start
