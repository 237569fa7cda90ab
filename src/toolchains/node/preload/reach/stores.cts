/** Notices the servers and the native databases that a test uses, since it may leave something there for another. */
import net = require('node:net');
import log = require('./log.cjs');
import opened = require('./opened.cjs');
import runtime = require('./runtime.cjs');

/** Addons that keep data, or have sockets of their own. */
const NATIVE_CLIENT =
  /[\\/]node_modules[\\/].*(?:sqlite|libsql|libpq|duckdb|query.engine|lmdb|level|rocksdb|oracledb|odbc|kafka|realm|couchbase)/i;

/** A port or a path, since one host has many names. */
function placeOf(address: unknown): string {
  const { path, port } = Object(address) as Record<string, unknown>;
  return String(path || port || address);
}

function use(store: string): void {
  runtime.use(store, 'written');
  runtime.use(store, 'found');
}

export function watch(): void {
  const servers = new Set<net.Server>();
  const sockets = new Map<net.Socket, { store: string; sent: number }>();
  let hasNativeClient = false;
  opened.before(net.Server.prototype, 'listen', (_, server) => servers.add(server as net.Server));
  opened.before(net.Socket.prototype, 'connect', (args, socket) => {
    const place = placeOf(args.flat()[0]);
    for (const server of servers) if (!server.listening) servers.delete(server);
    // A server in this thread runs watched code.
    if ([...servers].some((server) => placeOf(server.address()) === place)) return;
    const store = `${log.SERVER}#${place}`;
    sockets.set(socket as net.Socket, { store, sent: 0 });
    use(store);
  });
  opened.before(process, 'dlopen', ([, file]) => (hasNativeClient ||= NATIVE_CLIENT.test(String(file))));
  // The count of bytes also shows what TLS and HTTP/2 send, which no call of JavaScript's does.
  runtime.beforeSpanEnds(() => {
    for (const [socket, one] of sockets) {
      if (socket.bytesWritten > one.sent) use(one.store);
      one.sent = socket.bytesWritten;
      if (socket.destroyed) sockets.delete(socket);
    }
    if (hasNativeClient && runtime.isInTest()) use(`${log.DATABASE}#native`);
  });
}
