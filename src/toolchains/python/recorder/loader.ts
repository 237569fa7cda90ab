import { HITS_VARIABLE, UNWATCHED } from './hits.js';

export const FILES_FILE = 'files.json';

/** Python that compiles the project's modules with probes, and notices what runs without them. No .pyc is read or written. */
export const LOADER = String.raw`
def read(path):
    with FileIO(path) as file:
        return file.readall()

FILES = set(json.loads(read(FOLDER + "${FILES_FILE}")))
NAMES = {os.path.basename(file) for file in FILES}
# These translate a function's bytecode, and would refuse a probe.
READS_BYTECODE = re.compile(rb"^\s*(?:from|import)\s.*\b(?:numba|n?jit)\b", re.M)
IGNORES_ENVIRONMENT = re.compile(r"(?:python|pypy)[\w.]*['\"]?(?: +-(?:[XW] *\S+|\w+))*? +-[bBdOqsuvP]*[EIS]|\benv +-|PYTHONPATH")
# Programs that neither run nor read the project.
HARMLESS = {"echo", "sleep", "true", "false", "uname", "ps", "kill", "which", "ldconfig"}
# By id, the code of each module with probes, and its slot.
SLOTS_OF = {}
# By name, what changes a module once it has run. And further reasons to doubt a command.
ON_LOADED, DOUBTS = {}, []

def project_file(path):
    if path in FILES:
        return path
    if isinstance(path, str) and path.rpartition(os.sep)[2] in NAMES:
        path = realpath(path)
        return path if path in FILES else None

def instrument(file, path, source, rewrite):
    tree = compile(source, path, "exec", ast.PyCF_ONLY_AST, True)
    regions = regions_of(tree, source)
    first = append(SLOTS_PATH, bytes(len(regions)))
    if first + len(regions) > CAPACITY or READS_BYTECODE.search(source):
        raise ValueError(path)
    # First, since rewriting replaces the lists of statements that the regions hold.
    insert_probes(regions, first)
    if rewrite:
        rewrite(tree, source)
    code = compile(tree, path, "exec", 0, True)
    log("file", path=file, hash=source_hash(source).hex(), first=first,
        regions=[region.fields for region in regions], owners=[region.owner for region in regions])
    return code, first, len(regions)

def without_collection(work, *arguments):
    """A tree's many nodes would set the garbage collector off again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return work(*arguments)
    finally:
        if was_enabled:
            gc.enable()

def keep(path, value):
    draft = path + urandom(8).hex()
    append(draft, dumps(value))
    replace(draft, path)

def compiled(path, rewrite=None):
    """A module's code with probes, its first slot and how many it has. The launch's processes share the work."""
    file = project_file(path)
    if not file:
        return None
    try:
        source = read(path)
        kept = FOLDER + source_hash(source + repr((file, path, bool(rewrite), sys.flags.optimize)).encode()).hex()
        try:
            return loads(read(kept))
        except OSError:
            result = without_collection(instrument, file, path, source, rewrite)
        keep(kept, result)
        return result
    except Exception:
        # The usual loader takes over, and raises what there is to raise.
        return None

def probed_code(path, rewrite=None):
    code, first, _ = compiled(path, rewrite) or (None, 0, 0)
    if code:
        SLOTS_OF[id(code)] = code, first
    return code

def like_importlib(function):
    """Warnings and tracebacks pass over such frames."""
    function.__code__ = function.__code__.replace(co_filename="<frozen importlib._bootstrap_external>")
    return function

def once_loaded(name, change):
    ON_LOADED[name] = change
    if name in sys.modules:
        change(sys.modules[name])

def share_imports(loader):
    """A module is loaded once, so every test depends on what it runs."""
    execute = loader.exec_module

    @like_importlib
    def exec_module(self, module):
        HITS.share()
        try:
            execute(self, module)
            if module.__name__ in ON_LOADED:
                ON_LOADED[module.__name__](module)
        finally:
            HITS.unshare()

    loader.exec_module = exec_module

usual_code, usual_compiler = SourceFileLoader.get_code, SourceFileLoader.source_to_code

@like_importlib
def get_code(self, fullname):
    is_usual = type(self).get_data is SourceFileLoader.get_data and type(self).source_to_code is usual_compiler
    return is_usual and probed_code(self.get_filename(fullname)) or usual_code(self, fullname)

def on_exec(code):
    if id(code) in SLOTS_OF:
        BUILTINS["__testworth__"][SLOTS_OF[id(code)][1]] = 1
        return
    path = getattr(code, "co_filename", None)
    if not project_file(path):
        return
    # Python compiles a script itself, so all of it counts as run.
    script = path == getattr(sys.modules.get("__main__"), "__file__", None) and compiled(path)
    if script:
        _, first, count = script
        BUILTINS["__testworth__"][first:first + count] = b"\1" * count
    else:
        log("unwatched", path=project_file(path))

def on_spawn(words, variables=None, folder=None):
    if isinstance(words, (list, tuple)) and words and os.path.basename(fsdecode(words[0])) in HARMLESS:
        return
    variables = environ if variables is None else variables
    line = " ".join(map(str, words)) if isinstance(words, (list, tuple)) else str(words)
    is_watched = "${HITS_VARIABLE}" in variables and str(variables.get("PYTHONPATH")).split(os.pathsep)[0] == HERE
    if not is_watched or IGNORES_ENVIRONMENT.search(line) or any(doubt(words, folder) for doubt in DOUBTS):
        BUILTINS["__testworth__"][${UNWATCHED}] = 1

AUDITS = {
    "exec": on_exec,
    "os.system": on_spawn,
    "os.exec": lambda path, words, variables: on_spawn(words, variables),
    "os.posix_spawn": lambda path, words, variables: on_spawn(words, variables),
    "subprocess.Popen": lambda path, words, folder, variables: on_spawn(words, variables, folder),
}

def audit(event, arguments, audits=AUDITS):
    if event in audits:
        try:
            audits[event](*arguments)
        except Exception:
            HITS.shared[${UNWATCHED}] = 1

SourceFileLoader.get_code = get_code
share_imports(SourceFileLoader)
sys.addaudithook(audit)
`;
