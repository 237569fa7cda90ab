/** Python that takes the place of the outermost suite's run in trials. It shares a module with the listener. */
export const UNITTEST = String.raw`
TRIAL = RECORDER["TRIAL"]

def tests_in(suite):
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from tests_in(test)
        else:
            yield test

class TrialResult(unittest.TestResult):
    def __init__(self, chosen):
        super().__init__()
        self.indexes, self.current = {id(test): index for index, test in chosen}, None
        self.following = {id(test): index for (_, test), (index, _) in zip(chosen, chosen[1:])}

    def startTest(self, test):
        self.current, self.outcome = test, ("passed", False)
        TRIAL.start_test(self.indexes[id(test)])

    def stopTest(self, test):
        # A skipped test is not started in every version.
        if self.current:
            TRIAL.end_test(self.indexes[id(test)], *self.outcome)
        self.current = None
        if TRIAL.stops_before(self.following.get(id(test), 0)):
            self.stop()

    def note(self, status, is_assertion=False):
        if self.current and self.outcome[0] != "failed":
            self.outcome = status, is_assertion

    def addError(self, test, err):
        if not self.current:
            TRIAL.tell(ending="crash", detail="%s: %r" % (test, err[1]))
            TRIAL.has_failed = True
        self.note("failed", RECORDER["is_assertion"](err[1]))

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err:
            self.addError(test, err)

    def addSkip(self, test, reason):
        if test is self.current:
            self.note("skipped")

    addExpectedFailure = addSkip

    def addUnexpectedSuccess(self, test):
        self.note("failed")

def run_trial(suite, result):
    tests = list(tests_in(suite))
    # The runner is to end as if all was well.
    result.testsRun = len(tests)
    unloaded = [test for test in tests if type(test).__name__ == "_FailedTest"]
    if unloaded:
        return TRIAL.path and TRIAL.tell(ending="unloadable", detail=str(unloaded[0]._exception)[-2000:])
    known = RECORDER["by_name"]((test, name_of(test, place_of(test)[0])) for test in tests)
    is_warm = RECORDER["take_stage"]("warm")
    if is_warm:
        RECORDER["load_ahead"](with_own=True)
        if not RECORDER["serve"](RECORDER["leave_databases"]()):
            return
    chosen = TRIAL.chosen(known)
    TRIAL.start_run()
    try:
        run_suite(unittest.TestSuite(test for _, test in chosen), TrialResult(chosen))
        TRIAL.end_run()
    finally:
        # The test database is the parent's to destroy.
        if is_warm:
            os._exit(0)

def run_outermost(suite, result, *args, usual=unittest.TestSuite.run, **named):
    if is_inside():
        return usual(suite, result, *args, **named)
    if RECORDER["IS_SURVEY"]:
        usual(suite, result, *args, **named)
        RECORDER["note_runner"]()
        return result
    LISTENER.result = os.environ["TESTWORTH_INSIDE"] = "1"
    try:
        run_trial(suite, result)
    finally:
        LISTENER.result = None
        os.environ.pop("TESTWORTH_INSIDE", None)
    return result

def is_needed(loader, path, full_path, pattern, usual=unittest.TestLoader._match_path):
    is_wanted = is_inside() or not TRIAL.path or None in TRIAL.files or real(full_path) in TRIAL.files
    return is_wanted and usual(loader, path, full_path, pattern)

def tame_django(module):
    """One process, no questions, and every test."""
    usual = module.DiscoverRunner.__init__

    @functools.wraps(usual)
    def start(runner, *args, **named):
        usual(runner, *args, **named)
        vars(runner).update(parallel=0, interactive=False, failfast=False, shuffle=False, pdb=False)
        if RECORDER["was_killed"]():
            runner.keepdb = False

    module.DiscoverRunner.__init__ = start

unittest.TestSuite.run, unittest.TestLoader._match_path = run_outermost, is_needed
RECORDER["once_loaded"]("django.test.runner", tame_django)
`;
