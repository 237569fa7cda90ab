import { SEEN_TYPES } from '../stand-ins.js';

/** Python for the unbroken run. Each switch is off, and tells the recorder that it was reached. */
export const SURVEY = String.raw`
class Reached(dict):
    """Once it has the key, a switch costs one look-up."""
    def __missing__(self, slot):
        BUILTINS["__testworth__"][slot] = 1
        # A child process does not learn when the next test begins.
        if HITS.is_runner or HITS.own is HITS.shared:
            self[slot] = False
        return False

TYPES = {${SEEN_TYPES.map((name) => `${name}: "${name}"`).join(', ')}, type(None): None}
SEEN, IMPORTS, FIRST_VARIABLES = set(), {}, []

def seen(slot, value):
    kind = type(value)
    if (slot, id(kind)) not in SEEN:
        SEEN.add((slot, id(kind)))
        name = next((TYPES[base] for base in TYPES if issubclass(kind, base)), "object")
        if name:
            log("seen", slot=slot, name=name)
    return value

def note_import(name, path):
    """A module can be loaded ahead if the project had changed no variable when it first asked for it."""
    is_own = project_file(path)
    if not is_own and not FIRST_VARIABLES:
        return
    variables = {item for item in environ._data.items() if os.fsdecode(item[0][:7]) not in ("TESTWOR", "PYTEST_")}
    if not FIRST_VARIABLES:
        FIRST_VARIABLES.append(variables)
        log("loads", pid=getpid())
    if variables == FIRST_VARIABLES[0] and (path in PRODUCTION or path.startswith((sys.prefix, sys.base_prefix, SETTINGS["userBase"]))):
        IMPORTS.setdefault(name, bool(is_own))

def note_runner():
    """Once its tests have run."""
    try:
        memory = int(re.search(rb"VmPeak:\s*(\d+)", read("/proc/self/status"))[1]) * 1024
    except (OSError, TypeError):
        memory = None
    can_fork = hasattr(os, "fork") and not any(name in sys.modules for name in ("gevent.monkey", "eventlet", "grpc"))
    log("runner", pid=getpid(), canFork=can_fork, memory=memory,
        imports=[item for item in IMPORTS.items() if item[0] in sys.modules and not item[0].endswith("__main__")])

def begin_survey():
    reached = Reached()

    def point(usual=HITS.point):
        usual()
        reached.clear()

    HITS.point = point
    BUILTINS.update(__testworth_on__=reached, __testworth_seen__=seen, __testworth_share__=HITS.share, __testworth_unshare__=HITS.unshare)
    ON_FOUND.append(note_import)
`;
