/** The checks of Mocha, Minitest::Mock, RR, FlexMock, WebMock and RSpec's older syntax. */
import { textHas } from '../contract/file-text.js';
import { lastCall } from '../contract/terms.js';
import type { Call } from '../contract/names.js';
import type { Term } from '../contract/vocabulary.js';
import { called, own, sent } from './paths.js';

const COUNTED = String.raw`.*\.(?:never|once|twice|thrice|times|at_least(?:_once)?|at_most(?:_once)?)\(\)`;
const MINITEST_MOCK = String.raw`^Mini[tT]est::Mock\.new\(\).*`;

const RR_MOCK = /^~?RR\.(?:mock|dont_allow)\b/;
const VERIFIES_RR = /\bRR\.verify\b|\bmock_(?:with|framework)\W+rr\b|\bRR::Adapters\b/;

const verifiesRr = textHas(VERIFIES_RR);
const usesMinitestMock = textHas(/Mini[tT]est::Mock\b/);

/** `at_least(0)` allows any number of calls. */
function isRequired(call: Call): boolean {
  return !call.chain.links.some(({ name, args }) => name === 'at_least' && call.evaluate(args?.[0]) === 0);
}

/** Mocha's `mock(size: 1)` expects each method that it lists. */
function listsMethods({ chain }: Call): boolean {
  return chain.links[0]?.args?.some(({ kind }) => kind === 'labelled') ?? false;
}

/** `expect(:name, result, [arguments])`, or a block that judges them. */
function constrainsArguments(call: Call): boolean {
  const args = lastCall(call)?.args ?? [];
  return args[0]?.kind === 'literal' && args.length > 2;
}

function mayBeAMinitestMock(call: Call): boolean {
  return lastCall(call)?.args?.length === 0 && usesMinitestMock(call.scope.file);
}

/** Minitest's `stub(:name, value) { … }`. A lambda as the value does not run there and then. */
function stubsForABlock(call: Call): boolean {
  const args = lastCall(call)?.args ?? [];
  return args.length > 2 && args.findIndex(({ kind }) => kind === 'routine') === args.length - 1;
}

const expectation = { is: 'check', style: 'expectation' } as const;
const rrMock = { is: 'possible-check', why: 'the runner may verify RR mocks', match: RR_MOCK } as const;
const verification = { is: 'check', style: 'verification' } as const;

export const doubleTerms: Term[] = [
  { ...expectation, match: sent('should_receive|should_not_receive') },
  { ...expectation, match: called('expects'), when: isRequired },
  { ...expectation, match: sent('stubs', COUNTED), when: isRequired },
  { ...expectation, match: own('mock'), when: listsMethods },
  {
    ...expectation,
    match: own('mock|dont_allow', String.raw`\.(?!stubs|responds_like)\w`),
    when: ({ chain }) => chain.links.length > 1,
  },
  { ...expectation, match: RR_MOCK, when: ({ scope }) => verifiesRr(scope.file) },
  // RSpec has to be told to use RR.
  {
    ...rrMock,
    frameworks: ['rspec'],
    needs: {
      words: ['RR', 'rr'],
      pattern: VERIFIES_RR,
      lacking: 'no `RR.verify` or `mock_with :rr` verifies its RR mocks',
    },
  },
  rrMock,
  { ...verification, match: new RegExp(String.raw`${MINITEST_MOCK}\.verify\(\)`) },
  { ...verification, match: sent('verify', '$'), when: mayBeAMinitestMock },
  {
    ...verification,
    match: own(String.raw`assert_(?:mock|received|(?:not_)?(?:requested|called\w*))|refute_requested`),
  },
  {
    is: 'possible-check',
    why: 'the mock raises when it gets other arguments',
    match: sent('expect', '$'),
    frameworks: ['minitest'],
    when: constrainsArguments,
  },
  { is: 'runs', how: 'inline', match: sent('stub|stub_any_instance', '$'), when: stubsForABlock },
  { is: 'inert', match: new RegExp(String.raw`${MINITEST_MOCK}\.expect\(\)$`) },
  {
    is: 'possible-check',
    why: 'WebMock raises on a request that does not match',
    match: called('stub_request|stub_http_request', String.raw`.*\.with\(\)`),
  },
];
