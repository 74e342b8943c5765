"""The plugins that write down what each test did: its verdict, its duration and its coverage."""

import mmap
import os
import sys
from typing import Dict, List, Optional, Set

import pytest

import ordo_run_recorders as recorders
from ordo_run_exchange import Exchange

# A test's state. Ordo's pytest.lua has the same numbers.
NOT_RUN, SKIPPED, PASSED, FAILED, RUNNING, RETRIED, FLAKY, OVER_BUDGET = range(8)
DOUBLE_BYTES = 8


class Results:
    """Keeps a duration and a state for each test in a mapped file, which outlives a crash."""

    def __init__(self, path: str, row_of: Dict[str, int], rows: int) -> None:
        with open(path, "w+b") as file:
            # Writing the zeros finds a full disk now, and not as a signal in the middle of a test.
            file.write(bytes(rows * (DOUBLE_BYTES + 1)))
            file.flush()
            mapped = memoryview(mmap.mmap(file.fileno(), 0))
        self.seconds = mapped[: rows * DOUBLE_BYTES].cast("d")
        self.states = mapped[rows * DOUBLE_BYTES :]
        self.row_of = row_of

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        # A test that is still running at the end has crashed the process.
        row = self.row_of.get(nodeid)
        if row is not None and self.states[row] == NOT_RUN:
            self.states[row] = RUNNING

    def pytest_runtest_logreport(self, report) -> None:
        row = self.row_of.get(report.nodeid)
        if row is None:
            return
        state, outcome = self.states[row], report.outcome
        if outcome != "failed" and hasattr(report, "context"):
            return  # This is a subtest, which the report of its test includes.
        self.seconds[row] += report.duration
        if state == FAILED or state == OVER_BUDGET:
            return
        if outcome == "passed":
            if report.when == "call":
                # An expected failure says nothing of the code, whether or not it happens.
                passed = SKIPPED if hasattr(report, "wasxfail") else PASSED
                self.states[row] = FLAKY if state == RETRIED else passed
        elif outcome == "failed":
            self.states[row] = FAILED
        elif outcome == "rerun":
            self.states[row] = RETRIED
        elif state != PASSED:
            self.states[row] = SKIPPED


class Deadline:
    """Skips the tests that would start after the budget is spent.

    A test that is neither run nor skipped would look unused to a snapshot plugin, which then
    deletes its snapshots.
    """

    def __init__(self, seconds: float, results: Results) -> None:
        self.seconds, self.results = seconds, results
        self.deadline: Optional[float] = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item) -> None:
        # No test mocks this clock, as freezegun does those of the time module.
        now = os.times().elapsed
        self.deadline = self.deadline or now + self.seconds
        if now > self.deadline:
            self.results.states[self.results.row_of[item.nodeid]] = OVER_BUDGET
            pytest.skip("Ordo's budget is spent")


class Coverage:
    """Notes the lines that each test runs, and writes them out when the session ends."""

    def __init__(self, exchange: Exchange, stem: str, row_of: Dict[str, int], untraced: Set[int]):
        self.exchange, self.stem, self.row_of, self.untraced = exchange, stem, row_of, untraced
        self.project = recorders.Project(exchange.root)
        self.recorder = None
        self.has_failed = False
        self.traced_row: Optional[int] = None
        # For each traced test its row in the listing, and the numbers of the units that it ran.
        self.tests: List[int] = []
        self.units_run: List[str] = []
        self.units: List[str] = []
        self.numbers: Dict[str, Dict[int, str]] = {}

    def numbers_of(self, path: str, lines) -> List[str]:
        numbers = self.numbers.setdefault(path, {})
        for line in lines:
            if line not in numbers:
                numbers[line] = str(len(self.units))
                self.units.append(f"{path}:{line}")
        return [numbers[line] for line in lines]

    def end_test(self) -> None:
        numbers = []
        for filename, lines in self.recorder.take().items():
            path = self.project.path_of(filename)
            if path and path.isprintable():
                numbers += self.numbers_of(path, lines)
        self.tests.append(self.traced_row)
        self.units_run.append(" ".join(numbers))

    def switch_to(self, row: Optional[int]) -> None:
        """Traces a test from now on, or with None nothing."""
        if self.has_failed:
            return
        try:
            self.recorder = self.recorder or recorders.choose(self.project)
            if self.traced_row is not None:
                self.end_test()
            if row is None and self.traced_row is not None:
                self.recorder.stop()
            elif row is not None and self.traced_row is None:
                self.recorder.start()
            self.traced_row = row
        except Exception as error:
            self.has_failed = True
            self.exchange.tell("warnings", f"no coverage is recorded: {error}")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        row = self.row_of.get(nodeid)
        self.switch_to(None if row in self.untraced else row)

    def pytest_sessionfinish(self) -> None:
        self.switch_to(None)
        if self.has_failed or not self.units:
            return
        if self.project.installed:
            names = ", ".join(sorted(self.project.installed))
            self.exchange.tell(
                "notes",
                f"the tests import an installed copy of {names}, so an edit reaches them only "
                "once it is installed again",
            )
        try:
            self.exchange.write(f"{self.stem}.lines", "\n".join(self.units) + "\n")
            self.exchange.write(f"{self.stem}.rows", "\n".join(self.units_run) + "\n")
            self.exchange.write(f"{self.stem}.tests", " ".join(map(str, self.tests)))
        except OSError as error:
            self.exchange.tell("warnings", f"no coverage is recorded: {error}")


def forget_measured_file(path: str) -> None:
    """Takes a file out of what the project's own coverage.py has measured so far."""
    coverage = sys.modules.get("coverage")
    running = coverage and hasattr(coverage, "Coverage") and coverage.Coverage.current()
    if running:
        for filename, lines in list(running._collector.data.items()):
            if os.path.realpath(filename) == os.path.realpath(path):
                lines.clear()
