import { discover } from '../../dist/selection/discover.js';
import { loadSettings } from '../../dist/config/index.js';
import { launchOnce } from '../../dist/execution/launch.js';
import { checkOptions } from '../../dist/execution/options.js';
import { list } from '../../dist/index.js';
import { readLayout } from '../../dist/project/layout.js';

/** Launches a project's first suite for the declared tests that `isWanted` picks. Gives what ran, then the faults. */
export async function runOnly(root, isWanted) {
  const settings = await loadSettings(root, {});
  const context = { layout: readLayout(root, settings), settings, options: checkOptions({ timeout: 60 }) };
  const [task] = (await discover(context, '')).tasks;
  const only = (await list({ root, cwd: root })).tests.filter(isWanted);
  const { tests, faults } = await launchOnce({ ...task, only }, context, 1);
  const ran = tests.filter(({ status }) => status !== 'skipped');
  return [
    ...ran.map(({ file, name, status }) => `${file}: ${name} ${status}`).toSorted(),
    ...faults.map(({ message }) => message),
  ];
}
