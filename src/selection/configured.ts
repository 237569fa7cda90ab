/** A suite whose command and result files the config gives. */
import { relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { exists } from '../host/exists.js';
import { namesIn } from '../host/files.js';
import { searchFolder } from '../host/search.js';
import type { ResultSet } from '../model/results.js';
import type { ConfiguredSuite } from '../model/settings.js';
import type { Collected, Launch, Obstacle, Plan } from '../toolchains/adapter.js';
import { readResultFiles, watchFiles } from '../toolchains/reports.js';

function filesMatching(directory: string, pattern: string): string[] {
  const path = resolve(directory, pattern);
  if (exists(path)) return namesIn(path) === undefined ? [path] : searchFolder(path);
  const { isGlob, base, glob } = picomatch.scan(pattern);
  if (!isGlob) return [];
  const [folder, matches] = [resolve(directory, base), picomatch(glob, { dot: true })];
  return searchFolder(folder).filter((file) => matches(relative(folder, file)));
}

/** Notes the files that match now. The function it returns gives those that were written since. */
function watch(directory: string, patterns: readonly string[]): () => string[] {
  return watchFiles(() => [...new Set(patterns.flatMap((pattern) => filesMatching(directory, pattern)))]);
}

function readAll(paths: readonly string[]): Promise<ResultSet> {
  return readResultFiles(paths, (message, file) => [{ name: 'unreadable results', message, file, line: null }]);
}

export function configuredPlan(suite: ConfiguredSuite, { directory, coverage, args = [] }: Launch): Plan | Obstacle {
  const { name, command, env, results = [] } = suite;
  if (namesIn(directory) === undefined) {
    return { problem: `The folder ${suite.directory} does not exist. Correct "directory" of ${name} in the config.` };
  }
  const coveragePatterns = coverage ? (suite.coverage ?? []) : [];
  let freshResults: () => string[];
  let freshCoverage: () => string[];
  return {
    command: [...command, ...args],
    env,
    install: `Install it, or correct the command of ${name} in the config.`,
    warnings:
      coverage && coveragePatterns.length === 0
        ? ['There is no coverage: name the reports that the command writes under "coverage" of this suite.']
        : [],
    prepare(): void {
      freshResults = watch(directory, results);
      freshCoverage = watch(directory, coveragePatterns);
    },
    async collect({ cutShort, exitCode }): Promise<Collected> {
      const paths = freshResults();
      const collected = { ...(await readAll(paths)), coverageFiles: freshCoverage() };
      if (results.length === 0) return { ...collected, uncounted: 'all' };
      if (paths.length > 0 || cutShort) return collected;
      const message = `The command wrote nothing to ${results.join(', ')}. A file from an earlier run is not read.`;
      // A command that failed is reported with its output, which says more.
      if (exitCode !== 0) return { ...collected, warnings: [message] };
      return { ...collected, faults: [{ name: 'no results', message, file: null, line: null }] };
    },
  };
}
