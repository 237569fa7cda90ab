/** The host's part for node:test, which has nothing to keep warm: each run is the process that `node --test` would start. */
import children = require('node:child_process');
import events = require('node:events');
import url = require('node:url');
import v8 = require('node:v8');
import type inject = require('../inject.cjs');
import only = require('../only.cjs');
import key = require('../prove/key.cjs');
import switches = require('../prove/switch.cjs');
import type { Answer, Greeting, Request, Settings } from './protocol.cjs';

interface Event {
  type: string;
  data: {
    name: string;
    nesting: number;
    file?: string;
    skip?: unknown;
    todo?: unknown;
    details?: { type?: string; error?: Uint8Array };
  };
}

/** For the start of the process and the load of the file, until one has been timed. */
const LOAD_MILLISECONDS = 5000;
/** A serialised value begins with it. */
const HEADER = v8.serialize(0).subarray(0, 2);

/** Among what the tests print, each event is a header, a length and a value. */
function* eventsIn(output: Buffer): Generator<Event> {
  for (let at = output.indexOf(HEADER); at >= 0 && at + 8 <= output.length; at = output.indexOf(HEADER, at)) {
    const end = at + 6 + output.readUInt32BE(at + 2);
    const isEvent = end <= output.length && output.subarray(at + 6, at + 8).equals(HEADER);
    if (isEvent) yield v8.deserialize(output.subarray(at + 6, end)) as Event;
    at = isEvent ? end : at + 1;
  }
}

/** True where any test failed, even one that was not asked for. */
function read(output: Buffer, { keys, file }: Request, root: string, answer: Answer): boolean {
  const [keyOf, wanted] = [key.keyMaker(root), new Set(keys)];
  const around: string[] = [];
  let hasFailed = false;
  for (const { type, data } of eventsIn(output)) {
    if (type === 'test:start') around[data.nesting] = data.name;
    if ((type !== 'test:pass' && type !== 'test:fail') || data.details?.type === 'suite') continue;
    const place = data.file?.startsWith('file:') ? url.fileURLToPath(data.file) : data.file;
    const own = keyOf(place ?? file, around.slice(0, data.nesting), data.name);
    if ([data.skip, data.todo].some((mark) => mark !== undefined && mark !== false)) continue;
    hasFailed ||= type === 'test:fail';
    if (!wanted.has(own) || answer.failure) continue;
    if (type === 'test:pass') answer.passed.push(own);
    else answer.failure = { key: own, isAssertion: Buffer.from(data.details?.error ?? []).includes('Assertion') };
  }
  return hasFailed;
}

export class NodeTestHost {
  /** By file, the longest that a run has taken. */
  private readonly longest = new Map<string | null, number>();

  constructor(
    private readonly settings: Settings,
    private readonly command: string[],
  ) {}

  async start(): Promise<Greeting> {
    return { isExclusive: false };
  }

  async leave(): Promise<void> {}

  async stop(): Promise<void> {}

  async answer(request: Request): Promise<Answer> {
    const { file, breaks, hitLimit, titles, keys } = request;
    const answer: Answer = { freshness: 2, passed: [], hit: [] };
    // Another step of the script may run it, with other flags.
    const given = { runner: 'node:test', args: [...this.settings.operands!] } as inject.Start;
    if (only.takeOperands(given, [file!]).length === 0) return { ...answer, ending: 'unsupported' };
    const [program = '', ...flags] = this.command;
    const began = performance.now();
    switches.turnOn(breaks, hitLimit);
    const child = children.spawn(program, [...flags, `--test-name-pattern=${titles}`, file!], {
      env: { ...process.env, NODE_TEST_CONTEXT: 'child-v8' },
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: Math.ceil(1000 * request.seconds + 2 * (this.longest.get(file) ?? LOAD_MILLISECONDS)),
      killSignal: 'SIGKILL',
    });
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    // What it has started may hold the pipe open.
    child.on('exit', () => setTimeout(() => child.stdout.destroy(), 200));
    const [code] = await events.once(child, 'close');
    const { hit, isRunaway } = switches.turnOff();
    const hasFailed = read(Buffer.concat(chunks), request, this.settings.root, answer);
    if (!child.killed) this.longest.set(file, Math.max(this.longest.get(file) ?? 0, performance.now() - began));
    if (isRunaway || (child.killed && !answer.failure)) answer.ending = isRunaway ? 'runaway' : 'timeout';
    if (code !== 0 && !hasFailed) {
      const blamed = keys.find((one) => !answer.passed.includes(one)) ?? answer.passed.pop()!;
      answer.failure = { key: blamed, isAssertion: false };
    }
    return { ...answer, hit };
  }
}
