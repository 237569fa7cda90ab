/** Sets the tests that a suite declares beside those that its run reported. */
import { posix } from 'node:path';
import { joinResults } from '../../evidence/results/index.js';
import type { Layout } from '../../model/layout.js';
import type { ListedTest } from '../../model/reports.js';
import type { TestResult } from '../../model/results.js';
import { textOf } from '../../toolchains/read.js';

/** Node counts a file in which no test ran as a test that passed. */
function isWholeFile({ name, file }: TestResult): boolean {
  return file !== null && name.endsWith(posix.basename(file));
}

export function hasRunAny(results: readonly TestResult[], live: readonly ListedTest[]): boolean {
  const declaring = new Set(live.map(({ file }) => file));
  return results.some((result) => result.status !== 'skipped' && !(isWholeFile(result) && declaring.has(result.file!)));
}

/** The live tests that have no result. Where a result that joins to no test may be theirs, they count as run. */
export function unreachedAmong(
  declared: readonly ListedTest[],
  results: readonly TestResult[],
  layout: Layout,
): ListedTest[] {
  const joined = joinResults(
    results.filter((result) => !isWholeFile(result)),
    declared,
  );
  const reported = new Set(joined.map(({ id }) => id));
  const strays = joined.filter(({ id }) => id === null);
  const strayFiles = new Set(strays.map(({ file }) => file));
  // An inherited or shared test is reported under the class or file that runs it.
  const names = new Set(joined.map(({ name }) => name.replace(/[[(].*/s, '')));
  const strayNames = new Set(strays.map(({ name }) => name.replace(/[[(].*/s, '')));
  const strayGroups = new Set(strays.flatMap(({ suite }) => suite.flatMap((part) => part.split(/[.$+:/]+/))));
  const runFiles = new Set(declared.filter(({ id }) => reported.has(id)).map(({ file }) => file));
  const mayHaveRun = ({ id, file, name, suite }: ListedTest): boolean =>
    reported.has(id) ||
    strayFiles.has(file) ||
    (runFiles.has(file) ? names : strayNames).has(name) ||
    [...suite, posix.parse(file).name].some((group) => strayGroups.has(group));
  const missing = declared.filter((test) => test.status === 'active' && !mayHaveRun(test));
  // Or under a display name that its file gives it.
  const isDisplayed = (file: string): boolean =>
    [...textOf(layout, file).matchAll(/"([^"\n]+)"/g)].some(([, text]) => strayNames.has(text!.replace(/[[(].*/s, '')));
  const displayed = new Set([...new Set(strays.length > 0 ? missing.map(({ file }) => file) : [])].filter(isDisplayed));
  return missing.filter(({ file }) => !displayed.has(file));
}
