"""pytest's hooks: asks Ordo for a plan once the tests are collected, and follows it."""

import array
import os
import sys
import types
from typing import Dict, List, Optional

import pytest

# ordo_run.py sets this to the folder that holds the plugin.
FOLDER: str


def load_part(name: str) -> types.ModuleType:
    """Parts import each other as `ordo_run_NAME`, and so must be loaded in order."""
    part = sys.modules["ordo_run_" + name] = types.ModuleType("ordo_run_" + name)
    with open(f"{FOLDER}/ordo_run_parts/{name}.py", "rb") as file:
        exec(compile(file.read(), f"<ordo {name}>", "exec"), part.__dict__)
    return part


def load_tracing() -> types.ModuleType:
    """Most runs trace nothing, and need not wait for these to compile."""
    load_part("recorders")
    load_part("watcher")
    load_part("installation")
    return load_part("tracing")


exchanges, listing, journal = load_part("exchange"), load_part("listing"), load_part("journal")
Exchange = exchanges.Exchange


def take_session() -> Optional[str]:
    """Returns the folder of Ordo's session, and hides Ordo from the programs that tests start."""
    session = os.environ.pop("ORDO_RUN", None)
    if session:
        paths = [path for path in os.environ.pop("PYTHONPATH", "").split(":") if path != FOLDER]
        if any(paths):
            os.environ["PYTHONPATH"] = ":".join(paths)
    return session


def open_exchange(folder: Optional[str]) -> Optional[Exchange]:
    try:
        return Exchange(folder) if folder else None
    except OSError:
        return None


# Only the first pytest of a process takes these. Any other is being run by a test.
unclaimed = {"exchange": open_exchange(take_session())}


def writes_no_reports(exchange: Optional[Exchange]) -> bool:
    """The user's reports are those of a whole run, and must not be replaced by a partial one's."""
    return exchange is not None and exchange.purpose in ("recheck", "preview")


def forget_measured_file(path: str) -> None:
    """Takes a file out of what the project's own coverage.py has measured so far."""
    coverage = sys.modules.get("coverage")
    running = coverage and hasattr(coverage, "Coverage") and coverage.Coverage.current()
    if running:
        for filename, lines in list(running._collector.data.items()):
            if os.path.realpath(filename) == os.path.realpath(path):
                lines.clear()


def pytest_addoption() -> None:
    # `coverage run` has seen the loader run, and this is the first hook after it.
    try:
        forget_measured_file(f"{FOLDER}/ordo_run.py")
    except AttributeError as error:
        print(f"ordo: warning: coverage.py may count Ordo's plugin: {error}", file=sys.stderr)


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    exchange, options = unclaimed.get("exchange"), early_config.known_args_namespace
    if writes_no_reports(exchange):
        # pytest-cov erases its data in this hook already.
        options.cov_source = []
    elif exchange and exchange.wants_dependencies:
        try:
            has_own_tracer = bool(getattr(options, "cov_source", None))
            unclaimed["tracing"] = load_tracing().Dependencies(exchange, has_own_tracer)
        except Exception as error:
            exchange.tell("warnings", f"no dependencies are recorded: {error}")
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config) -> None:
    # pytest's header would list the plugin.
    plugins = getattr(config.pluginmanager, "_plugin_distinfo", [])
    plugins[:] = [entry for entry in plugins if entry[0] is not sys.modules.get("ordo_run")]
    exchange, early_tracing = unclaimed.pop("exchange", None), unclaimed.pop("tracing", None)
    if not exchange:
        return
    if writes_no_reports(exchange):
        config.option.xmlpath, config.option.cov_source, config.option.maxfail = None, [], 0
        config.option.update_snapshots = False
    if exchange.purpose == "recheck":
        # Nobody sees its output, and a traceback takes longer than most tests.
        config.option.tbstyle = "no"
    if early_tracing:
        config.pluginmanager.register(early_tracing)
    config.pluginmanager.register(Follower(config, exchange, early_tracing))
    if exchange.files:
        config.pluginmanager.register(FewerFiles(exchange))


