/** What `--sample` and `--patch` add, to fresh rows and to verified ones alike. */
import { resolve } from 'node:path';
import type { Output } from '../../host/write.js';
import type { PruneReport, PruneRow } from '../../model/prune.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import type { TestIndex } from './inventory/lookup.js';
import type { PruneOptions } from './options.js';
import { deletionsOf } from './patch/index.js';
import { samplesOf } from './sample.js';

/** The caller writes the `outputs` with its own files. */
export async function extrasOf(
  workspace: Workspace,
  rows: readonly PruneRow[],
  index: TestIndex,
  { sample, patch, cwd = '.' }: PruneOptions,
): Promise<Pick<PruneReport, 'samples' | 'patch' | 'warnings'> & { outputs: Output[] }> {
  const samples = sample === undefined ? undefined : await samplesOf(rows, sample, index);
  if (patch === undefined) return { samples, warnings: [], outputs: [] };
  return { samples, ...(await deletionsOf(workspace, rows, index, resolve(cwd, patch))) };
}
