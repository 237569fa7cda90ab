import type { Problem, Rule } from '../rule.js';
import { nameSpan, quoted, runningTests, subjectOf } from '../subjects.js';

const SUBTEST = 'subtest ';

/** Such a finding has the identity of the test around it. */
export function isAboutSubtest({ message }: { message: string }): boolean {
  return message.startsWith(SUBTEST);
}

export const noAssertion: Rule = {
  id: 'no-assertion',
  aliases: ['audit/T5'],
  group: 'hygiene',
  severity: 'high',
  severityNote: 'low where getting through is the point',
  effort: 'M',
  summary: 'Nothing in a test checks an outcome.',
  why: 'It passes for any result short of a crash, while its coverage suggests that the code is tested.',
  firesOn:
    "A test with no assertion, mock verification, expected exception, snapshot, throwing query or `throw` of its own: not in its body, not in a helper at any depth, and not in an after-each hook or fixture teardown of its own. A subtest of Go or node:test is judged by itself. A set-up helper's guard on its surroundings is no check, and nor is a `throw` below a helper that renders or mounts. Production code that throws, navigation and suite-wide guards do not count.",
  quietOn:
    'Tests that check through helpers. Confidence is low where a call that may check cannot be followed, and where getting through is the point: good input to code that only throws on bad input, a construction that a sibling expects to throw, a call with no result that only has to succeed or to bear a null or an empty list, code that runs side by side to show a race, an injected fault that must not get out, a wait that must end, a benchmark, a compile-only test, or a title or comment that says so. A comment does not excuse a title that promises an effect, and no wording about errors excuses an action under an empty `catch`.',
  fix: 'Assert on the result or the state that the title promises. If the point is that nothing is thrown, assert that.',
  example: {
    language: 'js',
    bad: "it('adds an item', () => {\n  const cart = new Cart();\n  cart.add('pear');\n});\n",
    good: "it('adds an item', () => {\n  const cart = new Cart();\n  cart.add('pear');\n  expect(cart.items).toEqual(['pear']);\n});\n",
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { test, behaviour } of runningTests(file)) {
      const evidence = behaviour.checkedElsewhere;
      if (test.body !== 'code') continue;
      if (behaviour.checks.length > 0 || evidence.answer === 'yes') {
        for (const subtest of behaviour.uncheckedSubtests ?? []) {
          const message = `${SUBTEST}${quoted(subtest.name)} of ${quoted(test.name)} checks nothing`;
          yield { at: nameSpan(subtest, lines), about: subjectOf(test), message };
        }
        continue;
      }
      const place = { at: nameSpan(test, lines), about: subjectOf(test) };
      yield evidence.answer === 'unknown'
        ? {
            ...place,
            severity: evidence.isDeliberate ? 'low' : undefined,
            confidence: 'low',
            message: `test ${quoted(test.name)} shows no check, but ${evidence.why}`,
          }
        : { ...place, message: `test ${quoted(test.name)} checks nothing${evidence.why ? `: ${evidence.why}` : ''}` };
    }
  },
};
