import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Layout } from '../../model/layout.js';
import { isWithin } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { suitesOf } from '../suites.js';

/** One suite for each Python project, except those that an outer project's `testpaths` take in. */
export function pythonSuites(layout: Layout): Suite[] {
  const suites: Suite[] = [];
  for (const suite of suitesOf(layout, 'pytest', ({ stack }) => stack === 'python')) {
    const outer = suites.find((candidate) => runs(candidate, suite));
    if (outer) outer.testFiles = [...outer.testFiles, ...suite.testFiles];
    else suites.push({ ...suite, runner: runnerOf(suite) });
  }
  return suites;
}

/** Tests that import no framework are pytest's. With no tests either, nothing needs to be installed. */
function runnerOf({ project: { frameworks }, testFiles }: Suite): string {
  if (frameworks.includes('pytest')) return 'pytest';
  return frameworks.includes('unittest') || testFiles.length === 0 ? 'unittest' : 'pytest';
}

function runs({ project }: Suite, inner: Suite): boolean {
  if (!isWithin(project.directory, inner.project.directory) || inner.testFiles.length === 0) return false;
  const globs = (project.runnerSettings.testpaths ?? []).map((path) => posix.join(project.directory, path, '**'));
  const isCollected = picomatch(globs);
  return inner.testFiles.every((file) => isCollected(file));
}
