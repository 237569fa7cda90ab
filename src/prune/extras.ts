/** What `--sample` and `--patch` add, to fresh rows and to verified ones alike. */
import { resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import type { PruneReport, PruneRow } from '../model/prune.js';
import type { Workspace } from '../workspace/index.js';
import type { TestIndex } from './inventory/lookup.js';
import type { PruneOptions } from './options.js';
import { writeDeletions } from './patch/index.js';
import { samplesOf } from './sample.js';

/** `taken` are the absolute paths of the command's other files. */
export async function extrasOf(
  workspace: Workspace,
  rows: readonly PruneRow[],
  index: TestIndex,
  { sample, patch, force, cwd = '.' }: PruneOptions,
  taken: readonly string[],
): Promise<Pick<PruneReport, 'samples' | 'patch' | 'warnings'>> {
  const samples = sample === undefined ? undefined : await samplesOf(rows, sample, index);
  if (patch === undefined) return { samples, warnings: [] };
  const file = resolve(cwd, patch);
  if (taken.includes(file)) throw new InputError(`The patch would replace ${patch}. Give --patch another path.`);
  return { samples, ...(await writeDeletions(workspace, rows, index, { file, force })) };
}
