import type { Problem, Rule } from '../rule.js';
import { marked } from '../subjects.js';

export const focusedTest: Rule = {
  id: 'focused-test',
  aliases: ['audit/T1'],
  group: 'hygiene',
  severity: 'critical',
  severityNote: null,
  effort: 'S',
  summary: 'A focus marker keeps other tests from running.',
  why: 'The runner skips everything that is not focused and still reports success, so CI is green on a fraction of the suite.',
  firesOn:
    '`.only` anywhere in a chain, `fit`, `fdescribe`, `{ only: true }`, and the focus forms of Ginkgo, RSpec, Kotest and Quick.',
  quietOn: 'Application functions of those names, strings and comments.',
  fix: "Remove the marker. To run one test, use the runner's name filter.",
  example: {
    language: 'js',
    bad: "it.only('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n",
    good: "it('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n",
  },
  appliesTo: ({ focus }) => focus !== undefined,
  *checkFile(file, { lines }): Iterable<Problem> {
    const others = { file: 'the rest of this file', run: 'the rest of the run', unknown: 'the tests that are not' };
    const { focusNeeds } = file.abilities;
    const runner = file.framework === 'unknown' ? 'the runner' : file.framework;
    const focused = [...marked(file, lines, 'focus')];
    // While one marker stays, a test that loses its own stops running.
    const marks = [file, ...file.suites, ...file.tests].flatMap((holder) => holder.marks);
    const allGo = marks.every(
      (mark) => mark.kind !== 'focus' || focused.some((found) => found.mark.start === mark.start && mark.undo),
    );
    for (const { mark, at, about, label } of focused) {
      const message = `${label} is focused, so ${runner} skips ${others[file.abilities.focus ?? 'unknown']}${focusNeeds ? ` under ${focusNeeds}` : ''}`;
      yield { at, about, message, edit: allGo ? mark.undo : undefined };
    }
  },
};
