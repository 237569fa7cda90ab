/** The checks of RSpec, Minitest, test-unit and Rails. */
import type { Code, Link } from '../../../model/code.js';
import { chainAt } from '../../../model/chains.js';
import { callbackOf } from '../../../model/traverse.js';
import { textHas } from '../contract/file-text.js';
import type { Call } from '../contract/names.js';
import { argument, claim, claimOf, reasonOf } from '../contract/terms.js';
import type { CheckMeaning, Claim, Term } from '../contract/vocabulary.js';
import { UNWRITTEN } from './expressions.js';
import { enclosingCallOf, scopesAround } from './outline.js';
import { called, own, sent } from './paths.js';

const EXPECT = 'expect|is_expected|are_expected|expect_any_instance_of';
const EXPECTS = called(EXPECT);
const VERB = String.raw`\.(?:to|not_to|to_not)\(\)`;
const EXPECTATION = new RegExp(String.raw`${EXPECTS.source}${VERB}|^~.*${VERB}$`);
const SHOULD = called('should|should_not');
const VERBS = new Set(['to', 'not_to', 'to_not', 'should', 'should_not']);
const EQUALITY = /^(?:eq|eql|equal|be)$/;
const TRUTH: Record<string, 'true' | 'false'> = { be_truthy: 'true', be_falsey: 'false', be_falsy: 'false' };
const ORDERS = ['==', '<', '<=', '>', '>='] as const;

const wrapsSubjects = textHas(/\)\.must_/);

const mayAggregate = textHas(/aggregate_failures/);

function verbOf({ chain }: Call): Link | undefined {
  return chain.links.findLast(({ name }) => VERBS.has(name));
}

function matcherOf(call: Call): Code | undefined {
  return verbOf(call)?.args?.[0];
}

function matches(names: RegExp): (call: Call) => boolean {
  return (call) => {
    const matcher = matcherOf(call);
    return matcher?.kind === 'chain' && names.test(matcher.links[0]?.name ?? '');
  };
}

function isNegated(call: Call): boolean {
  return verbOf(call)?.name.includes('not') ?? false;
}

/** Something that wraps `expect`, and not a range's or a mail's `to`. */
function isExpectation(call: Call): boolean {
  if (EXPECTS.test(call.path)) return true;
  const starts = call.chain.links.some(({ name }) => /expect/.test(name));
  const { text } = call.scope.file;
  return (
    Boolean(matcherOf(call)) &&
    (starts || isNegated(call) || /\.to\s+\w/.test(text.slice(call.chain.start, call.chain.end)))
  );
}

function orderOf(operator: Code | string | undefined): (typeof ORDERS)[number] | undefined {
  const written = typeof operator === 'object' && operator.kind === 'literal' ? operator.value : operator;
  return ORDERS.find((order) => order === written);
}

/** What stands before the link: the `x` of `x.should` or `x.must_equal`, or of `expect(x)` or `_(x)`. */
function subjectBefore({ chain }: Call, link: Link | undefined): Code | undefined {
  const links = link ? chain.links.slice(0, chain.links.indexOf(link)) : [];
  const [first] = links;
  if (!first) return chain.head;
  if (links.length === 1 && !chain.head && /^(?:expect|_|value)$/.test(first.name)) {
    return first.args?.[0]?.kind === 'routine' ? undefined : first.args?.[0];
  }
  return first.name.endsWith('_expected')
    ? undefined
    : chainAt(chain.start, links.at(-1)?.end ?? chain.end, chain.head, links);
}

