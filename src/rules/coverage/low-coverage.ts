import type { Count } from '../../model/coverage.js';
import type { Settings } from '../../model/settings.js';
import type { Problem, Rule } from '../rule.js';

/** `unit` is what was counted, in the plural. */
export function lowCoverageOf(
  { covered, total }: Count,
  unit: string,
  { weakCoveragePercent: weak, strongCoveragePercent: strong }: Settings['thresholds'],
): Omit<Problem, 'at'> | undefined {
  const percent = (covered * 100) / total;
  if (percent >= weak && percent >= strong) return undefined;
  // Rounded down, so that 79.99% never reads as "80%, under 80%".
  const shown = Math.floor((covered * 1000) / total) / 10;
  return {
    severity: percent < weak ? 'high' : 'medium',
    message: `the tests run ${shown}% of the ${unit} (${covered} of ${total}), which is under ${percent < weak ? weak : strong}%`,
  };
}

export const lowCoverage: Rule = {
  id: 'low-coverage',
  aliases: ['audit/C1', 'audit/C2', 'audit/C3'],
  group: 'coverage',
  severity: 'medium',
  severityNote: 'high under 50%',
  effort: 'L',
  summary: "The tests run too little of the project's code.",
  why: 'A fault in code that no test runs is first found by a user.',
  firesOn:
    'Coverage under 80% of lines, or of statements where a format has no lines, as in Go. `thresholds.strongCoveragePercent` and `thresholds.weakCoveragePercent` move the limits.',
  quietOn: 'A repository with no coverage report, and a report with no data. Tests and third-party code do not count.',
  fix: 'Add tests for the largest files with the least coverage, starting with those that change most.',
  example: null,
  appliesTo: () => false,
};
