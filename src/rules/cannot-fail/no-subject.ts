import type { Problem, Rule } from '../rule.js';
import { nameSpan, quoted, runningTests, subjectOf } from '../subjects.js';

export const noSubject: Rule = {
  id: 'no-subject',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote: null,
  effort: 'M',
  summary: 'A test checks logic that is written in the test file, and runs nothing of the project.',
  why: 'No change to the project can fail it. The copy goes on passing after the real code has changed or gone.',
  firesOn:
    "A test that, with its hooks, uses only its own file's functions and values, assertions and the language's plain functions, and works out what it checks. A file that is all like that gets one finding.",
  quietOn:
    'A test that names anything of the project, a dependency, a fixture, a file or a process, or anything that cannot be resolved. Tests of types, and of a helper that other tests use.',
  fix: 'Call the real code in place of the copy, and export it if need be. Or delete the test.',
  example: {
    language: 'js',
    bad: "const withTax = (net) => net * 1.2;\n\nit('adds a fifth', () => {\n  expect(withTax(10)).toBe(12);\n});\n",
    good: "import { withTax } from './tax.js';\n\nit('adds a fifth', () => {\n  expect(withTax(10)).toBe(12);\n});\n",
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    const running = runningTests(file);
    // Other rules report a test that has no sound check, or that only calls its own double.
    const found = running.filter(
      ({ behaviour: { selfContained, checks, mocking } }) =>
        selfContained === 'logic' && checks.some(({ flaw }) => !flaw) && !mocking?.interception,
    );
    const [first] = found;
    const isWholeFile = running.length > 1 && running.every(({ behaviour }) => behaviour.selfContained);
    if (first && isWholeFile && file.tests.every(({ body }) => body !== 'elsewhere' && body !== 'unparsed')) {
      const message = `none of this file's ${running.length} tests runs any code of the project: they check logic that is written in the file`;
      yield { at: nameSpan(first.test, lines), about: subjectOf(first.test), extent: running.length, message };
      return;
    }
    for (const { test } of found) {
      const message = `test ${quoted(test.name)} runs no code of the project: it checks logic that is written in the test file`;
      yield { at: nameSpan(test, lines), about: subjectOf(test), message };
    }
  },
};
