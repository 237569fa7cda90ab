import { moduleOf } from './shared.js';

export const PLUGIN = moduleOf(String.raw`
import importlib.util, inspect
import pytest

HAS_PROVIDER = importlib.util.find_spec("pytest_cov") is not None

# As "python -m pytest" does.
if START not in sys.path:
    sys.path.insert(0, START)

def pytest_addoption(parser):
    if not HAS_PROVIDER:
        parser.addoption("--cov", nargs="?", action="append")
        parser.addoption("--cov-report", action="append")
        parser.addoption("--cov-fail-under")
        parser.addoption("--cov-append", action="store_true")

def pytest_configure(config):
    # The project's coverage threshold is for the whole suite.
    if (ONLY or PART) and config.pluginmanager.hasplugin("_cov"):
        config.pluginmanager.getplugin("_cov").options.cov_fail_under = 0
    # The workers of pytest-xdist hand their reports to the main process.
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config))
    if HITS:
        config.pluginmanager.register(Tracer())

def is_idle(path):
    return real(str(path)) in IDLE or real(str(path)) in ELSEWHERE or None

if int(pytest.__version__.split(".")[0]) < 7:
    def pytest_ignore_collect(path):
        return is_idle(path)
else:
    def pytest_ignore_collect(collection_path):
        return is_idle(collection_path)

def position_of(item):
    name = getattr(item, "originalname", None) or item.name.partition("[")[0]
    return real(str(getattr(item, "path", None) or item.fspath)), name

def is_wanted(item):
    file, name = position_of(item)
    if file in WHOLE:
        return True
    if getattr(item, "cls", None):
        return is_chosen(name, homes_of(item.cls))
    code = getattr(inspect.unwrap(getattr(item, "function", None)), "__code__", None)
    return is_chosen(name, [(file, "")]) or bool(code) and code.co_name in CHOSEN.get("", {}).get(real(code.co_filename), ())

@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # A pytest that a test starts is none of ours.
    if os.environ.get("TESTWORTH_ADDOPTS"):
        os.environ["PYTEST_ADDOPTS"] = os.environ.get("PYTEST_ADDOPTS", "").replace(os.environ["TESTWORTH_ADDOPTS"], "")
    if ONLY:
        items[:] = filter(is_wanted, items)
    if PART:
        items[:] = [item for item in items if is_in_part(*position_of(item))]
    if SEED:
        items[:] = shuffled(items, lambda item: [node.nodeid for node in item.listchain()])

def reason_of(report):
    if hasattr(report, "wasxfail"):
        return report.wasxfail or "expected failure"
    if isinstance(report.longrepr, (tuple, list)):
        return re.sub("^Skipped: ", "", report.longrepr[2])
    crash = getattr(report.longrepr, "reprcrash", None)
    return crash.message if crash else getattr(report.longrepr, "errorstring", report.longreprtext)

def path_in(config, relative):
    return os.path.normpath(os.path.join(str(getattr(config, "rootpath", None) or config.rootdir), relative))

def name_of(config, key, defined_in):
    path, _, rest = key.partition("::")
    names, bracket, parameters = (rest or path).partition("[")
    *suite, name = names.split("::")
    module = os.path.splitext(path)[0].replace("/", ".")
    return {"name": name + bracket + parameters, "suite": [module, *suite], "file": path_in(config, path or defined_in)}

class Tracer:
    """Tells the recorder which test or fixture is running."""
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item):
        self.test = name_of(item.config, item.nodeid, item.location[0])
        HITS.begin(test=self.test)
        yield
        HITS.end()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_fixture_setup(self, fixturedef):
        if fixturedef.scope == "function":
            yield
            return
        begin, end = HITS.share, HITS.unshare
        if fixturedef.scope in ("class", "module") and hasattr(self, "test"):
            begin, end = functools.partial(HITS.begin, testFiles=[self.test["file"]]), HITS.end
        # Finalizers run in reverse, so these two enclose the fixture's own.
        fixturedef.addfinalizer(end)
        begin()
        yield
        end()
        fixturedef.addfinalizer(begin)

def probe_rewritten_modules():
    """pytest compiles test modules itself, and would keep the probes in its cache."""
    from _pytest.assertion.rewrite import AssertionRewritingHook, rewrite_asserts
    usual = AssertionRewritingHook.exec_module

    @RECORDER["like_importlib"]
    def exec_module(hook, module):
        path = module.__spec__.origin
        code = RECORDER["probed_code"](path, lambda tree, source: rewrite_asserts(tree, source, path, hook.config))
        return exec(code, vars(module)) if code else usual(hook, module)

    AssertionRewritingHook.exec_module = exec_module
    RECORDER["share_imports"](AssertionRewritingHook)

if RECORDER:
    probe_rewritten_modules()

class Reporter:
    def __init__(self, config):
        self.config = config
        self.reports = {}
        self.reruns = {}
        emit("began")

    def pytest_collectreport(self, report):
        file = path_in(self.config, report.nodeid.split("::")[0])
        if report.failed:
            emit_fault(report.nodeid or "collection", report.longreprtext, file)
        elif report.skipped and is_in_part(file):
            emit_test(report.nodeid, [], file, None, "skipped", message=reason_of(report))

    def pytest_runtest_logreport(self, report):
        key = report.nodeid
        if report.outcome == "rerun":
            self.reruns[key] = self.reruns.get(key, 0) + 1
            self.reports.pop(key, None)
            return
        # A subtest counts only by failing its test.
        if report.failed or not hasattr(report, "context"):
            self.reports.setdefault(key, []).append(report)
        crashed = report.failed and report.when not in ("setup", "call")
        if report.when == "teardown" or crashed:
            self.finish(key, self.reports.pop(key))

    def finish(self, key, reports):
        cause = next((r for r in reports if r.failed), None) or next((r for r in reports if r.skipped), None)
        if cause is None and not any(r.when == "call" for r in reports):
            return
        defined_in, index, _ = reports[0].location
        name, suite, file = name_of(self.config, key, defined_in).values()
        line = index + 1 if index is not None and path_in(self.config, defined_in) == file else None
        detail = cause.longreprtext if cause and cause.failed else None
        emit_test(name, suite, file, line_in(file, detail or "") or line,
                  cause.outcome if cause else "passed", sum(r.duration for r in reports),
                  cause and reason_of(cause), detail, self.reruns.pop(key, 0))

    def pytest_internalerror(self, excrepr):
        emit_fault("internal error", str(excrepr))

    def pytest_unconfigure(self):
        emit("ended")
        if COVERAGE and not HAS_PROVIDER:
            emit("missing", name="pytest-cov")
        elif COVERAGE:
            import coverage
            measured = coverage.Coverage(config_file=self.config.getoption("cov_config", ".coveragerc"))
            measured.load()
            write_coverage(measured)
`);
