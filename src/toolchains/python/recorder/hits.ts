export const RECORD_FOLDER = 'record';
export const LOG_FILE = 'log.jsonl';
/** Each byte of it stands for a slot that has been given out. */
export const SLOTS_FILE = 'slots';
export const HITS_ENDING = '.hits';
export const SHARED_HITS = `shared${HITS_ENDING}`;
/** Where this is, only what runs is noted, and no file or store. */
export const PROBES_ONLY_FILE = 'probes-only';
export const HITS_VARIABLE = 'TESTWORTH_HITS';
/** The slot of a process that could not be watched. */
export const UNWATCHED = 0;

/**
 * Python that says whose a hit is. Hits are bytes of a file that is mapped into memory, so those of threads and child
 * processes arrive at once, and outlast a kill. A process that runs tests has its own file, and empties it after each.
 */
export const HITS = String.raw`
CAPACITY = 1 << 23
HAS_BEGUN = -1
SHARED_PATH, SLOTS_PATH, LOG_PATH = (FOLDER + name for name in ("${SHARED_HITS}", "${SLOTS_FILE}", "${LOG_FILE}"))

def append(path, data):
    with FileIO(path, "a") as file:
        file.write(data)
        return file.tell() - len(data)

def log(kind, **fields):
    append(LOG_PATH, (encode({kind: fields}) + "\n").encode())

def mapped(path):
    with FileIO(path, "a+") as file:
        if stat(path).st_size < CAPACITY:
            file.truncate(CAPACITY)
        return mmap(file.fileno(), CAPACITY)

def open_sockets(names_in=os.listdir):
    """By inode, a descriptor of each."""
    found = {}
    for number in map(int, names_in("/dev/fd")):
        try:
            state = fstat(number)
        except OSError:
            continue
        if S_IFMT(state.st_mode) == S_IFSOCK:
            found[state.st_ino] = number
    return found

class Hits:
    def __init__(self):
        self.path = environ["${HITS_VARIABLE}"]
        self.shared = mapped(SHARED_PATH)
        self.own = self.shared if self.path == SHARED_PATH else mapped(self.path)
        self.is_runner = False
        # The tests and fixtures under way, innermost last; and the imports and the like, on which every test depends.
        self.owners, self.sharers = [], []
        # A name for the time until the next flush, and the calls that end it.
        self.span, self.before_flush = urandom(6).hex(), set()
        self.before_end = []
        self.point()

    def is_below_runner(self):
        return not self.is_runner and self.shared[HAS_BEGUN]

    def is_for_suite(self):
        return BUILTINS["__testworth__"] is self.shared

    def is_for_test(self):
        return not self.sharers and (bool(self.owners) and "test" in self.owners[-1] or not self.is_runner)

    def point(self):
        is_shared = self.sharers or self.is_runner and not self.owners
        BUILTINS["__testworth__"] = self.shared if is_shared else self.own
        # A process that a fixture starts may serve any test.
        path = self.path if self.is_for_test() else SHARED_PATH
        if environ.get("${HITS_VARIABLE}", path) != path:
            environ["${HITS_VARIABLE}"] = path

    def after_fork(self):
        if not self.is_for_test():
            self.path, self.own = SHARED_PATH, self.shared
        self.is_runner, self.owners, self.sharers = False, [], []
        self.point()

    def share(self):
        self.sharers.append(None)
        self.point()

    def unshare(self):
        del self.sharers[-1:]
        self.point()

    def flush(self):
        while self.before_flush:
            self.before_flush.pop()()
        self.span = urandom(6).hex()
        taken, slots = self.own[:stat(SLOTS_PATH).st_size], []
        slot = taken.find(1)
        while slot >= 0:
            self.own[slot] = 0
            slots.append(slot)
            slot = taken.find(1, slot + 1)
        if self.owners:
            self.owners[-1]["slots"].update(slots)
        else:
            for slot in slots:
                self.shared[slot] = 1

    def begin(self, **owner):
        """What runs until end() is for a test, or for some testFiles. In a process that a test started, it stays that test's."""
        if self.own is self.shared:
            self.path = FOLDER + urandom(8).hex() + "${HITS_ENDING}"
            self.own, self.is_runner = mapped(self.path), True
            self.shared[HAS_BEGUN] = 1
        if self.is_runner:
            self.flush()
            self.owners.append({**owner, "slots": set()})
            self.point()

    def end(self):
        if self.owners:
            for call in self.before_end:
                call()
            self.flush()
            owner = self.owners.pop()
            self.point()
            if owner["slots"] or "test" in owner:
                log("trace", **{**owner, "slots": list(owner["slots"])})

HITS = Hits()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=HITS.after_fork)
`;
