/** Notices the servers and the native databases that a test uses, since it may leave something there for another. */
import net = require('node:net');
import log = require('./log.cjs');
import opened = require('./opened.cjs');
import runtime = require('./runtime.cjs');

/** Any other addon may keep data, or have sockets of its own. */
const ONLY_COMPUTES = new RegExp(
  [
    'rollup|rolldown|rspack|swc|oxc|ox[lf]|resolver|lightningcss|tailwind|sass|tree-sitter|ast-grep|@nx|deasync',
    'fsevents|watcher|profil|metrics|cpu-features|microtime|lzma|snappy|zstd|msgpack|bufferutil|utf-8-validate',
    'crypt|argon|sodium|keccak|secp256|hash|crc|sharp|canvas|resvg|re2|xml|iconv',
  ].join('|'),
  'i',
);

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
  opened.before(process, 'dlopen', ([, file]) => {
    // The project's folder may have any name.
    const [, name = ''] = /^.*[\\/]node_modules[\\/](.*)/.exec(String(file)) ?? [];
    hasNativeClient ||= !ONLY_COMPUTES.test(name);
  });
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
