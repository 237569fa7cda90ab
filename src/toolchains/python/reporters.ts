/**
 * Python modules that are written into a launch's scratch folder. Each result goes to a file beside them as soon as it is
 * known, so a hang loses nothing, and nothing that a test prints can be taken for a result.
 */

export const EVENTS_FILE = 'events.jsonl';
export const COVERAGE_FILE = 'coverage.json';
export const PYTEST_PLUGIN = 'testworth_pytest';
export const UNITTEST_MAIN = 'testworth_unittest';

const SHARED = String.raw`
import json, os, random, re, sys

HERE = os.path.dirname(os.path.abspath(__file__))
START = os.getcwd()
SEED = os.environ.get("TESTWORTH_SEED")
# Opened and bound before any test can patch them.
EVENTS = open(os.path.join(HERE, "${EVENTS_FILE}"), "a", encoding="utf-8", buffering=1)
encode = json.JSONEncoder().encode

def emit(kind, **fields):
    EVENTS.write(encode({kind: fields}) + "\n")

def emit_test(name, suite, file, line, status, duration=None, message=None, detail=None, failedAttempts=0):
    emit("test", name=name, suite=suite, file=file, line=line, status=status, duration=duration,
         message=message and message[:4000], detail=detail and detail[-16000:], failedAttempts=failedAttempts)

def places(trace):
    for match in re.finditer(r'^(?:E? *File "(.+)", line (\d+)|(\S.*?\.py):(\d+):)', trace, re.M):
        yield os.path.normpath(os.path.join(START, match[1] or match[3])), int(match[2] or match[4])

def line_in(file, trace):
    return next((line for path, line in places(trace) if path == file), None)

def emit_fault(name, trace, file=None):
    own = [place for place in places(trace)
           if place[0].startswith(START + os.sep) and "-packages" not in place[0] and os.path.isfile(place[0])]
    file, line = own[-1] if own else (file, None)
    errors = re.findall(r"^(?:E +)?([\w.]*(?:Error|Exception)\b.*)", trace, re.M)
    message = errors[-1] if errors else trace.strip()[-4000:]
    if message.startswith("ModuleNotFoundError"):
        message += ". Install the project and its test dependencies in its virtual environment."
    emit("fault", name=name, message=message, file=file, line=line)

def shuffled(tests, groups_of):
    """Keeps each module and class together, so that its fixtures are set up once."""
    return sorted(tests, key=lambda test: [random.Random(SEED + group).random() for group in groups_of(test)])

def write_coverage(measured):
    try:
        measured.json_report(outfile=os.path.join(HERE, "${COVERAGE_FILE}"), ignore_errors=True)
    except Exception as error:
        emit("warning", message="coverage.py wrote no report: %s" % error)

def warn_of_missing(package):
    emit("warning", message="No coverage: %s is not installed. Run: %s -m pip install %s" % (package, sys.executable, package))
`;

const PYTEST = String.raw`
import importlib.util
import pytest

COVERAGE = os.environ.get("TESTWORTH_COVERAGE")
HAS_PROVIDER = importlib.util.find_spec("pytest_cov") is not None

# As "python -m pytest" does.
if START not in sys.path:
    sys.path.insert(0, START)

def pytest_addoption(parser):
    if COVERAGE and not HAS_PROVIDER:
        parser.addoption("--cov", nargs="?", action="append")
        parser.addoption("--cov-report", action="append")
        parser.addoption("--cov-fail-under")

def pytest_configure(config):
    # The workers of pytest-xdist hand their reports to the main process.
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config))

@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    if SEED:
        items[:] = shuffled(items, lambda item: [node.nodeid for node in item.listchain()])

def reason_of(report):
    if hasattr(report, "wasxfail"):
        return report.wasxfail or "expected failure"
    if isinstance(report.longrepr, (tuple, list)):
        return re.sub("^Skipped: ", "", report.longrepr[2])
    crash = getattr(report.longrepr, "reprcrash", None)
    return crash.message if crash else getattr(report.longrepr, "errorstring", report.longreprtext)

class Reporter:
    def __init__(self, config):
        self.config = config
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        self.reports = {}
        self.reruns = {}
        emit("began")

    def path(self, relative):
        return os.path.normpath(os.path.join(self.root, relative))

    def pytest_collectreport(self, report):
        file = self.path(report.nodeid.split("::")[0])
        if report.failed:
            emit_fault(report.nodeid or "collection", report.longreprtext, file)
        elif report.skipped:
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
        path, _, rest = key.partition("::")
        names, bracket, parameters = (rest or path).partition("[")
        *suite, name = names.split("::")
        module = os.path.splitext(path)[0].replace("/", ".")
        defined_in, index, _ = reports[0].location
        file = self.path(path or defined_in)
        line = index + 1 if index is not None and self.path(defined_in) == file else None
        detail = cause.longreprtext if cause and cause.failed else None
        emit_test(name + bracket + parameters, [module, *suite], file, line_in(file, detail or "") or line,
                  cause.outcome if cause else "passed", sum(r.duration for r in reports),
                  cause and reason_of(cause), detail, self.reruns.pop(key, 0))

    def pytest_internalerror(self, excrepr):
        emit_fault("internal error", str(excrepr))

    def pytest_unconfigure(self):
        emit("ended")
        if COVERAGE and not HAS_PROVIDER:
            warn_of_missing("pytest-cov")
        elif COVERAGE:
            import coverage
            measured = coverage.Coverage(config_file=self.config.getoption("cov_config", ".coveragerc"))
            measured.load()
            write_coverage(measured)
`;

