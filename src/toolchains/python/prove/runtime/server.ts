/** `warm` forks once the tests are collected, and `early` before the first of the project's modules is loaded. */
export type Stage = 'warm' | 'early';

export const STAGE_VARIABLE = 'TESTWORTH_STAGE';
export const ADDRESS_VARIABLE = 'TESTWORTH_ADDRESS';
/** What the survey learnt: the modules that can be loaded ahead, and the costly fixtures. */
export const AHEAD_FILE = 'ahead.json';
/** It says that a trial was killed, and may have left rows in a database that the project keeps between runs. */
export const KILLED_FILE = 'killed';

/** Python that forks for each trial. */
export const SERVER = String.raw`
STAGE = environ.get("${STAGE_VARIABLE}")

def take_stage(stage):
    """Whether this process is to serve from here. None that it starts is."""
    global STAGE
    if STAGE != stage:
        return False
    STAGE = None
    for variables in environ, VARIABLES:
        variables.pop("${STAGE_VARIABLE}", None)
    return True

def ahead():
    return json.loads(read(FOLDER + "${AHEAD_FILE}"))

def was_killed():
    try:
        os.remove(FOLDER + "${KILLED_FILE}")
        return True
    except OSError:
        return False

def refuse_own(name, path):
    if project_file(path):
        raise ImportError(name)

def load_ahead(with_own):
    if not with_own:
        ON_FOUND.append(refuse_own)
    for name, is_own in ahead()["imports"]:
        if name not in sys.modules and (with_own or not is_own):
            try:
                without_collection(importlib.import_module, name)
            except (Exception, SystemExit):
                pass
    if not with_own:
        ON_FOUND.remove(refuse_own)

def leave_databases():
    """Each child makes its own connections. Says whether a database lies outside this process's memory."""
    if "django.db" not in sys.modules or not sys.modules["django.conf"].settings.configured:
        return False
    connections = [one for one in sys.modules["django.db"].connections.all() if one.vendor != "unknown"]
    outside = [one for one in connections if not (one.vendor == "sqlite" and one.is_in_memory_db())]
    for connection in outside:
        connection.close()
        if getattr(connection, "pool", None):
            connection.close_pool()
    return bool(outside)

def tell_of_commits():
    """Django's usual tests roll back all that they write."""
    from django.db.backends.base.base import BaseDatabaseWrapper
    from django.db.backends.utils import CursorWrapper
    tell_once = lru_cache(None)(lambda: TRIAL.tell(spoils=True))

    def watch(owner, name, is_undone):
        usual = getattr(owner, name)

        def call(self, *arguments):
            if not is_undone(self, *arguments):
                tell_once()
            return usual(self, *arguments)
        setattr(owner, name, call)

    watch(BaseDatabaseWrapper, "_commit", lambda _: False)
    for name in "_execute", "_executemany":
        watch(CursorWrapper, name, lambda cursor, *_: cursor.db.in_atomic_block)

def kill_group(pid):
    try:
        os.killpg(pid, signal.SIGKILL)
    except OSError:
        pass

def wait_for(pid, seconds):
    """Whether it ended in time. What it started ends with it."""
    late = []
    usual = set_handler(signal.SIGALRM, lambda *_: late.append(os.kill(pid, signal.SIGKILL)))
    set_timer(signal.ITIMER_REAL, seconds)
    os.waitpid(pid, 0)
    set_timer(signal.ITIMER_REAL, 0)
    set_handler(signal.SIGALRM, usual)
    kill_group(pid)
    return not late

def serve(has_databases=False, has_fixtures=False):
    """Returns True in the child of each trial, and False in this process once there are no more."""
    import _socket
    threading, random = sys.modules.get("threading"), sys.modules.get("random")
    is_safe = open_sockets().keys() <= FIRST_SOCKETS.keys() and not (threading and threading.active_count() > 1)
    # A plugin may have put a guard in the place of the usual class.
    link = _socket.socket(_socket.AF_UNIX)
    link.settimeout(None)
    link.connect(environ["${ADDRESS_VARIABLE}"])
    state = random and random.getstate()
    gc.freeze()
    while True:
        line = b""
        while not line.endswith(b"\n"):
            line += link.recv(4096) or os._exit(0)
        request = json.loads(line)
        answer = {"isSafe": is_safe, "keepsState": has_databases or has_fixtures}
        if "trial" in request:
            for stream in sys.stdout, sys.stderr:
                stream.flush()
            pid = os.fork()
            if pid == 0:
                link.close()
                os.setpgid(0, 0)
                # It ends a child that hangs after its parent has been killed.
                set_timer(signal.ITIMER_REAL, 2 * request["seconds"])
                if random:
                    random.setstate(state)
                TRIAL.is_forked = getpid()
                TRIAL.begin(request["trial"])
                TRIAL.limit_memory()
                if has_fixtures:
                    TRIAL.tell(spoils=True)
                elif has_databases:
                    tell_of_commits()
                return True
            answer = {"isInTime": wait_for(pid, request["seconds"])}
        elif "end" in request:
            # It stays open until this process has cleaned up and ended.
            link.detach()
            return False
        link.sendall((encode(answer) + "\n").encode())

def serve_early(name, path):
    if project_file(path) and take_stage("early"):
        load_ahead(with_own=False)
        if not serve():
            os._exit(0)

def probed_code(path, rewrite=None, usual=probed_code):
    """Not every module is searched for before it is loaded."""
    serve_early(None, path)
    return usual(path, rewrite)

if STAGE:
    FIRST_SOCKETS = open_sockets()
    ON_FOUND.append(serve_early)
`;
