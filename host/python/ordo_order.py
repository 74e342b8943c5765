"""A pytest plugin that runs tests in Ordo's order, as far as the project's own order allows.

`ordo run` loads it by itself. To use an order that `ordo prioritize` printed:

    python -m pytest -p ordo_order --ordo-order order.txt

A line names a test, a function with all its cases, a class or a file. Tests that no line names
run first, since nothing is known about them yet.
"""

import os
import re
import sys
import time
import zlib

import pytest

# Under this name `ordo run` loads the plugin, beside any copy that the project has.
INJECTED = __name__ == "ordo_run"
LONGEST_WAIT_SECONDS = 300


def pytest_addoption(parser):
    if not INJECTED:
        parser.addoption("--ordo-order", metavar="FILE", help="run tests in this file's order")


def pytest_configure(config):
    if INJECTED:
        plugin = join_run(config)
    else:
        path = config.getoption("--ordo-order")
        plugin = path and FileOrder(path)
    if plugin:
        config.pluginmanager.register(plugin)


# The orders that a project declares. No test leaves its phase, and the tests of a tie stay
# together and in pytest's order.


def plain_id(item):
    """The node id, without the group that xdist's loadgroup adds."""
    nodeid = item.nodeid
    if "@" in nodeid.rpartition("]")[2] and item.get_closest_marker("xdist_group"):
        return nodeid.rpartition("@")[0]
    return nodeid


def file_of(item):
    return item.nodeid.partition("::")[0]


def django_stage(item, marks):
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


def reaches_other_files(mark):
    named = repr((mark.args, mark.kwargs))
    return mark.kwargs.get("scope") in ("session", "package") or ".py" in named


def constraints(config, items, collected):
    """For each item, its phase and its tie. `collected` gives the places before any plugin's."""
    has_django = config.pluginmanager.hasplugin("django")
    phases, ties, fixed_files, linked_files = [], [], set(), set()
    phase, last, last_stage, last_pinned, links_files = 0, None, None, False, False
    parent, inherited = None, {}
    for item in items:
        if item.parent is not parent:
            parent = item.parent
            inherited = {mark.name: mark for mark in reversed(list(parent.iter_markers()))}
        marks = inherited.copy()
        for mark in reversed(item.own_markers):
            marks[mark.name] = mark
        stage = django_stage(item, marks) if has_django else None
        pinned = "order" in marks or "run" in marks
        if "order" in marks and {"before", "after"} & set(marks["order"].kwargs):
            fixed_files.add(file_of(item))
        dependency = marks.get("dependency") or marks.get("depends")
        if dependency:
            fixed_files.add(file_of(item))
            linked_files.add(file_of(item))
            links_files = links_files or reaches_other_files(dependency)
        if pinned or last_pinned or stage != last_stage:
            phase += 1
        elif last and collected.get(id(item), -1) < collected.get(id(last), -1):
            # A plugin or a conftest.py has moved this test.
            if file_of(item) == file_of(last):
                fixed_files.add(file_of(item))
            else:
                phase += 1
        phases.append(phase)
        if pinned:
            ties.append("order marks")
        else:
            ties.append(item.parent.nodeid if "incremental" in marks else "")
        last, last_stage, last_pinned = item, stage, pinned

    # With automark, any test may be another's prerequisite.
    links_all = links_files and marks_automatically(config)
    for i, item in enumerate(items if fixed_files else ()):
        if links_all or links_files and file_of(item) in linked_files:
            ties[i] = "dependency marks"
        elif file_of(item) in fixed_files and ties[i] != "order marks":
            ties[i] = file_of(item)
    return phases, ties


def marks_automatically(config):
    try:
        return str(config.getini("automark_dependency")).lower() in ("1", "yes", "true", "on")
    except ValueError:
        return False


class Ordering:
    """Sorts the items once every other plugin has had its turn."""

    def pytest_configure(self, config):
        # Or else xdist's loadscope, loadfile and loadgroup would sort the files by size.
        config.option.loadscopereorder = False

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, config, items):
        collected = {id(item): place for place, item in enumerate(items)}
        yield
        try:
            phases, ties = constraints(config, items, collected)
            ranks = self.ranks(config, items, phases, ties)
        except Exception as error:
            self.warn(f"the tests keep their order: {error!r}")
            return
        kept = [i for i, rank in enumerate(ranks) if rank is not None]
        tie_rank = {}
        for i in kept:
            if ties[i]:
                tie_rank[ties[i]] = min(ranks[i], tie_rank.get(ties[i], ranks[i]))
        kept.sort(key=lambda i: (phases[i], tie_rank.get(ties[i], ranks[i])))
        if len(kept) < len(items):
            config.hook.pytest_deselected(items=[t for t, r in zip(items, ranks) if r is None])
        items[:] = [items[i] for i in kept]

    def warn(self, message):
        print(f"ordo: warning: {message}", file=sys.stderr)


