"""A pytest plugin that runs the tests in plan.json, and writes what happens to a journal.

Both files are beside it. The journal has a JSON object on each line, which
lua/ordo/collect/python/journal.lua reads.
"""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
plan = json.loads((FOLDER / "plan.json").read_text(encoding="utf-8"))
journal = open(FOLDER / "journal", "a", buffering=1, encoding="utf-8")
wanted = set(plan.get("tests", []))
wanted_files = {test.split("::")[0] for test in wanted}
tracer = None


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
    # nose and unittest find this file, and pytest would not. Elsewhere a tests.py may be code.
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
