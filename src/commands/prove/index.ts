import { resolve } from 'node:path';
import { scopeMatcher } from '../../analysis/workspace/scope.js';
import { loadSettings } from '../../config/index.js';
import { readProofs, writeProofs } from '../../evidence/proof/index.js';
import { differing, filesOnDisk, pathsOf } from '../../evidence/record/snapshot.js';
import { checkOptions, shardOf } from '../../execution/options.js';
import { LONGEST_TIMER_MS } from '../../host/deadline.js';
import { buildId } from '../../host/build.js';
import { hashOf } from '../../host/cache.js';
import { changesSince } from '../../host/changes.js';
import { comparedIn } from '../../host/compared.js';
import { now } from '../../host/process.js';
import { locate } from '../../host/root.js';
import { InputError } from '../../model/errors.js';
import type { ProofReport, Proven } from '../../model/proof.js';
import { readLayout } from '../../project/layout.js';
import { textOf } from '../../toolchains/read.js';
import type { ProveOptions } from './options.js';
import { reportOf } from './report.js';

export type { ProveOptions } from './options.js';

function limitOf({ timeLimit }: ProveOptions): number {
  if (timeLimit === undefined) return Infinity;
  if (typeof timeLimit === 'number' && timeLimit > 0) return timeLimit * 1000;
  throw new InputError('timeLimit must be a number of seconds above 0, such as 60.');
}

function withAllReused(proven: Proven): Proven {
  const breaks = proven.functions.flatMap((one) => one.breaks);
  return { ...proven, reused: breaks.filter(({ status }) => status !== 'not-reached').length };
}

/** Breaks the production code in a scratch copy, and says what the tests do not notice. */
export async function prove(given: ProveOptions = {}): Promise<ProofReport> {
  const start = now();
  const cwd = resolve(given.cwd ?? '.');
  const { changed, failOn, minConfidence, rules, cache = true } = given;
  const config = given.config && resolve(cwd, given.config);
  const options = checkOptions({ config, changed, base: given.base, cache });
  const [limit, shard] = [limitOf(given), given.shard === undefined ? undefined : shardOf(given.shard)];
  const { root, scope } = locate(given.paths ?? [], { cwd, root: given.root });
  const settings = await loadSettings(root, { config, failOn, minConfidence, rules });
  const layout = readLayout(root, settings, scope);
  const inScope = scopeMatcher(layout, scope, []);
  const { base = null, warning } = changed ? comparedIn(root, { base: given.base }) : {};
  const isDeep = given.deep ?? changed === true;
  const report = (proven: Proven, stoppedBy: ProofReport['stoppedBy']): ProofReport => {
    const duration = Math.round(now() - start) / 1000;
    const warnings = [...new Set([...layout.warnings, ...(warning ? [warning] : []), ...proven.warnings])];
    const depth = isDeep ? 'lines' : 'functions';
    const about = { depth, base, scope, ...(shard && { shard: given.shard }), stoppedBy, duration } as const;
    const made = reportOf({ ...proven, warnings }, about, settings, given);
    if (given.sources) made.sources = Object.fromEntries(made.files.map(({ file }) => [file, textOf(layout, file)]));
    return made;
  };

  const store = cache ? readProofs(root) : { verdicts: {}, tests: {} };
  const { tests, sources, ignore, run } = settings;
  const question = hashOf(
    JSON.stringify([buildId(), scope, isDeep, changed, base, shard, tests, sources, ignore, run]),
  );
  const before = new Map(store.last?.files);
  const files = cache ? filesOnDisk(root, pathsOf(layout), before) : before;
  if (store.last?.question === question && differing(before, files).length === 0)
    return report(withAllReused(store.last.proven), null);

  const [{ examine }, { Memory }] = await Promise.all([import('./examine.js'), import('./reuse.js')]);
  const timer =
    limit < LONGEST_TIMER_MS ? AbortSignal.timeout(Math.max(Math.round(start + limit - now()), 0)) : undefined;
  const { proven, isLasting, isUnfinished } = await examine(
    { inScope, isDeep, changed: base === null ? undefined : changesSince(root, base)!.files },
    shard,
    {
      context: { layout, settings, options },
      scope,
      memory: new Memory(store, layout),
      signal: AbortSignal.any([given.signal, timer].filter((one) => one !== undefined)),
      deadline: start + limit,
      onProgress: (progress) => given.onProgress?.(progress),
    },
  );
  try {
    // A file that was edited meanwhile may have been copied in either state.
    if (cache && differing(files, filesOnDisk(root, files.keys(), files)).length === 0)
      writeProofs(root, { ...store, last: isLasting ? { question, files: [...files], proven } : undefined });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    proven.warnings.push(`The verdicts could not be kept: ${error.message}`);
  }
  return report(proven, !isUnfinished ? null : given.signal?.aborted ? 'interrupt' : 'time-limit');
}
