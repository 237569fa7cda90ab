/** Lets a test run the go command, with no download and no write in the user's home. */
import { delimiter, join } from 'node:path';
import { readBinary } from '../../../host/binary.js';
import { exists } from '../../../host/exists.js';
import { namesIn } from '../../../host/files.js';
import { writeScratch } from '../../../host/scratch.js';
import type { Bench } from '../../prover.js';
import { wholeText } from '../../read.js';

/** These ask the go command for whatever package the code that they read imports. */
export const LOADS_PACKAGES = /["/]go\/(?:packages|importer|analysis\/analysistest)"/;
export const MAY_RUN_GO = /"(?:go|make)"|\/gexec"|\/testscript"/;
const KEPT = ['GOMODCACHE', 'GOFLAGS', 'GOPRIVATE', 'GOEXPERIMENT', 'CGO_ENABLED'];

export interface GoSetUp {
  /** For the tests. Its `GOCACHE` is a scratch folder. */
  env: Record<string, string>;
  userCache: string;
}

async function linesOf(bench: Bench, args: string[], seconds: number, env?: Record<string, string>): Promise<string[]> {
  const lines: string[] = [];
  const onLine = (line: string, stream: string): void => void (stream === 'stdout' && lines.push(line));
  await bench.build({ command: ['go', ...args], env, onLine }, seconds);
  return lines;
}

export async function goSetUp(bench: Bench): Promise<GoSetUp> {
  const [root = '', userCache = '', ...kept] = await linesOf(bench, ['env', 'GOROOT', 'GOCACHE', ...KEPT], 60);
  const { scratch } = bench.launch();
  const env = {
    ...Object.fromEntries(kept.map((value, index) => [KEPT[index]!, value])),
    PATH: join(root, 'bin') + delimiter + process.env.PATH,
    GOCACHE: join(scratch, 'cache'),
    GOPATH: join(scratch, 'path'),
    GOBIN: '',
    GOTMPDIR: '',
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
  };
  return { env, userCache };
}

/**
 * Copies the compiled packages that the module needs from the user's cache, or a test's first `go build` would compile
 * the standard library. A build id starts as the name of its entry does. What is not found is compiled again.
 */
export async function fillCache(
  bench: Bench,
  { env, userCache }: GoSetUp,
  withStandard: boolean,
  seconds: number,
): Promise<void> {
  const plan = await bench.plan(bench.launch());
  const list = (...args: string[]): Promise<string[]> =>
    linesOf(bench, ['list', '-e', ...args], seconds, 'env' in plan ? plan.env : undefined);
  const standard = withStandard ? await list('-f={{if not .Stale}}{{.ImportPath}}{{end}}', 'std') : [];
  const copy = (name: string): boolean => {
    const [from, to] = [userCache, env.GOCACHE!].map((cache) => join(cache, name.slice(0, 2), name));
    if (!exists(from!)) return false;
    writeScratch(to!, readBinary(from!));
    return true;
  };
  for (const id of await list('-export', '-deps', '-f={{.BuildID}}', './...', 'testing', ...standard)) {
    const start = Buffer.from(id.split('/')[0]!, 'base64url').toString('hex');
    const folder = join(userCache, start.slice(0, 2));
    const entry = start && namesIn(folder)?.find((name) => name.startsWith(start) && name.endsWith('-a'));
    if (entry && copy(entry)) copy(`${wholeText(join(folder, entry)).split(' ')[2]}-d`);
  }
}
