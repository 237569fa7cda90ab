/** The assertions of XCTest, Swift Testing, Nimble and the libraries that are used with them. */
import { entry, positional } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, claim, claimOf, lastCall, reasonOf } from '../contract/terms.js';
import type { Claim, Term } from '../contract/vocabulary.js';

export function labelledWith(...labels: string[]): (call: Call) => boolean {
  return (call) => labels.some((label) => entry(lastCall(call)?.args, label));
}

/** A function or a method of the test case. A project's overload of it does the same job. */
export function testFunction(names: string): RegExp {
  return new RegExp(`^~?(?:this\\.|XCTest\\.|Testing\\.)?(?:${names})\\(\\)$`);
}

const XCT_RELATIONS: [string, Claim['relation']][] = [
  ['|True', 'true'],
  ['False', 'false'],
  ['NotNil', 'not-null'],
  ['Equal|Identical', '=='],
  ['NotEqual|NotIdentical', '!='],
  ['LessThan', '<'],
  ['LessThanOrEqual', '<='],
  ['GreaterThan', '>'],
  ['GreaterThanOrEqual', '>='],
];

const UNWRITTEN = /^\W*(?:todo|not (?:yet )?implemented|unimplemented)\b/i;

const ELEMENT_QUERY =
  /\b(?:XCUI\w+|buttons|staticTexts|textFields|secureTextFields|cells|otherElements|switches|links|menuItems)\b/;

function actsOnAnElement({ scope }: Call): boolean {
  return ELEMENT_QUERY.test(scope.file.text);
}

function isPlaceholder(call: Call): boolean {
  const { steps, owner } = call.scope;
  return Boolean(owner?.name) && steps.length === 1 && steps[0] === call.chain && UNWRITTEN.test(reasonOf(call) ?? '');
}

const xctest: Term[] = [
  { match: testFunction('XCTFail|Issue\\.record'), is: 'todo', when: isPlaceholder },
  ...XCT_RELATIONS.map(([names, relation]): Term => {
    return { match: testFunction(`XCTAssert(?:${names})`), is: 'check', style: 'assertion', claim: claimOf(relation) };
  }),
  { match: testFunction('XCTAssert\\w+'), is: 'check', style: 'assertion' },
  { match: /^~?(?:XCTest\.)?XCTUnwrap\(\)/, is: 'check', style: 'query' },
  {
    match: testFunction('XCTFail|record|recordFailure'),
    is: 'check',
    style: 'failure',
    when: (call) => !call.path.endsWith('~record()'),
  },
  { match: /^~?(?:XCTest\.)?XCTSkip(?:\.init)?\(\)$/, is: 'skip' },
  {
    match: testFunction('XCTSkipIf'),
    is: 'skip',
    when: (call) => call.evaluate(argument(call, 0)) === true && argument(call, 0)?.kind === 'literal',
  },
  {
    match: testFunction('XCTSkipUnless'),
    is: 'skip',
    when: (call) => call.evaluate(argument(call, 0)) === false && argument(call, 0)?.kind === 'literal',
  },
  { match: testFunction('XCTSkipIf|XCTSkipUnless'), is: 'conditional-skip' },
  { match: testFunction('XCTExpectFailure|withKnownIssue|withExpectedIssue'), is: 'expected-failure' },
  { match: /(?:^~?|\.)waitForExpectations\(\)$/, is: 'check', style: 'query' },
  {
    match: /^(?!~?XCTWaiter)(?:.*\.|~)?(?:wait|fulfillment)\(\)$/,
    is: 'check',
    style: 'query',
    when: (call) => labelledWith('for', 'of')(call) && call.evaluate(argument(call, 0)) === undefined,
  },
  { match: /\.performAccessibilityAudit\(\)$/, is: 'check', style: 'assertion' },
  {
    match: /\.(?:tap|doubleTap|click|doubleClick|press|typeText|swipe(?:Up|Down|Left|Right))\(\)$/,
    is: 'possible-check',
    why: 'an action on an element fails where the element is missing',
    when: actsOnAnElement,
  },
  // These give an answer, and fail nothing.
  { match: /\.waitFor(?:Non)?Existence\(\)$/, is: 'inert' },
  {
    match: testFunction('measure|measureMetrics|measureBlock'),
    is: 'possible-check',
    why: 'it compares timings with a baseline',
  },
];

function expectsAnError({ links }: Call): boolean {
  const thrown = entry(links[0]?.args, 'throws')?.value;
  return thrown !== undefined && !(thrown.kind === 'chain' && thrown.links.some(({ name }) => name === 'Never'));
}

/** `Bool(true)` is how the compiler's warning about a constant is silenced. */
function expectClaim(call: Call): Claim | undefined {
  const given = argument(call, 0);
  const only = given?.kind === 'chain' && !given.head && given.links.length === 1 ? given.links[0] : undefined;
  const inner = only?.name === 'Bool' ? only.args?.[0] : undefined;
  return claim('true', inner?.kind === 'literal' && inner.value === true ? inner : given);
}