def dotted(name):
    """Brings a node id, and the names in JUnit XML and coverage.py's contexts, to one form."""
    stem, bracket, case = name.partition("[")
    return re.sub(r"\.py$", "", re.sub(r"(\.py)?::|[/#]", ".", stem)) + bracket + case


def tails(name):
    """A dotted name, and what is left of it under each deeper rootdir."""
    parts = name.partition("[")[0].split(".")
    return [name.split(".", depth)[-1] for depth in range(max(len(parts) - 1, 1))]


class FileOrder(Ordering):
    def __init__(self, path):
        try:
            with open(path, encoding="utf-8-sig") as lines:
                order = [re.sub(r"@[^\]/:]*$", "", line.strip()) for line in lines if line.strip()]
        except OSError as error:
            raise pytest.UsageError(f"--ordo-order: {error}") from error
        self.rank_of = {}
        for rank, name in enumerate(order):
            self.rank_of.setdefault(dotted(name), rank)

    def rank(self, item):
        # From the root of the disk, since the order may have been made under another rootdir.
        _, separator, rest = plain_id(item).partition("::")
        name = dotted(str(item.path) + separator + rest)
        function = name.partition("[")[0]
        for candidate in tails(name) + tails(function):
            if candidate in self.rank_of:
                return self.rank_of[candidate]
        parents = [dotted(parent.nodeid) for parent in reversed(item.listchain()[:-1])]
        return next((self.rank_of[parent] for parent in parents if parent in self.rank_of), -1)

    def ranks(self, config, items, phases, ties):
        return [self.rank(item) for item in items]


# The rest serves `ordo run`, through files in the run's folder.


def take_variables():
    """Returns the run's folder and the project's root, and hides Ordo from the tests' programs."""
    folder, root = os.environ.pop("ORDO_RUN", None), os.environ.pop("ORDO_ROOT", None)
    if folder:
        here = os.path.dirname(__file__)
        paths = [path for path in os.environ.pop("PYTHONPATH", "").split(":") if path != here]
        if paths:
            os.environ["PYTHONPATH"] = ":".join(paths)
    return folder and [folder, root]


# Only the first pytest of a process takes it. Any other is being run by a test.
unclaimed = [take_variables()] if INJECTED else []


def join_run(config):
    plugins = getattr(config.pluginmanager, "_plugin_distinfo", [])
    plugins[:] = [entry for entry in plugins if entry[0] is not sys.modules[__name__]]
    run = unclaimed.pop() if unclaimed else None
    run = getattr(config, "workerinput", {}).get("ordo", run)
    try:
        return run and Run(*run)
    except OSError:
        return None


