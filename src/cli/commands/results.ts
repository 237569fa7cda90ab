import { RESULTS_FORMATS } from '../../report/formats.js';
import { results } from '../../commands/results/index.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';

export async function run(files: string[], flags: Flags): Promise<boolean> {
  const report = await results({ files, root: flags.root });
  await emit(report, RESULTS_FORMATS, flags);
  return report.totals.failed === 0 && report.faults.length === 0;
}
