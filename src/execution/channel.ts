/** A process that stays warm, and answers lines of JSON over a local socket. */
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { within } from '../host/deadline.js';
import type { Ending } from '../toolchains/adapter.js';
import type { Channel } from '../toolchains/prover.js';

/** How long a process that has lost its socket may take to end by itself. */
const PARTING_SECONDS = 0.2;

export async function openChannel(
  address: string,
  start: (signal: AbortSignal) => Promise<Ending>,
  seconds: number,
): Promise<Channel | Ending> {
  const server = createServer().listen(address);
  await once(server, 'listening');
  const stopper = new AbortController();
  const ended = start(stopper.signal).finally(() => server.close());
  const stop = (): Promise<Ending> => {
    stopper.abort();
    return ended;
  };
  const connected = new Promise<Socket>((resolve) => server.once('connection', resolve));
  const socket = await within(seconds, Promise.race([connected, ended.then(() => undefined)]));
  if (!socket || socket === 'timeout') return stop();
  const reader = createInterface({ input: socket });
  // A process that dies is told by the end of its lines.
  for (const emitter of [socket, reader]) emitter.on('error', () => reader.close());
  void ended.then(() => socket.destroy());
  socket.on('close', () => reader.close());
  const lines = reader[Symbol.asyncIterator]();
  return {
    async ask<Answer>(request: unknown, limit: number) {
      socket.write(`${JSON.stringify(request)}\n`);
      const line = await within(
        limit,
        lines.next().catch(() => undefined),
      );
      if (line !== 'timeout' && line && !line.done) return JSON.parse(line.value) as Answer;
      if (line !== 'timeout') await within(PARTING_SECONDS, ended);
      await stop();
      return line === 'timeout' ? line : 'exit';
    },
    async close() {
      socket.end();
      await within(PARTING_SECONDS, ended);
      return (await stop()).tail;
    },
  };
}