const swiftTesting: Term[] = [
  { match: /^#(?:expect|require)\(\)/, is: 'check', style: 'raises', when: expectsAnError },
  {
    match: /^#(?:expect|require)\(\)/,
    is: 'check',
    style: 'assertion',
    when: labelledWith('throws', 'exitsWith', 'processExitsWith'),
  },
  { match: /^#(?:expect|require)\(\)$/, is: 'check', style: 'assertion', claim: expectClaim },
  { match: /^#require\(\)/, is: 'check', style: 'query' },
  { match: /^~?(?:Testing\.)?Issue\.record\(\)$/, is: 'check', style: 'failure' },
  { match: testFunction('confirmation'), is: 'check', style: 'query' },
  { match: /^~?(?:Testing\.)?Test\.cancel\(\)$/, is: 'skip' },
];

const EXPECT = String.raw`^~?(?:Nimble\.)?(?:expect|require|unwrap|pollUnwrap)[as]?\(\)`;
const NIMBLE_MATCHERS: Record<string, Claim['relation']> = {
  equal: '==',
  beIdenticalTo: '==',
  be: '==',
  beTrue: 'true',
  beTruthy: 'true',
  beFalse: 'false',
  beFalsy: 'false',
  beGreaterThan: '>',
  beGreaterThanOrEqualTo: '>=',
  beLessThan: '<',
  beLessThanOrEqualTo: '<=',
};

function nimbleClaim(call: Call): Claim | undefined {
  const [actual] = positional(call.links.at(-2));
  const given = argument(call, 0);
  const verb = lastCall(call)?.name.replace(/(?<=[=!]=)=/, '');
  if (actual?.kind === 'routine') return undefined;
  if (verb !== 'to') return claim(verb as Claim['relation'], actual, given);
  const matcher = given?.kind === 'chain' && given.links.length === 1 ? given.links[0] : undefined;
  const relation = matcher && Object.hasOwn(NIMBLE_MATCHERS, matcher.name) ? NIMBLE_MATCHERS[matcher.name] : undefined;
  return relation && claim(relation, actual, positional(matcher)[0]);
}

function importing(...modules: string[]): (call: Call) => boolean {
  return ({ scope }) => scope.file.imports.some(({ module }) => modules.includes(module));
}

const nimble: Term[] = [
  {
    match: new RegExp(String.raw`${EXPECT}\.(?:to|[=!]==?|[<>]=?)\(\)$`),
    is: 'check',
    style: 'assertion',
    claim: nimbleClaim,
  },
  {
    match: new RegExp(String.raw`${EXPECT}\.(?:to|notTo|alwaysTo|neverTo|≈|verify).*\(\)$`),
    is: 'check',
    style: 'assertion',
  },
  {
    match: /^(?:Nimble\.)?expect[as]?\(\)(?:\.to\w*)?$/,
    is: 'unfinished-check',
    form: 'no-matcher',
    when: importing('Nimble', 'Quick'),
  },
  { match: /^(?:Nimble\.)?(?:waitUntil|(?:unwrap|pollUnwrap)[as]?)\(\)/, is: 'check', style: 'query' },
  { match: /^(?:Nimble\.)?fail\(\)$/, is: 'check', style: 'failure' },
];

function isTestStore({ scope }: Call): boolean {
  return /\bTestStore(?:Of)?\b/.test(scope.file.text);
}

const libraries: Term[] = [
  {
    match:
      /^(?:SnapshotTesting\.|this\.)?(?:_?assert(?:Inline)?Snapshots?|assertMacro(?:Expansion)?|expect(?:No)?Difference|FBSnapshotVerify\w+)\(\)$/,
    is: 'check',
    style: 'assertion',
  },
  // A test store fails the test where the state or the actions differ from what is stated.
  { match: /^~?TestStore\w*\(\)\.(?:send|receive|finish|assert)\(\)/, is: 'check', style: 'assertion' },
  {
    match: /[sS]tore\w*(?:\(\))?\.(?:send|receive|finish|assert)\(\)/,
    is: 'check',
    style: 'assertion',
    when: isTestStore,
  },
  {
    match: /^(?:Cuckoo\.|Mockingbird\.)?(?:[vV]erify|verifyNoMoreInteractions)\(\)/,
    is: 'check',
    style: 'verification',
  },
  { match: /\.find\(\)|\.inspect\(\)\.\w+\(\)/, is: 'check', style: 'query', when: importing('ViewInspector') },
  { match: /^property\(\)|^(?:forAll|propertyCheck)\(\)/, is: 'check', style: 'assertion' },
  { match: /^(?:reportIssue|XCTestDynamicOverlay\.XCTFail)\(\)$/, is: 'check', style: 'failure' },
  { match: /^(?:this\.)?tester(?:\(\))?\.waitFor\w+\(\)|^EarlGrey\..*\.assert\(\)/, is: 'check', style: 'query' },
];

const native: Term[] = [
  {
    match: /^(?:Swift\.)?(?:fatalError|preconditionFailure)\(\)$/,
    is: 'todo',
    when: (call) => UNWRITTEN.test(reasonOf(call) ?? ''),
  },
  {
    match: /(?:[nN]ot(?:Yet)?Implemented|[uU]nimplemented)(?:Error)?(?:\(\))?$/,
    is: 'todo',
    when: ({ chain, scope }) => scope.file.text.endsWith('throw ', chain.start),
  },
  {
    match: /^(?:Swift\.)?(?:assert|precondition)\(\)$/,
    is: 'check',
    style: 'assertion',
    native: true,
    claim: claimOf('true'),
  },
  {
    match: /^(?:Swift\.)?(?:fatalError|assertionFailure|preconditionFailure)\(\)$/,
    is: 'check',
    style: 'failure',
    native: true,
  },
];

export const checkTerms: Term[] = [...xctest, ...swiftTesting, ...nimble, ...libraries, ...native];
