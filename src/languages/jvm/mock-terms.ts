/** Mockito, EasyMock, jMock, JMockit, and doubles of HTTP servers. */
import type { Term } from '../contract/vocabulary.js';
import { staticCall, uses } from './patterns.js';

const MOCKITO = String.raw`\w*Mockito|mockito\.kotlin|mockitokotlin2`;
const usesMockito = uses(/^org\.mockito\b/);
const usesOthers = uses(/easymock|wiremock|mockk/);

export const mockTerms: Term[] = [
  // Mockito's `verify(mock)` checks nothing until a method is called on it. The other libraries' is complete.
  {
    match: /^(?:org\.mockito\.)?(?:BDD)?Mockito\.verify\(\)$|(?:^|\.)inOrder\(\)\.verify\(\)$/,
    when: ({ links }) =>
      links.every(({ args }) => !args?.some(({ kind }) => kind === 'routine')) &&
      !links.some(({ name }) => /static/i.test(name)),
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: /^verify\(\)$/,
    when: (call) => usesMockito(call) && !usesOthers(call) && call.links.at(-1)?.args?.at(-1)?.kind !== 'routine',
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
