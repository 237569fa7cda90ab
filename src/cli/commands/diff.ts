import { diff } from '../../commands/diff/index.js';
import { tidyOnInterrupt } from '../../host/scratch.js';
import { DIFF_FORMATS } from '../../report/formats.js';
import { findingOptionsOf, type Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  const { head, staged, accept } = flags;
  const report = await tidyOnInterrupt(() =>
    inScope(paths, flags, (scope) => diff({ ...scope, ...findingOptionsOf(flags), head, staged, accept })),
  );
  await emit(report, DIFF_FORMATS, flags);
  return report.gate.passed;
}
