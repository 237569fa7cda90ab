/** Mockito, EasyMock, jMock, JMockit, and doubles of HTTP servers. */
import type { Call } from '../contract/names.js';
import { lastCall } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { staticCall, uses } from './patterns.js';

const MOCKITO = String.raw`\w*Mockito|mockito\.kotlin|mockitokotlin2`;
const MODE = /^(?:times|never|only|atLeast\w*|atMost\w*|timeout|after|calls|description)$/;
const usesMockito = uses(/^org\.mockito\b/);
const OTHER_VERIFIERS = /easymock|wiremock|mockk|powermock/;

/** The author has told Error Prone that the misuse is the point. */
function isMisusedOnPurpose({ scope }: Call): boolean {
  const written = scope.owner?.annotations.map(({ start, end }) => scope.file.text.slice(start, end)) ?? [];
  return written.some((annotation) => annotation.includes('"MockitoUsage"'));
}

/** Mockito's `verify(mock)` checks nothing until a method is called on it. Other libraries' `verify` is complete. */
function awaitsAMethod(call: Call): boolean {
  const [mock, mode] = lastCall(call)?.args ?? [];
  const isMode = !mode || (mode.kind === 'chain' && mode.links.some(({ name, args }) => args && MODE.test(name)));
  if (mock?.kind !== 'chain' || !isMode || !usesMockito(call) || isMisusedOnPurpose(call)) return false;
  const isBare = call.chain.links.length === 1;
  return !isBare || !call.scope.file.imports.some(({ module }) => OTHER_VERIFIERS.test(module));
}

export const mockTerms: Term[] = [
  {
    match: /^(?:(?:org\.mockito\.)?(?:BDD)?Mockito\.)?verify\(\)$|(?:^|\.)(?:inOrder\(\)|InOrder)\.verify\(\)$/,
    when: awaitsAMethod,
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: staticCall(MOCKITO, 'then', String.raw`\(\)\.should\(\)$`),
    when: usesMockito,
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  { match: staticCall(MOCKITO, 'then', String.raw`\(\)\.should\w*\(\).*`), is: 'check', style: 'verification' },
  {
    match: staticCall(
      String.raw`${MOCKITO}|EasyMock\w*|PowerMock|WireMock`,
      String.raw`verify(?:All|No\w+|Zero\w+|Static|New|Private|Blocking|UnexpectedCalls)?`,
      String.raw`\(\).*`,
    ),
    is: 'check',
    style: 'verification',
  },
  {
    match:
      /(?:^|\.)(?:inOrder\(\)|InOrder|mockStatic\(\)|MockedStatic|create\w*Control\(\)|IMocksControl|EasyMockSupport(?:\(\))?)\.verify\w*\(\).*/,
    is: 'check',
    style: 'verification',
  },
  {
    match:
      /^(?!~).*(?:WireMock|MockServer|MockRestServiceServer|MockWebServiceServer|ClientAndServer|Hoverfly).*\.verify\w*\(\)$/,
    is: 'check',
    style: 'verification',
  },
  {
    match: /(?:^|\.)\w*Mockery(?:\(\))?\.assertIsSatisfied\(\)$|^(?:mockit\.)?(?:Full)?Verifications(?:InOrder)?\(\)$/,
    is: 'check',
    style: 'verification',
  },
  {
    match: /(?:^|\.)\w*Mockery(?:\(\))?\.checking\(\)$|^(?:mockit\.|org\.jmock\.)?(?:Strict)?Expectations\(\)$/,
    is: 'check',
    style: 'expectation',
  },
  { match: /MockRestServiceServer.*\.expect\(\).*/, is: 'check', style: 'expectation' },
  {
    match: staticCall(String.raw`EasyMock\w*|PowerMock`, 'replay(?:All)?'),
    is: 'possible-check',
    why: 'a replayed mock fails on a call that it does not expect',
  },
  { match: /(?:^|\.)(?:doAnswer|thenAnswer|willAnswer|andAnswer|andStubAnswer)\(\)$/, is: 'runs', how: 'aside' },
];
