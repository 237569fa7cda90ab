/**
 * Python modules that are written into a launch's scratch folder. Each result goes to a file beside them as soon as it is
 * known, so a hang loses nothing, and nothing that a test prints can be taken for a result.
 */

export const EVENTS_FILE = 'events.jsonl';
export const COVERAGE_FILE = 'coverage.json';
export const ONLY_FILE = 'only.json';
export const PART_FILE = 'part.json';

const SHARED = String.raw`
import functools, json, os, random, re, sys

HERE = os.path.dirname(os.path.abspath(__file__))
START = os.getcwd()
COVERAGE = os.environ.get("TESTWORTH_COVERAGE")
SEED = os.environ.get("TESTWORTH_SEED")
RECORDER = getattr(sys, "_testworth_recorder", None)
HITS = RECORDER and RECORDER["HITS"]
# Opened and bound before any test can patch them.
EVENTS = open(os.path.join(HERE, "${EVENTS_FILE}"), "ab", buffering=0)
encode = json.JSONEncoder().encode

def emit(kind, **fields):
    EVENTS.write((encode({kind: fields}) + "\n").encode())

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
    emit("fault", name=name, message=message, file=file, line=line)

def shuffled(tests, groups_of):
    """Keeps each module and class together, so that its fixtures are set up once."""
    return sorted(tests, key=lambda test: [random.Random(SEED + group).random() for group in groups_of(test)])

def write_coverage(measured):
    try:
        measured.json_report(outfile=os.path.join(HERE, "${COVERAGE_FILE}"), ignore_errors=True)
    except Exception as error:
        emit("warning", message="coverage.py wrote no report: %s" % error)

def read_text(path):
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except (OSError, TypeError):
        return ""

ONLY = json.loads(read_text(os.path.join(HERE, "${ONLY_FILE}")) or "null")
real = functools.lru_cache(None)(lambda path: path and os.path.realpath(path))
IDLE = {real(path) for path in ONLY["idle"]} if ONLY else ()
WHOLE = {real(path) for path in ONLY["whole"]} if ONLY else ()
CHOSEN = {}
for chosen_file, chosen_owner, chosen_name in ONLY["tests"] if ONLY else ():
    CHOSEN.setdefault(chosen_owner, {}).setdefault(real(chosen_file), set()).add(chosen_name)

PART = json.loads(read_text(os.path.join(HERE, "${PART_FILE}")) or "null")
ELSEWHERE = {real(path) for path in PART["idle"]} if PART else ()

@functools.lru_cache(None)
def subset_of(kind):
    subset, spell = PART.get(kind, {"except": ()}), real if kind == "files" else str
    only = set(map(spell, subset["only"])) if "only" in subset else None
    others = set(map(spell, subset["except"]))
    return lambda item: (only is None or item in only) and item not in others

def is_in_part(file, name=None):
    return not PART or subset_of("files")(real(file)) and subset_of("names")(name)

@functools.lru_cache(None)
def written_in(file):
    return set(re.findall(r"\bdef\s+(\w+)", read_text(file)))

def homes_of(owner):
    return [(real(getattr(sys.modules.get(one.__module__), "__file__", None)), one.__name__) for one in owner.__mro__]

def is_chosen(name, homes):
    """The homes are the files and classes that may declare the test."""
    wanted = {one for file, owner in homes for path, names in CHOSEN.get(owner, {}).items()
              if file in (path, None) for one in names}
    if not wanted or name in wanted:
        return bool(wanted)
    # A decorator names each case after its test. A name that leads to no test may be any test's.
    stems = [name[:end] for end in range(len(name), len("test"), -1) if name[end:end + 1] in ("", "_")]
    source = next((stem for stem in stems if any(stem in written_in(file) for file, _ in homes)), None)
    return source is None or source in wanted
`;

/** Ends our `sitecustomize`, and runs the environment's own, which ours hides. */
export const HIDDEN_SITE = `exec(compile(${JSON.stringify(String.raw`
import sys
if sys.version_info >= (3, 5):
    import importlib.machinery, importlib.util
    hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", [path for path in sys.path if path != HERE])
    if hidden:
        hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
`)}, "<testworth>", "exec"))\n`;

/** coverage.py does not measure code that has no file, so ours stays out of the project's figures. */
export function moduleOf(source: string): string {
  return `exec(compile(${JSON.stringify(SHARED + source)}, "<testworth>", "exec"))\n`;
}
