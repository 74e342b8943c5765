"""Notes the lines that each test runs, and under --affected all that it depends on.

It writes a matrix. A row belongs to a context: a test, by its place in the listing, or else the
session, a shared fixture, the import of a module, or the call on some line during which an input
was read. A column is a line, `path:line`, or one of the watcher's keys.
"""

import sys
import threading
from typing import Dict, Iterable, List, Optional, Set

import pytest

import ordo_run_installation as installation
import ordo_run_recorders as recorders
from ordo_run_exchange import Exchange
from ordo_run_watcher import Watcher

SESSION, COLLECTION = "session", "collection"
# A doctest, or another item that is no function, may use any name of its module.
ANY_DEFINITION = "definitions"


class Numbers(dict):
    """The number of a column, as text, for each line of one file or for each of the keys."""

    def __init__(self, columns: List[str], prefix: str) -> None:
        self.columns, self.prefix = columns, prefix

    def __missing__(self, item) -> str:
        self[item] = number = str(len(self.columns))
        self.columns.append(f"{self.prefix}{item}")
        return number


class Coverage:
    def __init__(self, exchange: Exchange, has_own_tracer: bool = False) -> None:
        self.exchange, self.has_own_tracer = exchange, has_own_tracer
        self.project = recorders.Project(exchange.root)
        self.recorder = None
        self.has_failed = False
        self.context: Optional[str] = None
        self.stem: Optional[str] = None
        self.row_of: Dict[str, int] = {}
        self.untraced: Set[int] = set()
        self.contexts: List[str] = []
        self.rows: List[str] = []
        self.columns: List[str] = []
        # By file. The keys stand under None.
        self.numbers: Dict[Optional[str], Numbers] = {}
        self.wants_lines = False

    def follow(self, stem: str, row_of: Dict[str, int], untraced: Set[int], lines: bool) -> None:
        context = self.context
        self.stem, self.row_of, self.untraced, self.wants_lines = stem, row_of, untraced, lines
        if lines:
            self.switch_to(None)
            self.switch_to(context)

    def numbers_of(self, path: Optional[str], items: Iterable) -> List[str]:
        if path not in self.numbers:
            self.numbers[path] = Numbers(self.columns, f"{path}:" if path else "")
        return list(map(self.numbers[path].__getitem__, items))

    def add_row(self, context: str, numbers: List[str]) -> None:
        self.contexts.append(context)
        self.rows.append(" ".join(numbers))

    def take(self) -> List[str]:
        numbers = []
        for filename, lines in self.recorder.take().items():
            path = self.project.path_of(filename)
            if path:
                numbers += self.numbers_of(path, lines)
        return numbers

    def end_context(self) -> None:
        self.add_row(self.context, self.take())

    def switch_to(self, context: Optional[str]) -> None:
        """Records for a context from now on, or with None for none."""
        if self.has_failed:
            return
        try:
            self.recorder = self.recorder or recorders.choose(self.project, self.has_own_tracer)
            if self.context is not None:
                self.end_context()
            if context is None and self.context is not None:
                self.recorder.stop()
            elif context is not None and self.context is None:
                self.recorder.wants_lines = self.wants_lines
                self.recorder.start()
            self.context = context
        except Exception as error:
            self.has_failed = True
            self.exchange.tell("warnings", f"no coverage is recorded: {error}")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        row = self.row_of.get(nodeid)
        self.switch_to(None if row is None or row in self.untraced else str(row))

    def finish(self, session) -> None:
        self.switch_to(None)

    def pytest_sessionfinish(self, session) -> None:
        try:
            self.finish(session)
            if self.stem and self.columns and not self.has_failed:
                self.write()
        except Exception as error:
            self.exchange.tell("warnings", f"no coverage is recorded: {error}")

    def write(self) -> None:
        if self.project.installed:
            names = ", ".join(sorted(self.project.installed))
            self.exchange.tell(
                "notes",
                f"the tests import an installed copy of {names}, so an edit reaches them only "
                "once it is installed again",
            )
        self.exchange.write(f"{self.stem}.columns", "\0".join(self.columns) + "\0")
        self.exchange.write(f"{self.stem}.rows", "\n".join(self.rows) + "\n")
        self.exchange.write(f"{self.stem}.contexts", "\0".join(self.contexts) + "\0")


