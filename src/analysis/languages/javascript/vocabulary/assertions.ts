/** Assertion functions, runners' own assertions, mock verification, properties and type-level checks. */
import type { Call } from '../../contract/names.js';
import { argument, claimOf, lastCall } from '../../contract/terms.js';
import type { Claim, Term } from '../../contract/vocabulary.js';
import { inJasmine } from './expect.js';

const ASSERT = String.raw`^(?:(?:node:)?assert(?:[./]strict)?|power-assert|uvu/assert|(?:jsr:)?@std/assert|~?(?:(?:chai|vitest)\.)?(?:expect\.)?assert|(?:node:test\.TestContext|~\w+)\.assert)`;
/** These record a failure, so no handler can hide it. */
const RECORDER = String.raw`^(?:ava\.ExecutionContext|tape?(?:\.Test)?|(?:qunit|QUnit)\.[aA]ssert)`;

const CONTEXT_ASSERTIONS =
  'is|not|ok|notOk|true|false|truthy|falsy|pass|fail|plan|like|regex|notRegex|snapshot|error|ifError|same|notSame|strictSame|' +
  'has|hasStrict|match|matchSnapshot|type|rejects|resolves|doesNotThrow|(?:notT|t)hrows(?:Async)?|\\w*[eE]quals?';

function isPlanned({ scope }: Call): boolean {
  return scope.steps.some((step) => step.kind === 'chain' && step.links[1]?.name === 'plan');
}

/** An interceptor that is given headers, a query or a body. */
function demandsMoreThanAPath({ links }: Call): boolean {
  return links.some(
    ({ name, args = [] }) =>
      /^(?:matchHeader|basicAuth)$/.test(name) ||
      (name === 'query' && args[0]?.kind !== 'literal') ||
      (/^(?:nock|get|post|put|patch|delete)$/.test(name) && args.length > 1),
  );
}

const RELATIONS: [string, Claim['relation']][] = [
  ['ok|true|truthy|isTrue|isOk|assert', 'true'],
  ['notOk|false|falsy|isFalse|isNotOk', 'false'],
  ['is|equal|same|strictEqual|deepEqual|deepStrictEqual|assertEquals', '=='],
  ['not|notEqual|notStrictEqual|notDeepEqual|notDeepStrictEqual', '!='],
  ['isAtLeast', '>='],
];

function assertionsOf(owner: string, caughtBy?: null): Term[] {
  const method = (names: string): RegExp => new RegExp(String.raw`${owner}\.(?:${names})\(\)`);
  return [
    { match: method('fail|unreachable'), is: 'check', style: 'failure', caughtBy },
    { match: method('throws|Throw|assertThrows'), is: 'check', style: 'raises', caughtBy },
    ...RELATIONS.map(([names, relation]): Term => ({
      match: method(names),
      is: 'check',
      style: 'assertion',
      caughtBy,
      claim: claimOf(relation),
    })),
    { match: method(String.raw`[\w.]+`), is: 'check', style: 'assertion', caughtBy },
  ];
}

function hasFailureArgument(call: Call): boolean {
  const given = argument(call, 0);
  return given !== undefined && !(given.kind === 'literal' && !given.value);
}

function namesAssertionType(call: Call): boolean {
  return (
    lastCall(call)?.args?.some((name) =>
      /^(?:Expect|Assert|Is[A-Z]|Equal|Test|Check)/i.test(String(call.evaluate(name))),
    ) ?? false
  );
}

