export const SETTINGS_FILE = 'prove.json';

/** Python that makes every process load the copy, with its switches, and write nothing in the original. */
export const COPY = String.raw`
import importlib._bootstrap, importlib.util

SETTINGS = json.loads(read(FOLDER + "${SETTINGS_FILE}"))
ROOT, ORIGIN = (os.path.join(SETTINGS[name], "") for name in ("root", "origin"))
PRODUCTION = set(SETTINGS["production"])
PACKAGES = re.compile(r".*[\\/](?:site|dist)-packages(?:[\\/]|$)")
# Functions that are told of each module that is found.
ON_FOUND = []

def in_copy(path):
    """The copy's counterpart of a path of the original, or of a module that was installed from it."""
    installed = PACKAGES.match(path)
    if installed:
        name = path[installed.end():]
        own = SETTINGS["installed"].get(name.replace(os.sep, "/"))
        return own if own and (os.sep in name or read(own) == read(path)) else None
    if path.startswith((ROOT, HERE)) or not os.path.isabs(path):
        return None
    path = realpath(path)
    own = (path + os.sep).startswith(ORIGIN) and os.path.normpath(ROOT + path[len(ORIGIN):])
    return own if own and os.path.exists(own) and realpath(own) != path else None

def find_spec(name, *arguments, usual=importlib._bootstrap._find_spec):
    spec = usual(name, *arguments)
    path = getattr(spec, "has_location", False) and spec.origin
    if not isinstance(path, str):
        return spec
    own = path.rpartition(os.sep)[2] in NAMES and in_copy(path)
    if own:
        spec.origin, spec.cached = own, None
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader.path = own
        if spec.submodule_search_locations is not None:
            # An installed package may have modules that only its build makes.
            built = spec.submodule_search_locations if PACKAGES.match(path) else []
            spec.submodule_search_locations = [*built, os.path.dirname(own)]
    for listener in ON_FOUND:
        listener(name, spec.origin)
    return spec

@like_importlib
def source_to_code(self, data, path, *more, usual=usual_compiler, **named):
    """What has no .pyc is compiled once for all processes, and kept here."""
    if not isinstance(data, bytes) or not PACKAGES.match(str(path)) or named:
        return usual(self, data, path, *more, **named)
    kept = FOLDER + source_hash(data + repr((path, sys.flags.optimize)).encode()).hex()
    try:
        return loads(read(kept))
    except OSError:
        code = usual(self, data, path, *more)
    keep(kept, code)
    return code

def on_exec(code, usual=on_exec):
    path = getattr(code, "co_filename", "")
    own = path.rpartition(os.sep)[2] in NAMES and in_copy(path)
    is_script = path == getattr(sys.modules.get("__main__"), "__file__", None)
    if own or is_script and id(code) not in SLOTS_OF and project_file(path):
        log("unwatched", path=own or project_file(path))
    else:
        usual(code)

def run_script(event, arguments):
    """Python would compile a script by itself, so it runs from here instead."""
    if event != "cpython.run_file":
        return
    path = os.path.abspath(arguments[0])
    path = in_copy(path) or path
    code = project_file(path) and sites_of(project_file(path)) and probed_code(path)
    if code:
        sys.path[0] = in_copy(sys.path[0]) or sys.path[0]
        main = vars(sys.modules["__main__"])
        main.update(__file__=path, __cached__=None, __loader__=SourceFileLoader("__main__", path))
        exec(code, main)
        raise SystemExit

def own_variables():
    return {name: environ[name] for name in environ if name.startswith("TESTWORTH_") or name == "PYTHONDONTWRITEBYTECODE"}

# For when a test has emptied the environment.
VARIABLES = own_variables()

# Flags with which Python ignores its variables, and what else they do.
IN_PLAIN_WORDS = {"-E": [], **({"-I": ["-s", "-P"]} if sys.version_info >= (3, 11) else {})}

def pass_variables(subprocess):
    """A test may give its child process an environment of its own."""
    usual = subprocess.Popen._execute_child
    index = usual.__code__.co_varnames.index("env")

    def execute_child(*arguments):
        given = environ if arguments[index] is None else arguments[index]
        variables = {**VARIABLES, **own_variables(), **{os.fsdecode(name): given[name] for name in given}}
        words = arguments[1]
        if isinstance(words, (list, tuple)) and len(words) > 1 and words[0] == sys.executable and words[1] in IN_PLAIN_WORDS:
            arguments = arguments[0], [words[0], *IN_PLAIN_WORDS[words[1]], *words[2:]], *arguments[2:]
            variables = {name: variables[name] for name in variables if not name.startswith("PYTHON") or name in VARIABLES}
        paths = os.fsdecode(variables.get("PYTHONPATH", "")).split(os.pathsep)
        variables["PYTHONPATH"] = os.pathsep.join([HERE, *(path for path in paths if path not in ("", HERE))])
        return usual(*arguments[:index], variables, *arguments[index + 1:])

    subprocess.Popen._execute_child = execute_child

sys.path[:] = [in_copy(path) or path for path in sys.path]
importlib._bootstrap._find_spec = importlib.util._find_spec = find_spec
SourceFileLoader.source_to_code = usual_compiler = source_to_code
AUDITS["exec"] = on_exec
run_script.__cantrace__ = True
sys.addaudithook(run_script)
once_loaded("subprocess", pass_variables)
`;
