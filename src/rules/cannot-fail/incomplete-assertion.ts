import type { Problem, Rule } from '../rule.js';
import { flawed } from './flawed.js';

const FORMS = {
  'no-matcher': ['starts an assertion and gives it no matcher', 'Add the matcher that says what is expected.'],
  'not-called': ['names an assertion and does not call it', 'Call it: add the parentheses.'],
  'bare-comparison': ['compares two values and drops the answer', 'Put the comparison in an assertion.'],
  invented: [
    'calls an assertion that mocks do not have, which any mock accepts',
    "Use the mock library's own assertion, such as `assert_called_once_with`.",
  ],
} as const;

export const incompleteAssertion: Rule = {
  id: 'incomplete-assertion',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  summary: 'A line looks like an assertion and asserts nothing.',
  why: 'It reads as a check in review, and passes for every value.',
  firesOn:
    '`expect(x)` or `assertThat(x)` with no matcher, a matcher that is never called, a comparison as a statement, and an invented mock assertion such as `m.called_once_with(1)`.',
  quietOn:
    "Chai's property assertions, a value that is returned or passed on, forms that are complete as they stand, and a comparison that is there to raise.",
  fix: 'Finish the assertion.',
  example: {
    language: 'js',
    bad: "it('lowers the case', () => {\n  expect(slug('Rye') === 'rye');\n});\n",
    good: "it('lowers the case', () => {\n  expect(slug('Rye')).toBe('rye');\n});\n",
  },
  *checkFile(file): Iterable<Problem> {
    for (const { check, flaw, about, label } of flawed(file, 'incomplete')) {
      const [fault, fix] = FORMS[flaw.form];
      yield { at: check, about, message: `${label} ${fault}`, fix };
    }
  },
};
