/** What a change does to the checks around the tests. */
import type { ChangeProblem } from '../../../model/diff.js';
import { settingsFormatOf, stepsFormatOf } from '../../../toolchains/config-files.js';
import type { Change } from '../change.js';
import { addedComments } from './comments.js';
import { problemsOf } from './loosening.js';
import { looserOwnGates } from './own.js';

/** Their configs are data for tests, or another project's. */
const NOT_IN_FORCE = /(?:^|\/)(?:_*fixtures?_*|testdata|templates?|examples?|samples?|vendor|third[_-]party)\//i;

export async function weakenedGates(change: Change): Promise<ChangeProblem[]> {
  const configs = change.paths.filter(
    (path) => (settingsFormatOf(path) ?? stepsFormatOf(path)) && !NOT_IN_FORCE.test(path),
  );
  return problemsOf(change, [
    ...(configs.length > 0 ? (await import('./configs.js')).looserConfigs(change, configs) : []),
    ...(await looserOwnGates(change)),
    ...addedComments(change),
  ]);
}
