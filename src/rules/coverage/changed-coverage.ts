import type { ChangedCoverage } from '../../model/coverage.js';
import { plural } from '../../model/words.js';
import type { Problem, Rule } from '../rule.js';

/** `isStale`: one of the files, or a test, was written after the report. */
export function changedCoverageOf(
  { base, lines, files }: Pick<ChangedCoverage, 'base' | 'lines' | 'files'>,
  limit: number,
  isStale: boolean,
): Omit<Problem, 'at'> | undefined {
  if (!lines || lines.covered * 100 >= limit * lines.total) return undefined;
  const { covered, total } = lines;
  const shown = Math.floor((covered * 1000) / total) / 10;
  const gaps = files.filter(({ uncoveredLines }) => uncoveredLines.length > 0).length;
  const message = `the tests run ${shown}% of the lines changed since ${base} (${covered} of ${total}), which is under ${limit}%; the rest are in ${plural(gaps, 'file')}`;
  return isStale ? { confidence: 'low', message: `${message}; but the report is older than the change` } : { message };
}

export const changedCoverage: Rule = {
  id: 'changed-coverage',
  aliases: [],
  group: 'coverage',
  severity: 'medium',
  severityNote: null,
  effort: 'M',
  summary: 'The tests run too few of the changed lines.',
  why: 'New code is where new faults are, and a high total hides that none of it is tested.',
  firesOn:
    'Coverage under 80% of the executable lines that changed since `--base`. `thresholds.changedCoveragePercent` moves the limit. It is one finding, in the file with the most uncovered changed lines. The confidence is low when one of the changed files, or a test, is newer than the report.',
  quietOn:
    'A change with no executable line, files that no report has or gives only sums for, and a checkout in which git cannot tell what changed.',
  fix: 'Add tests that run the changed lines. The coverage part of the report lists them.',
  example: null,
  appliesTo: () => false,
};
