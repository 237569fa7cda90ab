/** unittest, and Django's runner, which is built on it. */
import type { Layout } from '../../model/layout.js';
import { folderOf, pathIn, upwardsFrom } from '../../model/paths.js';
import type { Launch, Plan, Suite } from '../adapter.js';
import { suiteFault } from '../faults.js';
import { pathBelow } from '../selection.js';
import type { Environment } from './environment.js';
import { COMBINE, DISCOVER, LISTENER } from './reporters/unittest.js';
import { reportedIn, withReporters } from './reporting.js';
import type { PythonSuite } from './suites.js';

const MODULES = { sitecustomize: LISTENER, testworth_unittest: DISCOVER, testworth_coverage: COMBINE };
/** From Python 3.12. */
const NO_TESTS = 5;

export function planUnittest(suite: PythonSuite, launch: Launch, environment: Environment): Plan {
  const { start, own, runner } = suite;
  const { python, advice } = environment;
  const isDiscovered = runner === 'unittest' && !own?.isPlain;
  const words = isDiscovered
    ? ['-m', 'testworth_unittest', ...startFolders(suite, launch.layout)]
    : [...start.entry, ...start.args];
  return {
    ...withReporters(MODULES, suite, launch, environment),
    command: [...python, ...words],
    install: 'Install Python 3.',
    afterwards: launch.coverage ? [...python, '-m', 'testworth_coverage'] : undefined,
    collect(ending) {
      const reported = reportedIn(launch, ending, environment);
      const isEmpty = reported.tests.length + reported.faults.length === 0;
      if (isEmpty && /No module named '?django'?$/m.test(ending.tail)) {
        reported.faults.push(suiteFault('django', `Django is not installed. ${advice('django')}`));
      }
      return { ...reported, noTests: isEmpty && (ending.exitCode === 0 || ending.exitCode === NO_TESTS) };
    },
  };
}

/** Discovery descends only into packages, so it starts in each nearest folder above a test that is not one. */
function startFolders({ project: { directory }, testFiles }: Suite, layout: Layout): string[] {
  const isStart = (folder: string): boolean => folder === directory || !layout.has(pathIn(folder, '__init__.py'));
  const folders = testFiles.map((file) => upwardsFrom(folderOf(file)).find(isStart) ?? directory);
  return [...new Set(folders)].toSorted().map((folder) => pathBelow(directory, folder) || '.');
}
