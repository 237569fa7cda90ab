import { DATABASE } from '../../../model/reach.js';

/** Python that listens to database drivers, and to the calls that look for a file. */
export const CLIENTS = String.raw`
SQLITE_FILE = re.compile(r"(?:file:(?://)?)?([^?]*)")
SESSIONS, OPENING = {}, {}

def on_sqlite_name(database):
    name = fsdecode(database)
    path = SQLITE_FILE.match(name)[1]
    is_memory = path in ("", ":memory:") or "mode=memory" in name
    if not is_memory and not kind_of(path):
        DATABASES.pop(realpath(path), None)
    is_private = is_memory and "cache=shared" not in name
    OPENING[get_ident()] = Database() if is_private else database_named(name if is_memory else realpath(path))
    OPENING[get_ident()].is_in_memory = is_memory
    if not is_memory:
        on_open(path, None, os.O_RDWR)

def on_sqlite_handle(connection):
    SESSIONS[id(connection)] = Session(OPENING.pop(get_ident()))

def sqlite_session(connection):
    # Python 3.9 does not say which connection has which name.
    session = SESSIONS.get(id(connection)) or SESSIONS.setdefault(id(connection), Session(database_named("sqlite")))
    return session, connection.in_transaction

def postgres_session(connection):
    info = connection.info
    key = info.dbname, info.backend_pid
    if key not in SESSIONS:
        SESSIONS[key] = Session(database_named(key[0]))
        follow_socket(connection)
    return SESSIONS[key], info.transaction_status != 0

def watch_method(owner, name, before):
    """The call to before() gives the session that the method keeps busy, if any."""
    # A lookup would be cached, and outlast a change to a class that is written in C.
    usual = vars(owner).get(name) or getattr(owner, name)

    @wraps(usual)
    @like_importlib
    def watched_call(*arguments, **named):
        try:
            session = before(*arguments, *named.values())
        except Exception:
            # The call itself says what is wrong with the connection.
            session = None
        try:
            return usual(*arguments, **named)
        finally:
            if session:
                session.busy_thread = None

    if not isinstance(owner, type):
        # Pickle looks a function up by its module's name.
        watched_call.__module__ = owner.__name__
    try:
        setattr(owner, name, watched_call)
    except TypeError:
        gc.get_referents(vars(owner))[0][name] = watched_call
    if getattr(owner, name) is not watched_call:
        raise AttributeError(name)

def watch_sql(owner, session_of, **methods):
    """Each method with its SQL, in which {} stands for its first argument."""
    def watch(name, template):
        def before(self, first="", *_):
            session, is_in_transaction = session_of(getattr(self, "connection", self))
            # One method may call another.
            if session.busy_thread == get_ident():
                return None
            if not is_in_transaction:
                session.commit()
            is_text = isinstance(first, (str, bytes)) or "{}" not in template
            for statement in statements_in(template.replace("{}", text_of(first)) if is_text else composed(first, self)):
                session.run(*statement)
            session.busy_thread = get_ident()
            return session
        watch_method(owner, name, before)
    for name, template in methods.items():
        watch(name, template)

def text_of(value):
    return value.decode("latin1") if isinstance(value, bytes) else value if isinstance(value, str) else ""

def composed(query, context):
    return query.as_string(context) if hasattr(query, "as_string") else "unknown"

ENDINGS = {"commit": "commit", "rollback": "rollback", "close": "rollback", "__exit__": "commit"}

def watch_sqlite(module):
    statements = {"execute": "{}", "executemany": "{}", "executescript": "commit; {}; commit"}
    watch_sql(module.Cursor, sqlite_session, **statements)
    watch_sql(module.Connection, sqlite_session, **statements, **ENDINGS)
    watch_method(module.Connection, "backup", lambda source, target, *_: copy_sqlite(source, target))

def copy_sqlite(source, target):
    sqlite_session(source)[0].run("read", [])
    sqlite_session(target)[0].run("unknown", [])
    sqlite_session(target)[0].run("trigger", [])

def watch_psycopg2(module):
    watch_sql(module.cursor, postgres_session, execute="{}", executemany="{}", copy_expert="{}", callproc="call", copy_from="copy {}", copy_to="table")
    watch_sql(module.connection, postgres_session, **ENDINGS)

def watch_psycopg(module):
    watch_sql(module.Cursor.__mro__[1], postgres_session, _convert_query="{}")
    watch_sql(module.BaseConnection, postgres_session, _exec_command="{}")

def watch_looks(owner, *names):
    for name in names:
        watch_method(owner, name, lambda path, *_: on_look(path))

# While one of these is loaded, any test may use it.
UNSEEN = set("""MySQLdb mysql.connector mariadb pyodbc pymssql oracledb cx_Oracle duckdb apsw pysqlite3 lmdb plyvel confluent_kafka
    fakeredis mongomock pycurl curl_cffi zmq uvloop grpc._channel""".split())

def watch_client(name, watch):
    def change(module):
        del ON_LOADED[name]
        try:
            watch(module)
            UNSEEN.remove(name)
        except Exception:
            pass
    UNSEEN.add(name)
    once_loaded(name, change)

def note_unseen_clients():
    for name in UNSEEN & sys.modules.keys():
        mark(f"${DATABASE}#{name}", WRITTEN, FOUND)

watch_client("sqlite3.dbapi2", watch_sqlite)
watch_client("psycopg2.extensions", watch_psycopg2)
watch_client("psycopg", watch_psycopg)
watch_client("os", lambda module: watch_looks(module.path, "exists", "isfile", "getsize"))
watch_client("pathlib", lambda module: watch_looks(module.Path, "exists", "is_file", "stat"))
HITS.before_end.append(note_unseen_clients)
AUDITS.update({"sqlite3.connect": on_sqlite_name, "sqlite3.connect/handle": on_sqlite_handle})
`;
