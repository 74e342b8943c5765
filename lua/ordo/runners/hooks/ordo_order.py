"""A pytest plugin that runs tests in the order that `ordo prioritize` printed.

    python -m pytest -p ordo_order --ordo-order order.txt

A line names a test, a function with all its cases, a class or a file. Tests that no line names
run first, since nothing is known about them yet.
"""

import re

import pytest


def pytest_addoption(parser):
    parser.addoption("--ordo-order", metavar="FILE", help="run tests in the order of this file")


def dotted(name):
    """Brings a node id, and the names in JUnit XML and coverage.py's contexts, to one form."""
    stem, bracket, case = name.partition("[")
    return re.sub(r"(\.py)?::|[/#]", ".", stem).removesuffix(".py") + bracket + case


def names_of(item):
    """The names that may stand for a test, the most exact first."""
    function = item.nodeid.partition("[")[0]
    yield from (item.nodeid, dotted(item.nodeid), dotted(function))
    yield dotted(function.rpartition("/")[2])
    for parent in reversed(item.listchain()[:-1]):
        yield dotted(parent.nodeid)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    path = config.getoption("--ordo-order")
    if path is None:
        return
    try:
        with open(path, encoding="utf-8-sig") as lines:
            order = [line.strip() for line in lines if line.strip()]
    except OSError as error:
        raise pytest.UsageError(f"--ordo-order: {error}") from error
    ranks = {}
    for rank, name in enumerate(order):
        ranks.setdefault(name, rank)
        ranks.setdefault(dotted(name), rank)
    items.sort(key=lambda item: next((ranks[n] for n in names_of(item) if n in ranks), -1))
