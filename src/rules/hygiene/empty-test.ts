import type { Problem, Rule } from '../rule.js';
import { nameSpan, quoted, subjectOf } from '../subjects.js';

export const emptyTest: Rule = {
  id: 'empty-test',
  aliases: ['audit/T4'],
  group: 'hygiene',
  severity: 'high',
  severityNote: 'low where it is meant to be empty',
  effort: 'M',
  summary: 'A test has no code.',
  why: 'It passes whatever the code does, and counts as a passing test.',
  firesOn: 'A body of nothing but comments, `pass`, `...` or a docstring.',
  quietOn:
    'Hooks, skipped tests and placeholders. Confidence is low where a hook or fixture checks for the test, where getting through the set-up is the point, or where a comment says why it is empty.',
  fix: 'Write the test, mark it as todo, or delete it.',
  example: {
    language: 'python',
    bad: 'def test_refund():\n    """A refund lowers the balance."""\n',
    good: 'def test_refund():\n    assert balance_after(refund=5) == -5\n',
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const test of file.tests) {
      if (test.body !== 'empty' || !test.behaviour) continue;
      const mayBeMeant = test.marks.some(({ kind }) => kind === 'may-not-check');
      const confidence = mayBeMeant || test.behaviour.checkedElsewhere.answer === 'yes' ? 'low' : 'high';
      yield {
        at: nameSpan(test, lines),
        about: subjectOf(test),
        severity: mayBeMeant ? 'low' : undefined,
        confidence,
        message: `test ${quoted(test.name)} is empty`,
      };
    }
  },
};
