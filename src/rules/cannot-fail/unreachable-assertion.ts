import type { Problem, Rule } from '../rule.js';
import { flawed } from './flawed.js';

export const unreachableAssertion: Rule = {
  id: 'unreachable-assertion',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  summary: 'An assertion never runs.',
  why: 'Control leaves before it gets there, so what the assertion says may long have been false.',
  firesOn:
    'An assertion after an unconditional `return`, `throw` or fatal call such as `t.Fatal` or `fail()`, or after the raising call inside an expected-exception block.',
  quietOn: 'Fail markers, and an assertion that may itself be what raises.',
  fix: 'Remove the early exit, or move the assertion before it.',
  example: {
    language: 'python',
    bad: 'import pytest\n\ndef test_refusal():\n    with pytest.raises(KeyError) as caught:\n        sides("d7")\n        assert caught.value.args == ("d7",)\n',
    good: 'import pytest\n\ndef test_refusal():\n    with pytest.raises(KeyError) as caught:\n        sides("d7")\n    assert caught.value.args == ("d7",)\n',
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { check, flaw, about, label } of flawed(file, 'unreachable')) {
      const line = lines.lineAt(flaw.cause.start);
      const place = { at: check, about };
      yield flaw.form === 'exit'
        ? { ...place, message: `${label} never gets to this assertion: it always leaves on line ${line}` }
        : {
            ...place,
            message: `${label} never gets to this assertion if line ${line} raises as expected`,
            fix: 'Move the assertion after the block that expects the exception.',
          };
    }
  },
};