class FewerFiles:
    """Spares collecting the files whose tests will not run."""

    def __init__(self, exchange: Exchange) -> None:
        self.files, self.are_wanted = exchange.files, exchange.purpose == "recheck"

    def pytest_ignore_collect(self, collection_path) -> Optional[bool]:
        if collection_path.is_file() and collection_path.name != "__init__.py":
            return (os.path.realpath(collection_path) in self.files) != self.are_wanted or None
        return None


class Follower:
    def __init__(self, config, exchange: Exchange, early_tracing) -> None:
        self.config, self.exchange, self.early_tracing = config, exchange, early_tracing
        self.collected: list = []

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self) -> None:
        # Tests run only in the workers, each of which hides this again.
        os.environ["ORDO_RUN"] = self.exchange.folder

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self) -> None:
        if os.path.exists(f"{self.exchange.folder}/reordered"):
            # Otherwise loadscope, loadfile and loadgroup would sort the files by size.
            self.config.option.loadscopereorder = False

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        self.collected = list(items)
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_finish(self, session):
        """By now every other plugin has chosen and sorted the tests."""
        if FOLDER in sys.path:
            sys.path.remove(FOLDER)
        must_stop = False
        try:
            # With no test to run, what collection has seen may still be worth recording.
            if session.items or self.early_tracing:
                must_stop = not self.follow_plan(session)
        except Exception as error:
            self.exchange.tell("warnings", f"the plugin failed with {error!r}")
        if must_stop:
            session.items.clear()
            session.shouldfail = "Ordo cannot keep to the shard or budget"
        self.collected = []
        yield

    def facts(self, session) -> Dict[str, object]:
        config, option = self.config, self.config.option
        has_errors = session.testsfailed and not option.continue_on_collection_errors
        # `coverage run` would replace its data with that of the recheck.
        is_measured = "coverage.cmdline" in sys.modules
        has_reporters = listing.unknown_plugins(config.hook.pytest_runtest_logreport)
        return {
            "workers": getattr(config, "workerinput", {}).get("workercount"),
            "runs_nothing": bool(option.collectonly or option.setuponly or has_errors),
            "keeps_order": listing.why_order_stays(config),
            "indivisible": listing.why_none_is_left_out(config),
            "python": sys.executable,
            "can_recheck": not is_measured and not has_reporters,
        }

    def follow_plan(self, session) -> bool:
        """Returns False if Ordo wants no test to run."""
        items, listed = session.items, listing.Listing(session, self.collected, self.exchange.root)
        facts = self.facts(session)
        if listed.unknown_item and not facts["keeps_order"]:
            kind, file = type(listed.unknown_item).__name__, listing.file_of(listed.unknown_item)
            self.exchange.tell(
                "notes",
                f"items such as the {kind}s of {file} keep pytest's order, "
                "since they may depend on each other",
            )
        header = "\t".join(f"{name}={value}" for name, value in facts.items() if value)
        question = "\n".join([header, *listed.rows, ""])
        key = exchanges.key_of(question)
        header, _, packed = self.exchange.ask(key, question).partition(b"\n")
        settings = exchanges.parse_settings(header.decode())
        if "planned" in settings:
            self.start_journal(items, settings, f"{key}-{os.getpid()}")
            self.arrange(items, array.array("I", packed))
        return "abort" not in settings

    def arrange(self, items: list, order: array.array) -> None:
        """`order` has the rows of the tests to run, counted from 1."""
        if len(order) < len(items):
            kept = set(order)
            left_out = [item for row, item in enumerate(items, 1) if row not in kept]
            self.config.hook.pytest_deselected(items=left_out)
        items[:] = [items[row - 1] for row in order]

    def start_journal(self, items: List, settings: Dict[str, str], name: str) -> None:
        register = self.config.pluginmanager.register
        row_of = {item.nodeid: row for row, item in enumerate(items)}
        if items:
            results = journal.Results(f"{self.exchange.folder}/results/{name}", row_of, len(items))
            register(results)
            if "seconds" in settings:
                register(journal.Deadline(float(settings["seconds"]), results))
        if "coverage" in settings:
            untraced = {int(row) - 1 for row in settings["coverage"].split()}
            coverage = self.early_tracing or load_tracing().Coverage(self.exchange)
            coverage.follow(f"coverage/{name}", row_of, untraced, "lines" in settings)
            if not self.early_tracing:
                register(coverage)
