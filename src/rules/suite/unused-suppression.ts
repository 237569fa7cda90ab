import type { Rule } from '../rule.js';

/** The audit makes its findings, because only that knows what the other rules found. */
export const unusedSuppression: Rule = {
  id: 'unused-suppression',
  aliases: [],
  group: 'suite',
  severity: 'low',
  severityNote: null,
  effort: 'S',
  summary: 'A `testworth-ignore` comment suppresses nothing.',
  why: 'It tells the reader of a fault that is not there, and it will hide the next real one.',
  firesOn: 'A suppression of a rule that finds nothing in its reach, and a name that is no rule id or alias.',
  quietOn: 'A suppression of a rule that is turned off, or of a finding with low confidence.',
  fix: 'Remove the comment, or move it to the line above the finding.',
  example: {
    language: 'js',
    bad: "// testworth-ignore no-assertion -- only has to load\nit('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n",
    good: "it('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n",
  },
  appliesTo: () => false,
};
