import type { DiffReport } from '../../model/diff.js';
import { withChange } from './change.js';
import { weakenedGates } from './gates/index.js';
import type { DiffOptions } from './options.js';
import { reportOf } from './report.js';

export type { DiffOptions } from './options.js';

/** Says whether a change weakens the tests. It runs nothing of the project's. */
export function diff(options: DiffOptions = {}): Promise<DiffReport> {
  return withChange(options, async (change) => {
    const counts = { added: 0, removed: 0, changed: 0, moved: 0, mended: 0 };
    return reportOf(change, { problems: await weakenedGates(change), added: [], counts, unanalysed: [] }, options);
  });
}
