/** Starts a package's test binary as `go test` would. */
import { totalmem } from 'node:os';
import { delimiter, join } from 'node:path';
import { now } from '../../../host/process.js';
import type { Bench } from '../../prover.js';
import { batchesOf, fitsOneCommand } from '../../selection.js';
import { exactly } from '../select.js';
import type { Binary } from './build.js';
import { type Result, transcriptOf } from './output.js';

export interface Start {
  results: Result[];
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
  failsFast?: boolean;
  env: Record<string, string>;
  /** By `now`. */
  deadline: number;
}

const MEMORY_KB = Math.floor(Math.min(totalmem() / 2, 4 * 2 ** 30) / 1024);
const OUT_OF_MEMORY = /^(?:fatal error: .*(?:out of memory|cannot allocate memory))/;
/** The sanitizers map far more than they use. */
const SANITIZED = /(?:^|\s)--?(?:race|msan|asan)\b/;

export class Starter {
  constructor(
    private readonly bench: Bench,
    private readonly env: Record<string, string>,
  ) {}

  async #run(binary: Binary, flags: string[], { env, deadline }: Request): Promise<Start & { lines: string[] }> {
    const lines: string[] = [];
    const begun = now();
    const limited = process.platform === 'linux' && !SANITIZED.test(this.env.GOFLAGS ?? '');
    const limit = limited ? ['sh', '-c', `ulimit -d ${MEMORY_KB}; exec "$0" "$@"`] : [];
    let isOutOfMemory = false;
    const { exitCode, cutShort, tail } = await this.bench.run(
      {
        // Without the binary's own timer, the runtime notices a deadlock at once.
        command: [...limit, binary.path, ...binary.flags, '-test.timeout=0', ...flags],
        directory: join(this.bench.layout.root, binary.folder),
        env: { ...this.env, ...env },
        onLine(line, stream) {
          if (stream === 'stdout') lines.push(line);
          else isOutOfMemory ||= OUT_OF_MEMORY.test(line);
        },
      },
      Math.max(0, deadline - begun) / 1000,
    );
    const { results, isFinished, running } = transcriptOf(lines);
    const start = { results, lines, tail, seconds: (now() - begun) / 1000, isCut: !isFinished && exitCode !== 0 };
    const last = results.at(-1);
    if (cutShort || isOutOfMemory) return { ...start, ending: 'timeout' };
    if (exitCode === 0 && !running) return start;
    // A test that panics is reported as failed before the process ends.
    if (
      !isFinished &&
      last?.status === 'failed' &&
      lines.findLast((line) => /(?:===|---) [A-Z]+/.test(line))?.includes(last.name)
    )
      last.status = 'crashed';
    else if (running) results.push({ name: running, status: 'crashed', seconds: 0 });
    else if (!isFinished || !results.some(({ status }) => status === 'failed'))
      return { ...start, ending: /^(?:sh|bwrap): /.test(tail) ? 'lost' : 'crash' };
    return start;
  }

  async #namesIn(binary: Binary, request: Request): Promise<string[]> {
    const [pattern = '.'] = binary.flags.flatMap((flag) => /^-test\.run=([^/]*)$/.exec(flag)?.[1] ?? []);
    const { lines } = await this.#run(binary, [`-test.list=${pattern}`], request);
    return lines.filter((line) => /^(?:Test|Example|Fuzz)\S*$/.test(line));
  }

  /** Goes on after a test that ends the process, unless it fails fast. */
  async start(binary: Binary, request: Request): Promise<Start> {
    const { names, failsFast } = request;
    const chosen = names && (fitsOneCommand([exactly([...names])]) ? names : batchesOf(names)[0]!);
    const flags = [...(chosen ? [`-test.run=${exactly([...chosen])}`] : []), ...(failsFast ? ['-test.failfast'] : [])];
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

/** What a test needs to run the go command in another home, with no download. */
export async function goVariables(bench: Bench): Promise<Record<string, string>> {
  let json = '';
  const onLine = (line: string, stream: string): void => void (json += stream === 'stdout' ? line : '');
  const names = ['GOROOT', 'GOMODCACHE', 'GOFLAGS', 'GOPRIVATE', 'GOEXPERIMENT'];
  const { exitCode } = await bench.build({ command: ['go', 'env', '-json', ...names], onLine }, 60);
  const { GOROOT = '', ...kept } = exitCode === 0 ? (JSON.parse(json) as Record<string, string>) : {};
  const { scratch } = bench.launch();
  return {
    ...kept,
    PATH: join(GOROOT, 'bin') + delimiter + process.env.PATH,
    GOCACHE: join(scratch, 'cache'),
    GOPATH: join(scratch, 'path'),
    GOBIN: '',
    GOTMPDIR: '',
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
  };
}
