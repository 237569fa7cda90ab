import { FILES_FILE } from './loader.js';

/** Each file that is opened gets a slot for each of these. A file is `FRESH` for a test that made or emptied it. */
export const USES = ['READ', 'WRITTEN', 'FOUND', 'FRESH'] as const;

/** Python that notices source being read as text, and files that one test may leave for another. */
export const OPENED = String.raw`
${USES.join(', ')} = range(${USES.length})
# These read source to run it, or to quote it in a message.
OWN_READERS = re.compile(r"^<(?:frozen (?:importlib|runpy)|testworth)|[\\/](?:(?:traceback|warnings|_py_warnings|doctest|bdb)\.py$|(?:_pytest(?![\\/]_py[\\/])|coverage)[\\/])")
ABSOLUTE = re.compile(r"(?:\w:)?[\\/]")
FIRST_SLOTS = {}
STARTED = stat(FOLDER + "${FILES_FILE}").st_ctime

def is_for_project(frame):
    while frame.f_code is not audit.__code__ and frame.f_code.co_name != "watched_call":
        frame = frame.f_back
    frame = frame.f_back
    while frame and not project_file(frame.f_code.co_filename):
        name = frame.f_code.co_filename
        if OWN_READERS.search(name) or name.endswith("inspect.py") and frame.f_code.co_name == "getframeinfo":
            return False
        frame = frame.f_back
    # With no frame of the project's, it is a thread's doing, or that of a tool that a test started.
    return bool(frame) or HITS.path != SHARED_PATH and HITS.is_for_test()

def first_slot(path):
    if path not in FIRST_SLOTS:
        FIRST_SLOTS[path] = append(SLOTS_PATH, bytes(${USES.length}))
        log("opened", path=path, first=FIRST_SLOTS[path])
    return FIRST_SLOTS[path]

def mark(place, *uses):
    first, hits = first_slot(place), BUILTINS["__testworth__"]
    for use in uses:
        hits[first + use] = 1

def kind_of(path):
    try:
        return S_IFMT(stat(path).st_mode)
    except (OSError, ValueError):
        return None

def absolute(path):
    return path if ABSOLUTE.match(path) else getcwd() + os.sep + path

def on_look(path, kind=S_IFREG):
    """At whether a file is there, or at what a folder holds. Most are older than the run."""
    try:
        path = absolute(fsdecode(path or "."))
        state = stat(path)
    except (OSError, TypeError, ValueError):
        return
    if S_IFMT(state.st_mode) == kind and state.st_ctime >= STARTED and is_for_project(sys._getframe()):
        if not BUILTINS["__testworth__"][first_slot(path) + FRESH]:
            mark(path, FOUND)

def on_list(path):
    on_look(path, S_IFDIR)

def on_open(path, _, flags):
    if isinstance(path, int) or not is_for_project(sys._getframe()):
        return
    path, hits = fsdecode(path), BUILTINS["__testworth__"]
    source = not flags & os.O_WRONLY and project_file(path)
    if source:
        mark(source, READ)
    try:
        path = absolute(path)
    except OSError:
        return
    kind, writes = kind_of(path), flags & (os.O_WRONLY | os.O_RDWR)
    # A temporary file with no name is made by opening its folder.
    if kind != S_IFREG and (kind or not writes):
        return
    first = first_slot(path)
    if flags & os.O_TRUNC or not kind:
        hits[first + FRESH] = 1
    elif not flags & os.O_WRONLY and not hits[first + FRESH]:
        hits[first + FOUND] = 1
    if writes:
        hits[first + WRITTEN] = 1

def on_move(source, target, *_):
    on_open(source, None, os.O_RDONLY)
    on_open(target, None, os.O_WRONLY | os.O_TRUNC)

def is_python(program):
    script = os.path.join(os.path.dirname(sys.executable), program)
    if os.path.basename(program).startswith(("python", "pypy")):
        return True
    if kind_of(script) != S_IFREG:
        return False
    with FileIO(script) as file:
        start = file.read(300)
    return start.startswith(b"#!") and b"python" in start

def may_read_source(words, folder):
    """A linter or a search that starts above the source, or is pointed at it."""
    words = [fsdecode(word) for word in words] if isinstance(words, (list, tuple)) else fsdecode(words).split()
    words = words[2].split() if words[1:2] == ["-c"] and words[0].endswith("sh") else words
    # What the suite's set-up starts is a server or a probe of the machine.
    if HITS.is_for_suite() or not words or is_python(words[0]) or os.path.basename(words[0]) in HARMLESS:
        return False
    places = {realpath(os.path.join(fsdecode(folder or ""), word)) + os.sep for word in ("", *words[1:])}
    return any((file + os.sep).startswith(tuple(places)) for file in FILES)

DOUBTS.append(may_read_source)
AUDITS.update({"open": on_open, "os.rename": on_move, "os.link": on_move, "os.listdir": on_list, "os.scandir": on_list})
`;
