import { SERVER } from '../../../model/reach.js';

/** Python that notices the servers that a test sends to. */
export const SOCKETS = String.raw`
from _socket import SOCK_STREAM, socket as Socket

OWN_ADDRESSES = set()
# By inode, the server of each socket that native code holds. None for one whose use is seen, or that has no server.
SERVERS = {}

def address_of(name):
    return name[1] if isinstance(name, tuple) else name

def server_of(socket):
    if socket.type != SOCK_STREAM:
        return None
    own, peer = address_of(socket.getsockname()), address_of(socket.getpeername())
    # A server in this process runs watched code.
    return f"${SERVER}#{peer}" if peer and not {own, peer} & OWN_ADDRESSES else None

def on_send(socket, *_):
    server = server_of(socket)
    # That plugin's server only counts reruns.
    if server and "pytest_rerunfailures" not in sys._getframe(2).f_code.co_filename:
        mark(server, WRITTEN, FOUND)

def follow_socket(holder, *_):
    if holder.fileno() >= 0:
        SERVERS[fstat(holder.fileno()).st_ino] = None

def watch_sockets(module):
    watch_method(module.socket, "listen", lambda socket, *_: OWN_ADDRESSES.add(address_of(socket.getsockname())))
    for name in ("send", "sendall", "sendmsg"):
        if hasattr(module.socket, name):
            watch_method(module.socket, name, on_send)

def native_server(number, is_blocking=os.get_blocking, set_blocking=os.set_blocking):
    blocks, socket = is_blocking(number), Socket(fileno=number)
    try:
        return server_of(socket)
    finally:
        socket.detach()
        # A default timeout has changed how the socket blocks.
        if socket.gettimeout() is not None:
            set_blocking(number, blocks)

def note_native_sockets(*_):
    """Whichever client holds it, a connection that is open may have been used."""
    for inode, number in open_sockets().items():
        try:
            if inode not in SERVERS:
                SERVERS[inode] = native_server(number)
        except OSError:
            continue
        if SERVERS[inode]:
            mark(SERVERS[inode], WRITTEN, FOUND)

watch_client("socket", watch_sockets)
watch_client("gevent._socket3", watch_sockets)
watch_client("ssl", lambda module: watch_method(module.SSLSocket, "send", on_send))
if kind_of("/dev/fd"):
    AUDITS["socket.connect"] = follow_socket
    HITS.before_end.append(note_native_sockets)
    # Clearing up may close it.
    watch_client("_pytest.runner", lambda module: watch_method(module.SetupState, "teardown_exact", note_native_sockets))
    watch_client("unittest.case", lambda module: watch_method(module.TestCase, "_callTearDown", note_native_sockets))
`;
