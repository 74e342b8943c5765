"""Lists the tests that pytest is about to run, and says how far each may move.

No test leaves its phase. The tests of a chain stay together, and in pytest's order. The tests of a
package with fixtures of its own stay together, in any order.
"""

import os
import sys
from typing import Dict, Iterable, List, Optional, Set

import pytest

# With these options the order is the user's choice, or decides what a later run selects.
STEPWISE_OPTIONS = {"stepwise": "--stepwise", "stepwise_skip": "--stepwise-skip"}
ORDERING_OPTIONS = {
    **STEPWISE_OPTIONS,
    "lf": "--last-failed",
    "failedfirst": "--failed-first",
    "newfirst": "--new-first",
    "usepdb": "--pdb",
    "trace": "--trace",
    "randomly_reorganize": "pytest-randomly",
    "random_order_enabled": "pytest-random-order",
}
# What these do with a run's results is known. xdist's workers have the module `__channelexec__`.
KNOWN_PLUGINS = {
    "_pytest",
    "xdist",
    "__channelexec__",
    "pytest_cov",
    "pytest_rerunfailures",
    "pytest_subtests",
    "syrupy",
}
ORDER_MARKS = {"order", "run", "dependency", "depends", "incremental", "django_db"}


def unknown_plugins(hook, wrappers: bool = True) -> Set[str]:
    """The plugins, of those that implement a hook, whose ways Ordo does not know."""
    names = set()
    for each in hook.get_hookimpls():
        module = getattr(each.function, "__module__", None) or "?"
        is_wrapper = each.hookwrapper or getattr(each, "wrapper", False)
        is_known = module.partition(".")[0] in KNOWN_PLUGINS or module.startswith("ordo_run")
        if not is_known and (wrappers or not is_wrapper):
            names.add(module.partition(".")[0] if not module.endswith("conftest") else module)
    return names


def first_option(config, options: Dict[str, str]) -> Optional[str]:
    return next((flag for name, flag in options.items() if config.getoption(name, None)), None)


def why_order_stays(config) -> Optional[str]:
    flag = first_option(config, ORDERING_OPTIONS)
    if flag:
        return f"{flag} is in use"
    hooks = config.hook
    looping = unknown_plugins(hooks.pytest_runtestloop, wrappers=False)
    if looping:
        return f"{min(looping)} runs the tests in a way of its own"
    selecting = unknown_plugins(hooks.pytest_collection_modifyitems)
    selecting &= unknown_plugins(hooks.pytest_runtest_logreport)
    if selecting:
        return f"{min(selecting)} may choose tests by the results of earlier runs"
    return None


def why_none_is_left_out(config) -> Optional[str]:
    flag = first_option(config, STEPWISE_OPTIONS)
    return flag and f"{flag} takes the tests before a failure to have passed"


def may_move(item) -> bool:
    """Other items, such as a notebook's cells, may be steps of one test."""
    return isinstance(item, pytest.Function) or type(item).__module__ == "_pytest.doctest"


def file_of(item) -> str:
    return item.nodeid.partition("::")[0]


def django_stage(item, marks: dict) -> int:
    """pytest-django runs tests that roll back, then those that flush, then the rest."""
    unittest = sys.modules.get("django.test")
    owner = getattr(item, "cls", None)
    if unittest and owner and issubclass(owner, unittest.TransactionTestCase):
        return 0 if issubclass(owner, unittest.TestCase) else 1
    fixtures = set(getattr(item, "fixturenames", ()))
    mark = marks.get("django_db")
    flushes = mark and (
        any(mark.args[:2]) or mark.kwargs.get("transaction") or mark.kwargs.get("reset_sequences")
    )
    if flushes or fixtures & {"transactional_db", "live_server"}:
        return 1
    return 0 if mark or "db" in fixtures else 2


def reaches_other_files(mark) -> bool:
    named = repr((mark.args, mark.kwargs))
    return mark.kwargs.get("scope") in ("session", "package") or ".py" in named


def marks_automatically(config) -> bool:
    try:
        return str(config.getini("automark_dependency")).lower() in ("1", "yes", "true", "on")
    except ValueError:
        return False


def order_marks(marks: Iterable) -> dict:
    """The marks that bear on the order, by name. The nearest comes first, and wins."""
    return {mark.name: mark for mark in reversed(list(marks)) if mark.name in ORDER_MARKS}


def packages_around(node) -> List[str]:
    return [outer.nodeid for outer in node.listchain() if isinstance(outer, pytest.Package)]


