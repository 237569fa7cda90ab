import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Layout } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import { isWithin } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { suitesOf } from '../suites.js';
import { type Setup, setupOf } from './runner.js';

export type PythonSuite = Suite & Setup;

/** One suite for each Python project, except those that an outer project's `testpaths` take in. */
export const pythonSuites = memoised((layout: Layout): PythonSuite[] => {
  const suites: PythonSuite[] = [];
  for (const suite of suitesOf(layout, 'pytest', ({ stack }) => stack === 'python')) {
    const outer = suites.find((candidate) => runs(candidate, suite));
    if (outer) outer.testFiles = [...outer.testFiles, ...suite.testFiles];
    else suites.push(withSetup(layout, suite));
  }
  return suites;
});

/** The suite lies where its command is started. */
function withSetup(layout: Layout, suite: Suite): PythonSuite {
  const { start, own } = setupOf(layout, suite.project.directory);
  const project = own?.runsWhole ? suite.project : { ...suite.project, directory: start.directory };
  return { ...suite, project, runner: start.runner, start, own };
}

function runs({ project }: Suite, inner: Suite): boolean {
  if (!isWithin(project.directory, inner.project.directory) || inner.testFiles.length === 0) return false;
  const globs = (project.runnerSettings.testpaths ?? []).map((path) => posix.join(project.directory, path, '**'));
  const isCollected = picomatch(globs);
  return inner.testFiles.every((file) => isCollected(file));
}
