import { diff } from '../../commands/diff/index.js';
import { DIFF_FORMATS } from '../../report/formats.js';
import { findingOptionsOf, type Flags } from '../flags.js';
import { emit } from '../output.js';

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  const { root, config, head, staged, accept } = flags;
  const report = await diff({ ...findingOptionsOf(flags), paths, root, config, head, staged, accept });
  await emit(report, DIFF_FORMATS, flags);
  return report.gate.passed;
}
