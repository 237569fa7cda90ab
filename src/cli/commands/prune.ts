import { pruneWith } from '../../commands/prune/index.js';
import { PRUNE_FORMATS } from '../../report/formats.js';
import { renderSummary } from '../../report/prune/summary.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run([path]: string[], flags: Flags): Promise<boolean> {
  const { runDir, verify, sample, patch, force } = flags;
  const report = await inScope([], flags, ({ root, config, cache, onProgress }) =>
    pruneWith({ path, runDir, verify, sample, patch, force, root, config, cache, onProgress }, renderSummary),
  );
  await emit(report, PRUNE_FORMATS, flags);
  return true;
}