const UNITTEST = String.raw`
import inspect, unittest
from fnmatch import fnmatch
from time import perf_counter

def is_test_file(name):
    return fnmatch(name, "test*.py") or fnmatch(name, "*_test.py")

class Loader(unittest.TestLoader):
    def _match_path(self, path, full_path, pattern):
        return is_test_file(path)

def flatten(suite):
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flatten(test)
        else:
            yield test

def place_of(test):
    file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
    if type(test).__module__.split(".")[0] in ("unittest", "doctest"):
        return None, None
    code = getattr(inspect.unwrap(getattr(test, test._testMethodName, None)), "__code__", None)
    return file, code.co_firstlineno if code and code.co_filename == file else None

class Result(unittest.TextTestResult):
    current = None

    def startTest(self, test):
        super().startTest(test)
        self.current, self.outcome, self.started = test, ("passed", None, None), perf_counter()

    def note(self, test, status, message, detail=None):
        if detail and (self.current is None or type(test).__name__ == "_FailedTest"):
            emit_fault(getattr(test, "_testMethodName", str(test)), detail)
            self.current = None
        elif self.current is None:
            emit_test(str(test), [], None, None, status, message=message)
        elif self.outcome[0] != "failed" and (status == "failed" or test is self.current):
            self.outcome = status, message, detail

    def note_error(self, test, error, recorded):
        self.note(test, "failed", "%s: %s" % (error[0].__name__, error[1]), recorded[-1][1])

    def stopTest(self, test):
        super().stopTest(test)
        if self.current is None:
            return
        self.current = None
        status, message, detail = self.outcome
        file, line = place_of(test)
        suite, name = ([type(test).__module__, type(test).__name__], test._testMethodName) if file else ([], test.id())
        emit_test(name, suite, file, line_in(file, detail or "") or line, status, perf_counter() - self.started, message, detail)

    def addError(self, test, error):
        super().addError(test, error)
        self.note_error(test, error, self.errors)

    def addFailure(self, test, error):
        super().addFailure(test, error)
        self.note_error(test, error, self.failures)

    def addSubTest(self, test, subtest, error):
        super().addSubTest(test, subtest, error)
        if error:
            self.note_error(test, error, self.failures if issubclass(error[0], test.failureException) else self.errors)

    def addSkip(self, test, reason):
        super().addSkip(test, reason)
        self.note(test, "skipped", reason)

    def addExpectedFailure(self, test, error):
        super().addExpectedFailure(test, error)
        self.note(test, "skipped", "expected failure")

    def addUnexpectedSuccess(self, test):
        super().addUnexpectedSuccess(test)
        self.note(test, "failed", "unexpected success")

def run_folder(folder):
    suite = Loader().discover(folder)
    if SEED:
        suite = unittest.TestSuite(shuffled(flatten(suite), lambda test: [type(test).__module__, type(test).__name__, test.id()]))
    passed = unittest.TextTestRunner(verbosity=2, resultclass=Result).run(suite).wasSuccessful()
    # The next folder may have test modules of the same names.
    for name in list(sys.modules):
        top = name.split(".")[0]
        if is_test_file(top + ".py") and os.path.abspath(folder) != START:
            if any(os.path.exists(os.path.join(START, folder, top + end)) for end in ("", ".py")):
                del sys.modules[name]
    return passed

def start_coverage():
    try:
        from coverage import Coverage
    except ImportError:
        return warn_of_missing("coverage")
    measured = Coverage()
    measured.start()
    return measured

if __name__ == "__main__":
    emit("began")
    measured = os.environ.get("TESTWORTH_COVERAGE") and start_coverage()
    passed = all([run_folder(os.path.join(START, folder)) for folder in sys.argv[1:]])
    emit("ended")
    if measured:
        measured.stop()
        write_coverage(measured)
    sys.exit(0 if passed else 1)
`;

/** coverage.py does not measure code that has no file, so ours stays out of the project's figures. */
function unmeasured(source: string): string {
  return `exec(compile(${JSON.stringify(SHARED + source)}, "<testworth>", "exec"))\n`;
}

export const SOURCES = { [PYTEST_PLUGIN]: unmeasured(PYTEST), [UNITTEST_MAIN]: unmeasured(UNITTEST) };
