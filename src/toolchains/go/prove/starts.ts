/** Starts a package's test binary as `go test` would. */
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import escapeRegExp from 'escape-string-regexp';
import { now } from '../../../host/process.js';
import type { Ending } from '../../adapter.js';
import type { Bench, Channel } from '../../prover.js';
import { batchesOf, fitsOneCommand } from '../../selection.js';
import { exactly } from '../select.js';
import type { Binary } from './build.js';
import type { Answer, Order } from './launcher.cjs';
import { type Result, transcriptOf } from './output.js';

export interface Start {
  results: Result[];
  /** Those that may be the test framework's own. */
  lines: string[];
  /** What went wrong, other than a test that failed or panicked. */
  ending?: 'timeout' | 'crash' | 'lost';
  /** Tests may be left that have not run. */
  isCut: boolean;
  tail: string;
  seconds: number;
}

export interface Request {
  /** By default, all that the suite's command runs. */
  names?: readonly string[];
  /** Of their subtests, only this one runs. */
  subtest?: string;
  failsFast?: boolean;
  env: Record<string, string>;
  /** By `now`. */
  deadline: number;
}

const MEMORY_KB = Math.floor(Math.min(totalmem() / 2, 4 * 2 ** 30) / 1024);
const LAUNCHER_SECONDS = 60;
/** The sanitizers map far more than they use. */
const SANITIZED = /(?:^|\s)--?(?:race|msan|asan)\b/;

export class Starter {
  readonly #idle: Channel[] = [];

  constructor(
    private readonly bench: Bench,
    private readonly env: Record<string, string>,
  ) {}

  #launcher(): Promise<Channel | Ending> {
    const isLimited = process.platform === 'linux' && !SANITIZED.test(this.env.GOFLAGS ?? '');
    const limit = isLimited ? ['sh', '-c', `ulimit -d ${MEMORY_KB}; exec "$0" "$@"`] : [];
    const command = [...limit, process.execPath, fileURLToPath(new URL('launcher.cjs', import.meta.url))];
    return this.bench.serve((address) => ({ command: [...command, address], env: this.env }), LAUNCHER_SECONDS);
  }

  async #run(binary: Binary, flags: string[], { env, deadline }: Request): Promise<Start> {
    const left = Math.max(0, deadline - now()) / 1000;
    const nothing = { results: [], lines: [], tail: '', seconds: 0, isCut: true };
    const launcher = this.#idle.pop() ?? (await this.#launcher());
    if (!('ask' in launcher)) return { ...nothing, ending: 'lost', tail: launcher.tail };
    const begun = now();
    // Without the binary's own timer, the runtime notices a deadlock at once.
    const command = [binary.path, ...binary.flags, '-test.timeout=0', ...flags];
    const order: Order = { command, directory: join(this.bench.layout.root, binary.folder), env };
    const answer = await launcher.ask<Answer>(order, left);
    if (typeof answer === 'string')
      return { ...nothing, ending: answer === 'timeout' ? answer : 'lost', tail: await launcher.close() };
    this.#idle.push(launcher);
    const { exitCode, lines, tail } = answer;
    const { results, isFinished, running, hasJustFailed } = transcriptOf(lines);
    const start = { results, lines, tail, seconds: (now() - begun) / 1000, isCut: !isFinished };
    if (!answer.isStarted) return { ...start, ending: 'lost' };
    if (answer.isOutOfMemory && exitCode !== 0) return { ...start, ending: 'timeout' };
    if (exitCode === 0 && !running) return { ...start, isCut: false };
    // A test that panics is reported as failed before the process ends.
    if (hasJustFailed) results.at(-1)!.status = 'crashed';
    else if (running) results.push({ name: running, status: 'crashed', seconds: 0 });
    else if (!isFinished || !results.some(({ status }) => status === 'failed')) return { ...start, ending: 'crash' };
    return start;
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((launcher) => launcher.close()));
  }

  async #namesIn(binary: Binary, request: Request): Promise<string[]> {
    const [pattern = '.'] = binary.flags.flatMap((flag) => /^-test\.run=([^/]*)$/.exec(flag)?.[1] ?? []);
    const { lines } = await this.#run(binary, [`-test.list=${pattern}`], request);
    return lines.filter((line) => /^(?:Test|Example|Fuzz)\S*$/.test(line));
  }

  /** Goes on after a test that ends the process, unless it fails fast. */
  async start(binary: Binary, request: Request): Promise<Start> {
    const { names, subtest, failsFast } = request;
    const below = subtest === undefined ? '' : `/^${escapeRegExp(subtest)}$`;
    const chosen = names && (fitsOneCommand([exactly([...names])]) ? names : batchesOf(names)[0]!);
    const flags = [
      ...(chosen ? [`-test.run=${exactly([...chosen])}${below}`] : []),
      ...(failsFast ? ['-test.failfast'] : []),
    ];
    const start = await this.#run(binary, flags, request);
    const hasFailed = start.results.some(({ status }) => status === 'failed' || status === 'crashed');
    if (start.ending || (failsFast && hasFailed) || (!start.isCut && chosen === names)) return start;
    const done = new Set([...start.results.map(({ name }) => name), ...(start.isCut ? [] : chosen!)]);
    const all = names ?? (await this.#namesIn(binary, request));
    const left = all.filter((name) => !done.has(name));
    if (left.length === 0 || left.length === all.length) return start;
    const rest = await this.start(binary, { ...request, names: left });
    return { ...rest, results: [...start.results, ...rest.results], seconds: start.seconds + rest.seconds };
  }
}
