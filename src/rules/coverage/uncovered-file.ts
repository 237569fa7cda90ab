import type { Problem, Rule } from '../rule.js';

interface Uncovered {
  /** Such as `12 lines`. */
  size: string;
  mapped: boolean;
  /** It was written after the report. */
  isStale: boolean;
  /** The ref that the file differs from, if it does. */
  changedSince: string | undefined;
}

export function uncoveredFileOf({ size, mapped, isStale, changedSince }: Uncovered): Omit<Problem, 'at'> {
  const untested = `no test runs any of it (0 of ${size})`;
  if (!mapped) return { confidence: 'low', message: `this path matches no file here, and ${untested}` };
  if (isStale) return { confidence: 'low', message: `this file is newer than the report, in which ${untested}` };
  if (changedSince === undefined) return { message: `no test runs this file (0 of ${size})` };
  return { severity: 'critical', message: `this file changed since ${changedSince}, and ${untested}` };
}

export const uncoveredFile: Rule = {
  id: 'uncovered-file',
  aliases: [],
  group: 'coverage',
  severity: 'high',
  severityNote: 'critical when the file has new lines since the base, and no test is newer than the report',
  effort: 'M',
  summary: 'No test runs any line of a source file.',
  why: 'The suite passes whatever this file does, even when it fails to load.',
  firesOn:
    'A file that a coverage report has at 0%. The confidence is low when its path matches no file in the checkout, or the file is newer than the report.',
  quietOn: 'Files with no executable lines, files that no report has, tests, test helpers and third-party code.',
  fix: 'Add a test that runs the file, delete the file if nothing uses it, or exclude it in the coverage tool.',
  example: null,
  appliesTo: () => false,
};
