import type { CallChecks } from '../../model/doubles.js';
import type { Confidence } from '../../model/findings.js';
import type { TestCase } from '../../model/tests.js';
import { wordsOf } from '../../model/words.js';
import type { Problem, Rule } from '../rule.js';
import { quoted, subjectOf } from '../subjects.js';
import { claimOf, codeOnLine, inTicks, mockingTests } from './evidence.js';

const ABOUT_CALLING =
  /\b(calls?|called|calling|invok\w+|trigger\w*|delegat\w+|once|twice|times|retry|retries|retried|fires?|cach(es|ed|ing))\b/;
const NAMES_THE_RECEIVER =
  /^uses?\b|\bfall ?back to\b|\bfalls back to\b|\b(on|to|through|via) the (given|global|default|configured|provided|supplied)\b/;
const LIFECYCLE =
  /^(new|close|dispose|destroy|(un)?subscribe|(dis)?connect|start|stop|standby|pause|resume|shutdown|terminate|cancel|abort|reset|clear|flush|release|(un)?mount|init\w*|clean ?up|tear ?down|set ?up|commit|rollback|(add|remove) (event )?listener)\b/;
const STATES_A_CONDITION =
  /\b(when|if|unless|only|after|even|until|while|because|gracefully|fallback|falls? back|on (\w+ )?(error|failure))\b/;
const WRITE_VERB =
  /^(save|send|emit|publish|insert|update|write|store|post|put|persist|deliver|dispatch|enqueue|upload|transfer|charge|debit|notify|track|record)\b/;

/** Which collaborator gets the call is the claim. */
function namesTheReceiver(claim: string, double: string): boolean {
  const used = /\buses? ((?:\w+ ?){1,2})$/.exec(claim)?.[1]?.split(' ') ?? [];
  const owner = wordsOf(double.split('.').slice(0, -1).join(' ')).split(' ');
  return NAMES_THE_RECEIVER.test(claim) || used.some((word) => owner.includes(word));
}

function judge(test: TestCase, checks: CallChecks): { confidence: Confidence; unchecked: string } {
  const { members, dataPassed } = checks;
  const claim = claimOf(test);
  const verbs = members.map(wordsOf);
  const unchecked = dataPassed ? `what it is given (${inTicks(dataPassed)})` : 'what it is given';
  const isAWrite = verbs.some((verb) => WRITE_VERB.test(verb));
  const mayBeThePoint =
    checks.isSpecific ||
    checks.isCallback ||
    checks.isOfALog ||
    checks.marksAFault ||
    // A test's only check is its claim, whatever its siblings check.
    (checks.isCheckedBySibling && new Set(members).size > 1) ||
    // A pair of called and not called is about the decision. What a write is given matters all the same.
    (checks.isDeniedBySibling && !isAWrite) ||
    (!isAWrite &&
      LIFECYCLE.test(wordsOf(checks.actions[0]?.name ?? '')) &&
      verbs.some((verb) => LIFECYCLE.test(verb))) ||
    checks.carriesNoData ||
    checks.actions.length !== 1 ||
    ABOUT_CALLING.test(claim) ||
    namesTheReceiver(claim, checks.double) ||
    verbs.every((verb) => LIFECYCLE.test(verb));
  if (mayBeThePoint) return { confidence: 'low', unchecked: 'any result or state' };
  if (checks.acceptsAnything || (dataPassed && !STATES_A_CONDITION.test(claim)))
    return { confidence: 'high', unchecked };
  if (checks.dropsResult && !STATES_A_CONDITION.test(claim))
    return { confidence: 'medium', unchecked: `what ${inTicks(checks.actions[0]?.name ?? '')} makes of its answer` };
  return { confidence: checks.actionGetsData && isAWrite ? 'medium' : 'low', unchecked };
}

export const callOnlyAssertion: Rule = {
  id: 'call-only-assertion',
  aliases: ['mock/T2'],
  group: 'mocks',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  priority: 'P1',
  summary: 'A test checks only that a double was called.',
  why: 'It passes whatever data the double is given and whatever the code returns, which is where the faults are.',
  firesOn:
    "High confidence: the matchers accept anything, or the subject's source passes data to the double and the title states no condition. Medium: the double is a write (`save`, `send`) and the action was given data, or it is a stubbed query whose answer the subject uses, and the test drops the result.",
  quietOn:
    'Any check of a result or of state. Confidence is low where arguments, order or a count are checked, where the double is a callback or a lifecycle method or takes no data or is set to fail, where a sibling test of the same action checks its arguments and it is one of several, where it is no write and such a sibling checks that it is not called or it is part of a start-up or shutdown, where the title is about calling or about which collaborator is called, and for a sequence of actions.',
  fix: 'Check the arguments that the double received, or the result of the action.',
  example: {
    language: 'js',
    bad: "it('keeps the profile', () => {\n  const db = { save: vi.fn() };\n  keepProfile(db, { theme: 'dark' });\n  expect(db.save).toHaveBeenCalled();\n});\n",
    good: "it('keeps the profile', () => {\n  const db = { save: vi.fn() };\n  keepProfile(db, { theme: 'dark' });\n  expect(db.save).toHaveBeenCalledWith({ theme: 'dark', version: 2 });\n});\n",
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { test, mocking } of mockingTests(file)) {
      const { callChecks: checks, interception } = mocking;
      if (!checks || interception) continue;
      const { confidence, unchecked } = judge(test, checks);
      const [action] = checks.actions;
      const double = checks.double ? inTicks(checks.double) : 'a double';
      yield {
        at: checks.first,
        about: subjectOf(test),
        confidence,
        message: `test ${quoted(test.name)} checks only ${checks.isSpecific ? 'calls of' : 'that there is a call of'} ${double}, and not ${unchecked}`,
        fix:
          checks.dropsResult && action
            ? `Assert on what ${inTicks(action.name)} returns.`
            : `Assert on the arguments that ${double} received, or on the outcome.`,
        mock: {
          pattern: 'every check is of a call',
          scopes: [checks.first],
          chain: {
            claim: test.name,
            action: action ? codeOnLine(lines, action) : null,
            intercept: double,
            sees: `${codeOnLine(lines, checks.first)} sees the call, and not ${unchecked}`,
          },
        },
      };
    }
  },
};
