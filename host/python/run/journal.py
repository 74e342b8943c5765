"""The plugins that write down what each test did: its verdict and its duration."""

import mmap
import os
from typing import Dict, Optional

import pytest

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
        outcome = report.outcome
        # Two of a test's three reports are of this kind, so it is dealt with first.
        if outcome == "passed" and report.when != "call":
            self.seconds[row] += report.duration
            return
        if outcome != "failed" and hasattr(report, "context"):
            return  # This is a subtest, which the report of its test includes.
        self.seconds[row] += report.duration
        state = self.states[row]
        if state == FAILED or state == OVER_BUDGET:
            return
        if outcome == "passed":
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
