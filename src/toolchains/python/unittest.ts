import { posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import { folderOf, pathIn, upwardsFrom } from '../../model/paths.js';
import type { Adapter, Suite } from '../adapter.js';
import { activated, ownPython, systemPython } from './environment.js';
import { UNITTEST_MAIN } from './reporters.js';
import { reportedIn, withReporter } from './reporting.js';
import { pythonSuites } from './suites.js';

export const unittest: Adapter = {
  runner: 'unittest',
  suitesIn: (layout) => pythonSuites(layout).filter(({ runner }) => runner === 'unittest'),
  plan(suite, launch) {
    const { directory } = suite.project;
    if (suite.testFiles.length > 0 && launch.layout.has(pathIn(directory, 'manage.py'))) {
      return {
        problem:
          "Django's own test runner has no adapter. Install and configure pytest-django, " +
          'or give this suite a command and its result files in the config.',
      };
    }
    const python = ownPython(launch.layout, directory) ?? systemPython();
    const { env, prepare } = withReporter(UNITTEST_MAIN, launch);
    return {
      command: [...python, '-m', UNITTEST_MAIN, ...startFolders(suite, launch.layout)],
      env: { ...env, ...activated(python) },
      install: 'Install Python 3.',
      prepare,
      collect(ending) {
        const reported = reportedIn(launch.scratch, ending);
        return { ...reported, noTests: ending.exitCode === 0 && reported.tests.length === 0 };
      },
    };
  },
};

/** Discovery descends only into packages, so it starts in each nearest folder above a test that is not one. */
function startFolders({ project: { directory }, testFiles }: Suite, layout: Layout): string[] {
  const isStart = (folder: string): boolean => folder === directory || !layout.has(pathIn(folder, '__init__.py'));
  const folders = testFiles.map((file) => upwardsFrom(folderOf(file)).find(isStart) ?? directory);
  return [...new Set(folders)].toSorted().map((folder) => posix.relative(`/${directory}`, `/${folder}`) || '.');
}