class Run(Ordering):
    """Asks Ordo for the order, and records each test's verdict, duration and coverage."""

    def __init__(self, folder, root):
        self.folder, self.root = folder, root
        self.journal = open(f"{folder}/results/{os.getpid()}", "ab", buffering=0)
        self.names, self.settings, self.path, self.file = {}, {}, None, None
        self.unwritten, self.verdict, self.seconds = "", "", 0.0
        self.tracer, self.owns_tracer = None, False

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput["ordo"] = [self.folder, self.root]

    def write(self, path, text):
        draft = f"{self.folder}/draft-{os.getpid()}"
        with open(draft, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
        os.replace(draft, f"{self.folder}/{path}")

    def warn(self, message):
        try:
            self.write(f"warnings/{os.getpid()}", message)
        except OSError:
            super().warn(message)

    def name(self, item):
        """The node id from the project's root, whatever the rootdir."""
        if item.path is not self.path:
            self.path = item.path
            self.file = os.path.relpath(os.path.realpath(item.path), self.root)
        _, separator, rest = plain_id(item).partition("::")
        name = self.file + separator + rest
        return name if name.isprintable() else name.encode("unicode_escape").decode()

    def ask(self, question):
        # xdist's workers ask the same question, and so share one answer.
        key = zlib.crc32(question.encode())
        self.write(f"questions/{key}", question)
        answer, give_up = f"{self.folder}/answers/{key}", time.monotonic() + LONGEST_WAIT_SECONDS
        while not os.path.exists(answer) and time.monotonic() < give_up:
            os.stat(f"{self.folder}/questions/{key}")  # Ordo removes one that it cannot answer.
            time.sleep(0.005)
        with open(answer, encoding="utf-8") as file:
            return file.read().split("\n")

    def ranks(self, config, items, phases, ties):
        names = [self.name(item) for item in items]
        self.names = {item.nodeid: name for item, name in zip(items, names)}
        rows = {name: f"{name}\t{phase}\t{tie}\n" for name, phase, tie in zip(names, phases, ties)}
        workers = getattr(config, "workerinput", {}).get("workercount", 1)
        header, *order = self.ask(f"workers={workers}\n" + "".join(rows.values()))
        self.settings = dict(setting.split("=") for setting in header.split())
        if "ordered" not in self.settings:
            ties[:] = [""] * len(items)
            return range(len(items))
        if "seconds" in self.settings:
            config.pluginmanager.register(Budget(float(self.settings["seconds"])))
        rank_of = {name: rank for rank, name in enumerate(order)}
        return [rank_of.get(name) for name in names]

    def start_tracer(self):
        try:
            import coverage
        except ImportError:
            return self.write("no-coverage", "pip install coverage")
        tracer = coverage.Coverage.current()
        if tracer:
            # A second tracer would pause the project's own, and so change its totals.
            about = dict(tracer.sys_info())
            if about.get("core", about.get("tracer")) != "CTracer" or tracer.config.dynamic_context:
                return self.write("no-coverage", "the project's own tracer cannot tell tests apart")
            paths = [tracer.get_data().data_filename(), os.path.abspath(tracer.config.data_file)]
        elif sys.gettrace():
            return self.write("no-coverage", "a debugger or another tracer is running")
        else:
            paths = [f"{self.folder}/coverage-{os.getpid()}"]
            tracer, self.owns_tracer = self.new_tracer(coverage, paths[0]), True
        self.write(f"coverage/{os.getpid()}", "\n".join(paths))
        self.tracer = tracer

    def new_tracer(self, coverage, path):
        # The default core of Python 3.14 reports each line once, for the first test only.
        chosen, os.environ["COVERAGE_CORE"] = os.environ.get("COVERAGE_CORE"), "ctrace"
        try:
            tracer = coverage.Coverage(
                data_file=path,
                config_file=False,
                include=[f"{self.root}/*"],
                omit=["*/site-packages/*", "*/.ordo/*"],
            )
            quiet = ["trace-changed", "no-data-collected", "already-imported", "no-ctracer"]
            tracer.set_option("run:disable_warnings", quiet)
            tracer.start()
            return tracer
        finally:
            del os.environ["COVERAGE_CORE"]
            if chosen is not None:
                os.environ["COVERAGE_CORE"] = chosen

    def guarded(self, action, *arguments):
        try:
            action(*arguments)
        except Exception as error:
            self.warn(f"this run is recorded only in part: {error!r}")

    # The next three run for every test, from cold caches, and so call as little as they can.

    def pytest_runtest_logstart(self, nodeid):
        name = self.names.get(nodeid)
        if name is None:
            return
        if "coverage" in self.settings:
            del self.settings["coverage"]
            self.guarded(self.start_tracer)
        # The name goes out before the test runs, so that a crash is put down to it.
        self.flush(name)
        if self.tracer:
            self.guarded(self.tracer.switch_context, nodeid)

    def pytest_runtest_logreport(self, report):
        outcome = report.outcome
        if outcome != "failed" and "context" in report.__dict__:
            return  # A subtest, which its test's report includes.
        self.seconds += report.duration
        if outcome == "passed":
            if report.when == "call" and not self.verdict:
                self.verdict = "pass"
        elif outcome == "skipped":
            self.verdict = self.verdict or "skip"
        elif outcome == "failed":
            self.verdict = "fail"
        elif outcome == "rerun":
            self.verdict = "flaky"

    def flush(self, next_name=""):
        try:
            ending = f"\t{self.verdict}\t{round(self.seconds * 1e6)}\n" if self.unwritten else ""
            self.journal.write((ending + next_name).encode())
        except Exception as error:
            self.warn(f"this run is recorded only in part: {error!r}")
        self.unwritten, self.verdict, self.seconds = next_name, "", 0.0

    def pytest_sessionfinish(self):
        self.flush()
        self.journal.close()
        if self.tracer:
            contexts = "".join(f"{nodeid}\t{name}\n" for nodeid, name in self.names.items())
            self.guarded(self.write, "contexts", contexts)
        if self.owns_tracer:
            self.guarded(self.tracer.stop)
            self.guarded(self.tracer.save)


class Budget:
    """Starts no test once the time is up."""

    def __init__(self, seconds):
        self.seconds, self.deadline = seconds, None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self):
        # No test mocks this clock, as freezegun does those of the time module.
        now = os.times().elapsed
        self.deadline = self.deadline or now + self.seconds
        return True if now > self.deadline else None
