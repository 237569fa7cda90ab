import type { Problem, Rule } from '../rule.js';
import { isPlaceholder } from '../subjects.js';
import { flawed } from './flawed.js';

const FORMS = {
  constants: ['asserts on constants alone', undefined],
  itself: ['compares a variable with itself', 'Compare it with the expected value.'],
  tuple: ['asserts a tuple, which is always true', 'Take the message out of the parentheses.'],
  length: ['asserts that a length is not negative, which none is', 'Assert the length that is expected.'],
  locator: [
    'asserts that a locator exists, which it does on any page',
    'Assert on the element: `await expect(locator).toBeVisible()`.',
  ],
  method: ['asserts a method without calling it, which is always true', 'Call the method.'],
} as const;

export const tautology: Rule = {
  id: 'tautology',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote:
    "high where it is the test's only check; low beside others, and in a file's only test if that is named as a placeholder",
  effort: 'S',
  summary: 'An assertion is always true.',
  why: 'It holds whatever the code does, and makes the test look as if it checked something.',
  firesOn:
    'Constant against constant, a variable against itself, `assert (a, "message")`, a length `>= 0`, and the truth of a locator or of a method that is never called.',
  quietOn:
    'Always-false fail markers, tests of equality itself, named constants and compile-time assertions. Confidence is low for a constant that marks the end of a test whose point is to get through.',
  fix: 'Assert on what the code returned or changed.',
  example: {
    language: 'js',
    bad: "it('keeps accents', () => {\n  slug('crème');\n  expect(true).toBe(true);\n});\n",
    good: "it('keeps accents', () => {\n  expect(slug('crème')).toBe('crème');\n});\n",
  },
  *checkFile(file): Iterable<Problem> {
    for (const { check, flaw, behaviour, about, label } of flawed(file, 'constant')) {
      const hasOthers = behaviour.checks.some((other) => !other.flaw) || behaviour.checkedElsewhere.answer === 'yes';
      const [fault, fix] = FORMS[flaw.form];
      const evidence = behaviour.checkedElsewhere;
      const marksTheEnd = flaw.form === 'constants' && evidence.answer === 'unknown' && evidence.isDeliberate;
      const severity = hasOthers || marksTheEnd || isPlaceholder(file) ? 'low' : 'high';
      yield { at: check, about, severity, confidence: marksTheEnd ? 'low' : 'high', message: `${label} ${fault}`, fix };
    }
  },
};
