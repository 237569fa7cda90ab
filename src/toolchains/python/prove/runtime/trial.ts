/** The path of a file that describes the trial. Each of its processes adds its events to the file with this ending. */
export const TRIAL_VARIABLE = 'TESTWORTH_TRIAL';
export const EVENTS_ENDING = '.events';

/** Python that turns breaks on, limits a trial, and says what became of it. */
export const TRIAL = String.raw`
import atexit, signal

# No loop runs a switch more often in a second of the unbroken run.
HITS_A_SECOND, SPARE_HITS = 10_000_000, 20_000

class Runaway(BaseException):
    pass

class Trial(dict):
    """By slot, the switches that are known to be off. Those that are on stay missing, so their hits are counted."""
    on, path = {}, None
    is_over = is_forked = has_run = has_failed = False

    def begin(self, path):
        self.path = environ["${TRIAL_VARIABLE}"] = VARIABLES["${TRIAL_VARIABLE}"] = path
        vars(self).update(json.loads(read(path)))
        self.on, self.hit = dict(self.breaks), set()
        self.hits_left = SPARE_HITS + HITS_A_SECOND * self.surveySeconds
        self.clear()

    def tell(self, **event):
        append(self.path + "${EVENTS_ENDING}", (encode(event) + "\n").encode())

    def __missing__(self, slot):
        if slot not in self.on or self.is_over:
            self[slot] = False
            return False
        if slot not in self.hit:
            self.hit.add(slot)
            self.tell(hit=slot)
        self.hits_left -= 1
        if self.hits_left < 0:
            self.run_away()
        return True

    def run_away(self, *_):
        """The breaks go off, so that the test can clean up. The second time it has had its chance."""
        if self.is_over:
            os._exit(1)
        self.is_over = True
        self.tell(ending="timeout")
        raise Runaway

    def limit_memory(self):
        if self.memory:
            import resource
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft < 0 or soft > self.memory:
                resource.setrlimit(resource.RLIMIT_DATA, (self.memory, hard))

    def limit_time(self, seconds):
        """In CPU time, which a busy machine does not stretch."""
        if hasattr(signal, "setitimer"):
            try:
                set_handler(signal.SIGPROF, self.run_away)
                set_timer(signal.ITIMER_PROF, seconds, seconds)
            except ValueError:
                pass

    def chosen(self, known):
        """The wanted tests, each with its index, in the order to run them."""
        found = [(position, index, test) for index, (file, suite, name, _) in enumerate(self.tests)
                 for position, test in known.get((file, *suite, name), ())]
        return [entry[1:] for entry in (sorted(found) if self.keepsOrder else found)]

    def start_run(self):
        self.tell(began=True)

    def end_run(self):
        """What is raised from here on is a crash. pytest leaves a failed test's error in the same place."""
        vars(sys).pop("last_value", None)
        self.has_run = True
        self.tell(ended=True)

    def start_test(self, index):
        seconds = self.tests[index][3]
        self.hits_left = SPARE_HITS + HITS_A_SECOND * seconds
        self.tell(start=index)
        self.limit_time(1 + 10 * seconds + 3 * self.slowestSeconds)

    def end_test(self, index, status, is_assertion=False):
        self.limit_time(0)
        self.hits_left = SPARE_HITS + HITS_A_SECOND * self.surveySeconds
        self.has_failed |= status == "failed"
        if not self.is_over:
            self.tell(end=index, status=status, isAssertion=is_assertion)

    def stops_before(self, index):
        return self.is_over or self.has_failed and index >= self.runsFirst

    def value(self, slot):
        return eval(self.on[slot].partition(" ")[2] or "None", {})

    def yields(self, slot):
        return self.on[slot].startswith("yield")

set_handler, set_timer = signal.signal, getattr(signal, "setitimer", None)
TRIAL = Trial()

def by_name(tests):
    """From pairs of a test and its name."""
    known = {}
    for position, (test, name) in enumerate(tests):
        known.setdefault((name["file"], *name["suite"], name["name"]), []).append((position, test))
    return known

def is_assertion(error, kinds=AssertionError):
    """An assert statement of production code is a crash."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return isinstance(error, kinds) and not (trace and trace.tb_frame.f_code.co_filename in PRODUCTION)

def at_exit():
    if TRIAL.has_run and hasattr(sys, "last_value"):
        TRIAL.tell(ending="crash", detail=repr(sys.last_value))
    if TRIAL.is_forked == getpid():
        os._exit(0)

def begin_trials():
    """The recorder still compiles, and records no more."""
    global log
    log = HITS.begin = HITS.end = HITS.share = HITS.unshare = HITS.point = lambda *_, **__: None
    BUILTINS.update(__testworth_on__=TRIAL, __testworth_seen__={}.get, __testworth_share__=tuple, __testworth_unshare__=tuple,
                    __testworth_value__=TRIAL.value, __testworth_yields__=TRIAL.yields)
    atexit.register(at_exit)
    if "${TRIAL_VARIABLE}" in environ:
        TRIAL.begin(environ["${TRIAL_VARIABLE}"])
        TRIAL.limit_memory()
`;
