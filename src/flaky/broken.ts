import type { TestResult } from '../model/results.js';
import type { Tally } from './explain.js';

/** The tests that failed whenever they ran. */
export function brokenAmong(runs: readonly TestResult[][]): Tally[] {
  const byName = new Map<string, TestResult[]>();
  for (const result of runs.flat()) {
    if (result.status === 'skipped') continue;
    const key = JSON.stringify([result.suite, result.name]);
    const namesakes = byName.get(key);
    if (namesakes) namesakes.push(result);
    else byName.set(key, [result]);
  }
  return [...byName.values()].flatMap((namesakes) => {
    // Some runners name a file only for a failure, so a file tells tests apart only where each has one.
    const files = namesakes.every(({ file }) => file !== null) ? new Set(namesakes.map(({ file }) => file)) : [null];
    return [...files].flatMap((file) => {
      const own = namesakes.filter((result) => file === null || result.file === file);
      const [result] = own;
      const isBroken = result && own.every(({ status }) => status === 'failed');
      return isBroken ? { result, runs: own.length, failures: own.length } : [];
    });
  });
}
