import type { Problem, Rule } from '../rule.js';
import { marked, withReason } from '../subjects.js';

export const todoTest: Rule = {
  id: 'todo-test',
  aliases: ['audit/T3'],
  group: 'hygiene',
  severity: 'low',
  severityNote: null,
  effort: 'M',
  summary: 'A test is a placeholder.',
  why: 'It names a behaviour that somebody thought worth testing, and that nothing tests.',
  firesOn:
    '`it.todo`, a test with no body, an empty body with a TODO comment, a not-implemented error, and a skip whose reason is TODO.',
  quietOn: 'Abstract methods, and a TODO comment in a test that is written.',
  fix: 'Write the test, or delete the placeholder.',
  example: {
    language: 'js',
    bad: "it.todo('rounds half up');\n",
    good: "it('rounds half up', () => {\n  expect(round(0.5)).toBe(1);\n});\n",
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { mark, at, about, label } of marked(file, lines, 'todo')) {
      yield { at, about, message: withReason(`${label} is a placeholder`, mark) };
    }
  },
};
