export const PLUGIN_NAME = 'testworth_prove';

/** A plugin that takes the place of pytest's own loop in trials. */
export const PLUGIN = String.raw`
import gc, os, sys, tempfile
from time import perf_counter
import pytest
from _pytest.nodes import Node
from _pytest.runner import runtestprotocol
from testworth_pytest import RECORDER, name_of

TRIAL, IS_SURVEY = RECORDER["TRIAL"], RECORDER["IS_SURVEY"]
# Workers, retries, shuffling, snapshot writing and whatever else would run other tests than those asked for.
OPTIONS = dict(numprocesses=0, dist="no", tx=[], distload=False, looponfail=False, reruns=0, maxfail=0, usepdb=False,
               randomly_reorganize=False, random_order_enabled=False, update_snapshots=False, snapshot_update=False,
               lf=False, failedfirst=False, newfirst=False, stepwise=False, testmon=False, no_cov=True)
# In seconds. A session fixture that takes longer is set up once for all trials.
COSTLY = 0.03
# Any other may have set up something that a trial can spoil. Django's databases are looked at one by one.
IN_MEMORY = {"django_db_setup", "_session_faker"}


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    early_config.known_args_namespace.cov_source = []
    yield

@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config):
    vars(config.option).update((name, value) for name, value in OPTIONS.items() if hasattr(config.option, name))
    if RECORDER["was_killed"]():
        config.option.create_db = True
    # pytest empties a given folder, and would otherwise keep one for each trial.
    config.option.basetemp = os.path.join(tempfile.gettempdir(), "pytest-%d" % (os.getppid() if TRIAL.is_forked else os.getpid()))
    config.pluginmanager.register(Surveyor() if IS_SURVEY else Runner())
    yield

@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection():
    """Little of what is made here is garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(100 * usual[0])
    yield
    # A module may have set its own.
    if gc.get_threshold()[0] == 100 * usual[0]:
        gc.set_threshold(usual[0])

@pytest.hookimpl(trylast=True)
def pytest_sessionfinish():
    """pytest and Python would both search the whole heap on their way out."""
    gc.freeze()

class Surveyor:
    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef, request):
        start = perf_counter()
        yield
        is_costly = perf_counter() - start > COSTLY or fixturedef.argname == "django_db_setup"
        if is_costly and fixturedef.scope == "session" and not hasattr(request, "param"):
            RECORDER["log"]("fixture", name=fixturedef.argname, test=request._pyfuncitem.nodeid)

    def pytest_sessionfinish(self):
        RECORDER["note_runner"]()

def is_unneeded(path):
    if TRIAL.path and not os.path.basename(path) in ("__init__.py", "conftest.py"):
        return not any(file == path or file.startswith(path + os.sep) for file in TRIAL.files) or None

if int(pytest.__version__.split(".")[0]) < 7:
    def pytest_ignore_collect(path):
        return is_unneeded(str(path))
else:
    def pytest_ignore_collect(collection_path):
        return is_unneeded(str(collection_path))

def set_up_ahead(session):
    """The costly session fixtures, each after those that come before it in its test. Gives the names of the costly ones."""
    fixtures, items = RECORDER["ahead"]()["fixtures"], {item.nodeid: item for item in session.items}
    if not fixtures or not hasattr(session._setupstate, "setup"):
        return []
    for fixture in fixtures:
        item = items[fixture["test"]]
        session._setupstate.setup(session)
        session._setupstate.stack[item] = [], None
        for name in item.fixturenames:
            definition = item._fixtureinfo.name2fixturedefs.get(name, [None])[-1]
            if definition and definition.scope == "session" and definition.params is None:
                item._request.getfixturevalue(name)
        item._request.getfixturevalue(fixture["name"])
        del session._setupstate.stack[item]
        item._initrequest()
    return [fixture["name"] for fixture in fixtures]

def disown_fixtures(session, definitions):
    """They are the parent's to tear down."""
    session._setupstate.stack[session][0].clear()
    for definition in definitions:
        definition._finalizers.clear()

class Runner:
    def __init__(self):
        self.made, self.reports, self.definitions = [], [], []

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        self.definitions.append(fixturedef)
        yield

    def pytest_collectreport(self, report):
        if report.failed and TRIAL.path:
            TRIAL.tell(ending="unloadable", detail=report.longreprtext[-2000:])

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call):
        """A subtest's report comes this way too."""
        report = (yield).get_result()
        kinds = AssertionError, pytest.fail.Exception
        self.made.append((report, bool(call.excinfo) and RECORDER["is_assertion"](call.excinfo.value, kinds)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item, nextitem):
        self.reports = runtestprotocol(item, log=False, nextitem=nextitem)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return True
        Node._repr_failure_py = lambda *_, **__: ""
        tests = RECORDER["by_name"]((item, name_of(item.config, item.nodeid, item.location[0])) for item in session.items)
        if RECORDER["take_stage"]("warm"):
            fixtures = set_up_ahead(session)
            RECORDER["load_ahead"](with_own=True)
            if not RECORDER["serve"](RECORDER["leave_databases"](), bool(set(fixtures) - IN_MEMORY)):
                return True
        try:
            if self.definitions and TRIAL.is_forked:
                disown_fixtures(session, self.definitions)
            self.run(session, TRIAL.chosen(tests))
        except BaseException as error:
            TRIAL.tell(ending="crash" if TRIAL.hit else "lost", detail=repr(error))
        # A child must not go on to tear down what its parent has set up.
        if TRIAL.is_forked:
            os._exit(0)
        return True

    def run(self, session, chosen):
        TRIAL.start_run()
        for (index, item), (_, following) in zip(chosen, [*chosen[1:], (None, None)]):
            if TRIAL.stops_before(index):
                state = session._setupstate
                try:
                    state.teardown_all() if hasattr(state, "teardown_all") else state.teardown_exact(None)
                except (Exception, pytest.fail.Exception):
                    pass
                break
            self.made, self.reports = [], []
            TRIAL.start_test(index)
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            failures = [is_assertion for report, is_assertion in self.made if report.failed]
            has_passed = any(report.when == "call" and report.passed for report in self.reports)
            TRIAL.end_test(index, "failed" if failures else "passed" if has_passed else "skipped", any(failures[:1]))
        TRIAL.end_run()
`;