def packages_with_fixtures(items: list) -> Set[str]:
    """The packages whose fixtures would be set up twice if their tests were split up."""
    found: Set[str] = set()
    parent, packages, seen = None, [], None
    for item in items:
        if item.parent is not parent:
            parent, packages = item.parent, packages_around(item.parent)
        # The cases of a function share this.
        fixtures = getattr(item, "_fixtureinfo", None) if packages else None
        if fixtures is not None and fixtures is not seen:
            seen = fixtures
            if any(each[-1].scope == "package" for each in fixtures.name2fixturedefs.values()):
                found.update(packages)
    return found


class Listing:
    """A row for each test: its name, phase, chain and packages."""

    def __init__(self, session, collected: list, root: str) -> None:
        """`collected` has the items in the order that they had before any plugin moved them."""
        self.config, self.items, self.root = session.config, session.items, root
        self.phases: List[int] = []
        self.chains: List[str] = []
        # Files in which no test may move, and those of them that pytest-dependency links.
        self.fixed_files: Set[str] = set()
        self.linked_files: Set[str] = set()
        self.links_cross_files = False
        self.unknown_item = None
        self.find_constraints(collected)
        self.chain_fixed_files()
        self.rows = self.write_rows(packages_with_fixtures(self.items))

    def note_marks(self, item, marks: dict) -> str:
        """Returns the chain that a test's marks put it in, if any."""
        if "order" in marks and {"before", "after"} & set(marks["order"].kwargs):
            self.fixed_files.add(file_of(item))
        dependency = marks.get("dependency") or marks.get("depends")
        if dependency:
            self.fixed_files.add(file_of(item))
            self.linked_files.add(file_of(item))
            self.links_cross_files = self.links_cross_files or reaches_other_files(dependency)
        if "order" in marks or "run" in marks:
            return "order marks"
        return item.parent.nodeid if "incremental" in marks else ""

    def find_constraints(self, collected: list) -> None:
        has_django = self.config.pluginmanager.hasplugin("django")
        was_changed = self.items != collected
        place_of = {id(item): place for place, item in enumerate(collected) if was_changed}
        phase, last, last_stage = 0, None, None
        parent, inherited = None, {}
        for item in self.items:
            if item.parent is not parent:
                parent, inherited = item.parent, order_marks(item.parent.iter_markers())
            marks = inherited
            for mark in item.own_markers:
                if mark.name in ORDER_MARKS:
                    marks = {**inherited, **order_marks(item.own_markers)}
            chain = self.note_marks(item, marks) if marks else ""

            # A new phase starts wherever the stage changes.
            stage = django_stage(item, marks) if has_django else None
            if chain == "order marks":
                stage = item
            elif not may_move(item):
                self.unknown_item = self.unknown_item or item
                self.fixed_files.add(file_of(item))
                # Checks such as mypy's stand among a module's tests, and go with the module.
                stage = last_stage if item.path.suffix == ".py" else item.path
            if stage != last_stage:
                phase += 1
            elif was_changed and place_of.get(id(item), -1) < place_of.get(id(last), -1):
                # A plugin or a conftest.py has moved this test.
                if file_of(item) == file_of(last):
                    self.fixed_files.add(file_of(item))
                else:
                    phase += 1
            self.phases.append(phase)
            self.chains.append(chain)
            last, last_stage = item, stage

    def chain_fixed_files(self) -> None:
        if not self.fixed_files:
            return
        # With automark, any test may be another's prerequisite.
        links_all = self.links_cross_files and marks_automatically(self.config)
        for place, item in enumerate(self.items):
            file = file_of(item)
            if links_all or self.links_cross_files and file in self.linked_files:
                self.chains[place] = "dependency marks"
            elif file in self.fixed_files and self.chains[place] != "order marks":
                self.chains[place] = file

    def write_rows(self, with_fixtures: Set[str]) -> List[str]:
        """Tests are named from the project's root, so that the rootdir makes no difference."""
        rows, parent, file, packages = [], None, "", ""
        for item, phase, chain in zip(self.items, self.phases, self.chains):
            if item.parent is not parent:
                parent = item.parent
                file = os.path.relpath(os.path.realpath(item.path), self.root)
                around = packages_around(parent) if with_fixtures else []
                packages = "\t".join(one_line(each) for each in around if each in with_fixtures)
            _, separator, rest = item.nodeid.partition("::")
            if "@" in rest and "@" in rest.rpartition("]")[2]:
                # xdist's loadgroup adds the group to the id.
                rest = rest.rpartition("@")[0] if item.get_closest_marker("xdist_group") else rest
            name = one_line(file + separator + rest)
            if phase or chain or packages:
                name = f"{name}\t{phase}\t{one_line(chain)}\t{packages}"
            rows.append(name)
        return rows


def one_line(name: str) -> str:
    return name if name.isprintable() else name.encode("unicode_escape").decode()