function rspecClaim(call: Call): Claim | undefined {
  const verb = verbOf(call);
  const actual = subjectBefore(call, verb);
  const matcher = matcherOf(call);
  const negated = isNegated(call);
  const last = call.chain.links.at(-1);
  if (!matcher) return last?.name === '==' ? claim(negated ? '!=' : '==', actual, last.args?.[0]) : undefined;
  if (matcher.kind === 'operation') {
    const order = orderOf(matcher.operator);
    return order && !negated ? claim(order, actual, matcher.operands[1]) : undefined;
  }
  const only = matcher.kind === 'chain' && matcher.links.length === 1 ? matcher.links[0] : undefined;
  if (!only) return undefined;
  if (EQUALITY.test(only.name)) return claim(negated ? '!=' : '==', actual, only.args?.[0]);
  if (only.name === 'be_nil') {
    return negated ? claim('not-null', actual) : claim('==', actual, { ...matcher, kind: 'literal', value: null });
  }
  const truth = Object.hasOwn(TRUTH, only.name) ? TRUTH[only.name] : undefined;
  return truth && claim((truth === 'true') === negated ? 'false' : 'true', actual);
}

function specClaim(call: Call): Claim | undefined {
  const last = call.chain.links.at(-1);
  const actual = subjectBefore(call, last);
  if (last?.name === 'wont_be_nil') return claim('not-null', actual);
  if (last?.name === 'must_equal') return claim('==', actual, argument(call, 0));
  if (last?.name === 'wont_equal') return claim('!=', actual, argument(call, 0));
  const order = last?.name === 'must_be' ? orderOf(argument(call, 0)) : undefined;
  return order && claim(order, actual, argument(call, 1));
}

function operatorClaim(call: Call): Claim | undefined {
  const order = orderOf(argument(call, 1));
  return order && claim(order, argument(call, 0), argument(call, 2));
}

function hasBlockFirst({ chain }: Call): boolean {
  return chain.head?.kind === 'routine' || callbackOf(chain.links[0]) !== undefined;
}

function expectsRaise(call: Call): boolean {
  return !isNegated(call) && hasBlockFirst(call) && matches(/^(?:raise_error|raise_exception|throw_symbol)$/)(call);
}

/** Under `aggregate_failures` a failure is recorded, and not raised. */
function isAggregated({ scope }: Call): boolean {
  if (!mayAggregate(scope.file)) return false;
  const asks = (given: Code): boolean =>
    given.kind !== 'routine' &&
    /^(?::aggregate_failures|aggregate_failures: true)$/.test(scope.file.text.slice(given.start, given.end));
  return scopesAround(scope).some((around) => {
    const enclosingCall = enclosingCallOf(around);
    return enclosingCall?.name === 'aggregate_failures' || enclosingCall?.args?.some(asks);
  });
}

function rspecTerms(match: RegExp, applies: (call: Call) => boolean): Term[] {
  const where =
    (test: (call: Call) => boolean) =>
    (call: Call): boolean =>
      test(call) && applies(call);
  return [
    { is: 'check', style: 'expectation', match, when: where(matches(/^receive(?:_messages|_message_chain)?$/)) },
    {
      is: 'check',
      style: 'verification',
      match,
      when: where(matches(/^have_(?:received|been_made|been_requested|requested)$/)),
    },
    { is: 'check', style: 'raises', match, when: where(expectsRaise) },
    { is: 'check', style: 'assertion', match, when: where(isAggregated), claim: rspecClaim, caughtBy: null },
    { is: 'check', style: 'assertion', match, when: applies, claim: rspecClaim },
  ];
}

function startsExpectation({ chain }: Call): boolean {
  return chain.links.length === 1 && !chain.head;
}

function hasNoMatcher(call: Call): boolean {
  return verbOf(call) === call.chain.links.at(-1) && verbOf(call)?.args?.length === 0;
}

/** `send(name)` may reach any method, and `send("#{model}_path")` reaches no check. */
function mayNameACheck(call: Call): boolean {
  const given = argument(call, 0);
  if (!given || given.kind === 'routine') return false;
  const parts = given.kind === 'operation' ? given.operands : [given];
  const written = parts.flatMap((part) => (part.kind === 'literal' ? [part.value] : [])).join('');
  return written === '' || /assert|refute|expect|should|must|test|check|verify/.test(written);
}

const ASSERT = String.raw`(?:assert|refute)(?:_\w+[?!]?)?`;

