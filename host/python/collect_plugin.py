"""A pytest plugin that runs the tests in plan.json, and writes what happens to a journal.

Both files are beside it. The journal has a JSON object on each line, which
lua/ordo/collect/python/journal.lua reads.
"""

import itertools
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
plan = json.loads((FOLDER / "plan.json").read_text(encoding="utf-8"))
journal = open(FOLDER / "journal", "a", buffering=1, encoding="utf-8")
wanted = set(plan.get("tests", []))
wanted_files = {test.split("::")[0] for test in wanted}
tracer = None
# A forked copy exits with this status once its test is over. No test is likely to use it itself.
FINISHED = 113


def record(event, **fields):
    print(json.dumps({"event": event, **fields}), file=journal)


def test_of(node_id):
    """A test's name leaves out its parameters, whose ids can differ from run to run."""
    path, separator, rest = node_id.partition("::")
    return path + separator + rest.split("[")[0]


def trace_of(report):
    if report.failed:
        # A lone surrogate is valid in Python's text, and not in JSON.
        return str(report.longrepr).encode("utf-8", "replace").decode("utf-8")
    return None


def pytest_configure(config):
    # nose and unittest find tests/tests.py, but pytest would not. A tests.py in any other folder
    # may be part of the program.
    config.addinivalue_line("python_files", "tests/tests.py")


def pytest_ignore_collect(collection_path, config):
    if wanted and collection_path.is_file() and config.rootpath in collection_path.parents:
        if str(collection_path.relative_to(config.rootpath)) not in wanted_files:
            return True
    return None


def pytest_collectreport(report):
    record("searched", node=report.nodeid, trace=trace_of(report))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # A test's cases run together, so that a crash in another test cannot come between them.
    cases = {}
    for item in items:
        cases.setdefault(test_of(item.nodeid), []).append(item)
    record("found", tests=list(cases))
    items[:] = [item for test in cases if test in wanted for item in cases[test]]


def pytest_collection_finish():
    global tracer
    if plan.get("cover"):
        import coverage

        data_file = str(FOLDER / "coverage")
        tracer = coverage.Coverage(data_file, config_file=False, include=plan["cover"])
        tracer.start()


def run_apart(cases):
    """Runs a test in a copy of this process. If the test ends the copy, this one ends likewise."""
    child = os.fork()
    if child == 0:
        status = 1
        try:
            for case, following in zip(cases, [*cases[1:], None]):
                case.config.hook.pytest_runtest_protocol(item=case, nextitem=following)
            status = FINISHED
        finally:
            os._exit(status)
    ending = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(ending):
        os._exit(128 + os.WTERMSIG(ending))
    if os.WEXITSTATUS(ending) != FINISHED:
        os._exit(os.WEXITSTATUS(ending))


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    # Without coverage, each test runs in its own copy of this process. One that fails may leave
    # state behind, which would otherwise break later tests that pass in another order.
    if tracer:
        return None
    for _, cases in itertools.groupby(session.items, lambda item: test_of(item.nodeid)):
        run_apart(list(cases))
    return True


def pytest_runtest_logstart(nodeid):
    if tracer:
        # This also saves the lines of the test before, in case this one kills Python.
        tracer.switch_context(test_of(nodeid))
    record("start", test=test_of(nodeid))


def pytest_runtest_logreport(report):
    record("phase", phase=report.when, outcome=report.outcome, seconds=report.duration,
           trace=trace_of(report))


def pytest_runtest_logfinish():
    record("end")


def pytest_unconfigure():
    if tracer:
        tracer.stop()
        tracer.save()