export const ASSERTION_TERMS: Term[] = [
  {
    match: new RegExp(String.raw`${ASSERT}\(\)`),
    is: 'check',
    style: 'assertion',
    native: true,
    claim: claimOf('true'),
  },
  {
    match: new RegExp(
      String.raw`${ASSERT}\.(?:rejects|doesNotReject|isRejected|isFulfilled|becomes|doesNotBecome|assertRejects|eventually\.\w+)\(\)`,
    ),
    is: 'check',
    style: 'assertion',
    async: true,
  },
  // A plan counts a fail marker that runs, whoever catches it.
  {
    match: /^node:test\.TestContext\.assert\.fail\(\)/,
    when: isPlanned,
    is: 'check',
    style: 'failure',
    caughtBy: null,
  },
  ...assertionsOf(ASSERT),
  {
    match: /^ava\.ExecutionContext\.(?:throwsAsync|notThrowsAsync)\(\)/,
    is: 'check',
    style: 'assertion',
    async: true,
    caughtBy: null,
  },
  {
    match: new RegExp(String.raw`${RECORDER}\.(?:plan|expect)\(\)`),
    is: 'check',
    style: 'expectation',
    caughtBy: null,
  },
  { match: /^node:test\.TestContext\.plan\(\)/, is: 'check', style: 'expectation', caughtBy: null },
  {
    match: new RegExp(
      String.raw`${RECORDER}\.(?:log|comment|end|teardown|timeout|setTimeout|async|testdir|context\b.*)\(\)$`,
    ),
    is: 'inert',
  },
  ...assertionsOf(RECORDER, null),
  // The globals of QUnit 1.
  {
    match: /^(?:ok|notOk|(?:e|notE|(?:strict|deep|prop|not(?:Strict|Deep|Prop))E)qual|throws|raises)\(\)$/,
    is: 'check',
    style: 'assertion',
    caughtBy: null,
  },
  // The context, where a macro or a helper has passed it on.
  {
    match: new RegExp(String.raw`^~(?:t\d?|tt|st|childTest)\.(?:${CONTEXT_ASSERTIONS})\(\)`),
    is: 'check',
    style: 'assertion',
    caughtBy: null,
  },
  { match: /^fail\(\)/, when: inJasmine, is: 'check', style: 'failure', caughtBy: null },
  { match: /^fail\(\)|^@done\.fail\(\)/, is: 'check', style: 'failure' },
  { match: /^@done\(\)/, when: hasFailureArgument, is: 'check', style: 'failure', caughtBy: null },
  { match: /^@done\(\)/, is: 'inert' },
  // The `after` package wraps `done` in a countdown, which passes an error on.
  { match: /^after\(\)\.?\(\)$/, when: hasFailureArgument, is: 'check', style: 'failure', caughtBy: null },
  { match: /^after\(\)$/, when: (call) => typeof call.evaluate(argument(call, 0)) === 'number', is: 'inert' },

  { match: /(?:^|[.~])(?:sinon|sandbox|createSandbox\(\))\.assert\.\w+\(\)/, is: 'check', style: 'verification' },
  {
    match: /^(?:sinon|testdouble|td|ts-mockito|typemoq)\b.*\.verify(?:All|AndRestore)?\(\).*/,
    is: 'check',
    style: 'verification',
  },
  {
    match: /^~(?:.*\.)?\w*(?:[mM]ock|[sS]andbox|[hH]ttp)\w*\.verify(?:AndRestore)?\(\)$/,
    is: 'check',
    style: 'verification',
  },
  { match: /\.expects\(\).*/, is: 'check', style: 'expectation' },
  { match: /^nock\b.*\.done\(\)$|\.assertNoPendingInterceptors\(\)/, is: 'check', style: 'verification' },
  {
    match: /^nock\b.*\.reply\(\)/,
    when: demandsMoreThanAPath,
    is: 'possible-check',
    why: 'it refuses a request that does not match',
  },
  { match: /\.(?:expectOne|expectNone)\(\)/, is: 'check', style: 'verification' },
  { match: /(?:^|[.~])(?:expectObservable|expectSubscriptions)\(\)\.toBe\(\)/, is: 'check', style: 'assertion' },
  { match: /(?:^|[.~])mustCall(?:AtLeast)?\(\)|(?:^|[.~])mustNotCall\(\)/, is: 'check', style: 'expectation' },
  { match: /^(?:fast-check|jsverify|@fast-check\/\w+)(?:\.fc)?\.assert\w*\(\)/, is: 'check', style: 'assertion' },
  {
    match: /^(?:snap-shot-it|@percy\/\w+|axe-playwright\.checkA11y|unexpected|should|must)(?:\.percySnapshot)?\(\).*/,
    is: 'check',
    style: 'assertion',
  },
  { match: /RuleTester\(\)\.run\(\)|^redux-saga-test-plan\.\w+\(\).*/, is: 'check', style: 'assertion' },

  {
    match: /(?:^|[.~])expectTypeOf\(\)\..+|(?:^|[.~])(?:assertType|expectType)\(\)|^(?:tsd|ts-expect|tstyche)\.\w+\(\)/,
    is: 'check',
    style: 'type',
  },
  { match: /^@satisfies\(\)/, is: 'check', style: 'type' },
  { match: /^@type\(\)/, when: namesAssertionType, is: 'check', style: 'type' },
];