class Dependencies(Coverage):
    """Records from before the first conftest.py, since tests depend on what runs at import."""

    def __init__(self, exchange: Exchange, has_own_tracer: bool) -> None:
        super().__init__(exchange, has_own_tracer)
        self.recorder = recorders.choose(self.project, has_own_tracer)
        self.watcher = Watcher(self.project, exchange.folder, self.recorder.sees_threads)
        self.watcher.handlers["exec"] = self.on_exec
        # The modules whose import may be what is running now.
        self.importing: List[str] = []
        self.test_files: Set[str] = set()
        self.switch_to(SESSION)

    def follow(self, *plan) -> None:
        """Ordo outlines the files that are loaded by now while the tests run."""
        super().follow(*plan)
        self.exchange.write("loaded", "".join(f"{path}\0" for path in self.numbers if path))

    def on_exec(self, code) -> None:
        """Where no event tells of an import's end, it is charged with all that follows."""
        if self.context is None or not self.project.path_of(getattr(code, "co_filename", "")):
            return
        if hasattr(self.recorder, "call_after") and code.co_name == "<module>":
            self.recorder.call_after(code, self.on_import_end)
        if threading.current_thread() is threading.main_thread():
            self.end_context()
        self.importing += [self.project.path_of(code.co_filename), *self.modules_on_stack()]

    def on_import_end(self) -> None:
        if self.context is not None and threading.current_thread() is threading.main_thread():
            self.end_context()
            # The innermost is the one that is ending.
            self.importing = self.modules_on_stack()[1:]

    def modules_on_stack(self) -> List[str]:
        frame, paths = sys._getframe(), []
        while frame:
            if frame.f_code.co_name == "<module>":
                paths.append(self.project.path_of(frame.f_code.co_filename))
            frame = frame.f_back
        return list(filter(None, paths))

    def end_context(self) -> None:
        if not self.recorder.is_intact():
            self.watcher.keys.add("unseen\tanother tracer took the place of Ordo's")
        numbers = self.take() + self.numbers_of(None, self.watcher.take())
        if numbers or self.context != SESSION:
            self.add_row(self.context, numbers)
        for path in self.importing:
            self.add_row("import\t" + path, numbers)
        self.importing = []

    def within(self, context: str):
        outer = self.context
        if outer is not None:
            self.switch_to(context)
        yield
        if outer is not None:
            self.switch_to(outer)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        if not collector.path.is_file():
            yield
            return
        self.test_files.add(str(collector.path))
        yield from self.within("tests\t" + self.project.path_from_root(collector.path))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        if fixturedef.scope == "function":
            yield
        else:
            yield from self.within("fixture\t" + fixturedef.argname)

    def pytest_runtest_teardown(self, item) -> None:
        request = getattr(item, "_request", None)
        names = request.fixturenames if request else getattr(item, "fixturenames", ())
        self.watcher.keys.update("fixture\t" + name for name in names)
        if not isinstance(item, pytest.Function):
            self.watcher.keys.add(ANY_DEFINITION)

    def pytest_runtest_logfinish(self) -> None:
        self.switch_to(SESSION)

    def pytest_collectreport(self, report) -> None:
        if report.failed:
            self.watcher.collection_keys.add("unseen\ta file could not be collected")

    def finish(self, session) -> None:
        self.switch_to(None)
        watcher = self.watcher
        watcher.is_on = False
        shared, of_start = installation.keys(watcher, self.test_files, self.exchange.may_install)
        self.add_row(SESSION, self.numbers_of(None, shared))
        self.add_row(COLLECTION, self.numbers_of(None, watcher.collection_keys | of_start))
        for line, keys in watcher.keys_by_caller.items():
            self.add_row("call\t" + line, self.numbers_of(None, keys))
        self.mark_unsettled_files()

    def mark_unsettled_files(self) -> None:
        """Nothing can be said of a file that was edited during the run."""
        for path, numbers in self.numbers.items():
            if path is None:
                files = [(self.watcher.unsettled_file(key), [numbers[key]]) for key in numbers]
            else:
                files = [(self.watcher.unsettled_file("file\t" + path), numbers.values())]
            for file, columns in files:
                if file:
                    for column in columns:
                        self.columns[int(column)] = f"unseen\t{file} changed while the tests ran"
