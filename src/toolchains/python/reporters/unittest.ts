import { moduleOf } from './shared.js';

/** As `sitecustomize`, it hears any runner that is built on unittest, however that is started. */
export const LISTENER = moduleOf(String.raw`
import atexit, importlib.util, inspect, unittest
from time import perf_counter

def place_of(test):
    file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
    if type(test).__module__.split(".")[0] in ("unittest", "doctest"):
        return None, None
    code = getattr(inspect.unwrap(getattr(test, test._testMethodName, None)), "__code__", None)
    return file, code.co_firstlineno if code and code.co_filename == file else None

def name_of(test, file):
    suite, name = ([type(test).__module__, type(test).__name__], test._testMethodName) if file else ([], test.id())
    return {"name": name, "suite": suite, "file": file}

class Listener:
    """Hears what a result object is told, whatever its class."""
    result = current = None

    def startTest(self, test):
        self.current, self.outcome, self.started = test, ("passed", None, None), perf_counter()
        if HITS:
            HITS.begin(test=name_of(test, place_of(test)[0]))

    def note(self, test, status, message, detail=None):
        if detail and (self.current is None or type(test).__name__ == "_FailedTest"):
            emit_fault(getattr(test, "_testMethodName", str(test)), detail)
            self.current = None
        elif self.current is None:
            emit_test(str(test), [], None, None, status, message=message)
        elif self.outcome[0] != "failed" and (status == "failed" or test is self.current):
            self.outcome = status, message, detail

    def stopTest(self, test):
        if HITS:
            HITS.end()
        if self.current is None:
            return
        self.current = None
        status, message, detail = self.outcome
        file, line = place_of(test)
        emit_test(*name_of(test, file).values(), line_in(file, detail or "") or line, status, perf_counter() - self.started, message, detail)

    def addError(self, test, err):
        self.note(test, "failed", "%s: %s" % (err[0].__name__, err[1]), unittest.TestResult()._exc_info_to_string(err, test))

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err:
            self.addError(test, err)

    def addSkip(self, test, reason):
        self.note(test, "skipped", reason)

    def addExpectedFailure(self, test, err):
        self.note(test, "skipped", "expected failure")

    def addUnexpectedSuccess(self, test):
        self.note(test, "failed", "unexpected success")

LISTENER = Listener()

# The class is changed and not the object, which Django's workers pickle.
@functools.lru_cache(None)
def listen_to(kind):
    def heard(name, method):
        def call(result, *args, **named):
            if result is LISTENER.result and type(result) is kind:
                getattr(LISTENER, name)(*args, **named)
            return method(result, *args, **named)
        return call
    for name in vars(Listener):
        if name.startswith(("add", "start", "stop")) and hasattr(kind, name):
            setattr(kind, name, heard(name, getattr(kind, name)))

run_suite, names_in, matches = unittest.TestSuite.run, unittest.TestLoader.getTestCaseNames, unittest.TestLoader._match_path

def is_inside():
    """Within a test, or in a process that a test started. What runs there is none of the suite's."""
    return LISTENER.result is not None or "TESTWORTH_INSIDE" in os.environ

def run(suite, result, *args, **named):
    if is_inside():
        return run_suite(suite, result, *args, **named)
    # Each of Django's workers reports for itself, and may be ended at any time.
    is_worker = "multiprocessing" in sys.modules and sys.modules["multiprocessing"].current_process().name != "MainProcess"
    if not is_worker:
        emit("began")
    listen_to(type(result))
    LISTENER.result, os.environ["TESTWORTH_INSIDE"] = result, "1"
    try:
        outcome = run_suite(suite, result, *args, **named)
    finally:
        LISTENER.result = None
        os.environ.pop("TESTWORTH_INSIDE", None)
    if not is_worker:
        emit("ended")
    elif MEASURED:
        MEASURED.save()
    return outcome

def chosen_names(loader, owner):
    names = names_in(loader, owner)
    if is_inside():
        return names
    if ONLY and homes_of(owner)[0][0] not in WHOLE:
        names = [name for name in names if is_chosen(name, homes_of(owner))]
    return shuffled(names, lambda name: [name]) if SEED else names

def is_loaded(loader, path, full_path, pattern):
    return real(full_path) not in IDLE and matches(loader, path, full_path, pattern)

def set_up_class(suite, test, result, usual=unittest.TestSuite._handleClassSetUp):
    file = result is LISTENER.result and type(test) is not getattr(result, "_previousTestClass", None) and homes_of(type(test))[0][0]
    if not file:
        return usual(suite, test, result)
    HITS.begin(testFiles=[file])
    try:
        return usual(suite, test, result)
    finally:
        HITS.end()

if HITS:
    unittest.TestSuite._handleClassSetUp = set_up_class

add_test = unittest.TestSuite.addTest

# Every way to build a suite ends here: doctests and load_tests too.
def add_own_test(suite, test):
    file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
    if is_inside() or not isinstance(test, unittest.TestCase) or is_in_part(file, test._testMethodName):
        add_test(suite, test)

if PART:
    unittest.TestSuite.addTest = add_own_test

def start_coverage():
    if not COVERAGE or is_inside() or not importlib.util.find_spec("coverage"):
        return None
    from coverage import Coverage
    measured = Coverage(data_suffix=True)
    measured.set_option("run:disable_warnings", ["no-data-collected", "module-not-imported", "module-not-measured"])
    measured.start()
    atexit.register(measured.save)
    return measured

unittest.TestSuite.run, unittest.TestLoader.getTestCaseNames, unittest.TestLoader._match_path = run, chosen_names, is_loaded
MEASURED = start_coverage()
`);

/** Discovery, for a project that has no command of its own. */
export const DISCOVER = moduleOf(String.raw`
import argparse, unittest
from fnmatch import fnmatch

parser = argparse.ArgumentParser("unittest")
parser.add_argument("folders", nargs="*")
parser.add_argument("-k", action="append", type=lambda text: text if "*" in text else "*%s*" % text)
for flags in ("-f", "--failfast"), ("-b", "--buffer"), ("-v", "--verbose"):
    parser.add_argument(*flags, action="store_true")
GIVEN = parser.parse_args()

def is_test_file(name):
    return fnmatch(name, "test*.py") or fnmatch(name, "*_test.py")

class Loader(unittest.TestLoader):
    testNamePatterns = GIVEN.k

    def _match_path(self, path, full_path, pattern):
        return is_test_file(path) and super()._match_path(path, full_path, "*")

def flatten(suite):
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flatten(test)
        else:
            yield test

def run_folder(folder):
    suite = Loader().discover(folder)
    if SEED:
        suite = unittest.TestSuite(shuffled(flatten(suite), lambda test: [type(test).__module__, type(test).__name__, test.id()]))
    passed = unittest.TextTestRunner(verbosity=2, failfast=GIVEN.failfast, buffer=GIVEN.buffer).run(suite).wasSuccessful()
    # The next folder may have test modules of the same names.
    for name in list(sys.modules):
        top = name.split(".")[0]
        if is_test_file(top + ".py") and os.path.abspath(folder) != START:
            if any(os.path.exists(os.path.join(START, folder, top + end)) for end in ("", ".py")):
                del sys.modules[name]
    return passed

sys.exit(0 if all([run_folder(os.path.join(START, folder)) for folder in GIVEN.folders]) else 1)
`);

/** Joins what each process measured. */
export const COMBINE = moduleOf(String.raw`
try:
    from coverage import Coverage
except ImportError:
    emit("missing", name="coverage")
else:
    measured = Coverage()
    measured.load()
    measured.combine([HERE])
    write_coverage(measured)
`);