const ASSERTIONS: (Term & CheckMeaning)[] = [
  { is: 'check', style: 'failure', match: own('flunk') },
  { is: 'check', style: 'assertion', match: own('assert|assert_true'), claim: claimOf('true') },
  { is: 'check', style: 'assertion', match: own('refute|assert_not|assert_false'), claim: claimOf('false') },
  { is: 'check', style: 'assertion', match: own('assert_equal|assert_same'), claim: claimOf('==', 1, 0) },
  { is: 'check', style: 'assertion', match: own('refute_equal|assert_not_equal'), claim: claimOf('!=', 1, 0) },
  { is: 'check', style: 'assertion', match: own('refute_nil|assert_not_nil'), claim: claimOf('not-null') },
  { is: 'check', style: 'assertion', match: own('assert_operator'), claim: operatorClaim },
  { is: 'check', style: 'assertion', match: own(ASSERT) },
];

const inTestUnit = textHas(/<\s*Test::Unit::TestCase\b/);

export const checkTerms: Term[] = [
  { is: 'runs', how: 'aside', match: called('allow|allow_any_instance_of', VERB) },
  { is: 'unfinished-check', form: 'no-matcher', match: own(EXPECT, `${VERB}$`), when: hasNoMatcher },
  ...rspecTerms(EXPECTATION, isExpectation),
  ...rspecTerms(SHOULD, () => true),
  { is: 'check', style: 'raises', match: own(String.raw`assert_(?:raises?(?:_\w+)?|throws?)`) },
  { is: 'check', style: 'raises', match: sent('must_raise|must_throw'), when: hasBlockFirst },
  { is: 'check', style: 'assertion', match: called(String.raw`(?<=\.|^)(?:must|wont)_\w+[?!]?`), claim: specClaim },
  { is: 'check', style: 'assertion', match: sent('must|wont') },
  {
    is: 'todo',
    match: own('flunk'),
    when: (call) =>
      call.scope.steps.length === 1 && call.scope.steps[0] === call.chain && UNWRITTEN.test(reasonOf(call) ?? ''),
  },
  // Unlike Minitest's, the failure of test-unit is a StandardError.
  ...ASSERTIONS.map((term): Term => ({
    ...term,
    when: ({ scope }) => inTestUnit(scope.file),
    caughtBy: /^(?:|Exception|StandardError|AssertionFailedError)$/,
  })),
  ...ASSERTIONS,
  {
    is: 'check',
    style: 'assertion',
    match: sent('assert|refute|(?:assert|refute)_(?:equal|match|nil|includes|empty)'),
  },
  // RuboCop's and Airborne's.
  {
    is: 'check',
    style: 'assertion',
    match: own(String.raw`expect_(?:offense|correction|no_(?:offenses|corrections)|json\w*|status|header\w*)`),
  },
  // Devise's, which is only named like a check.
  { is: 'inert', match: sent('confirm!?', '$'), when: (call) => !argument(call, 0) },
  { is: 'check', style: 'assertion', match: /^Approvals\.verify\(\)/ },
  { is: 'check', style: 'assertion', match: /^Factory(?:Bot|Girl)\.lint\(\)/ },
  { is: 'check', style: 'assertion', match: /^@match\(\)/, native: true, caughtBy: null },
  { is: 'unfinished-check', form: 'no-matcher', match: own(EXPECT, '$'), when: startsExpectation },
  // These are `Object`'s own methods, called on the wrapper.
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: own(EXPECT, String.raw`\.(?:eql|equal|nil|is_a|kind_of|instance_of|present|blank)\?\(\)$`),
  },
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: own('_', '$'),
    frameworks: ['minitest'],
    when: ({ scope }) => wrapsSubjects(scope.file),
  },
  {
    is: 'possible-check',
    why: 'it runs code that is chosen elsewhere',
    match: own('send|__send__|public_send|eval|instance_eval|instance_exec', '$'),
    when: mayNameACheck,
  },
  { is: 'possible-check', why: 'it marks the test as passed on purpose', match: own('pass', '$') },
];
