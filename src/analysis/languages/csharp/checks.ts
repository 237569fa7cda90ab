/** The assertion, mock, snapshot, property and UI libraries. */
import type { Code } from '../../../model/code.js';
import { callbackOf, contains } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import type { CheckMeaning, Term } from '../contract/vocabulary.js';
import { assertClaim, fluentClaim, passClaim } from './claims.js';
import { runnerOf } from './runner.js';

/** A type with or without its namespace. A project may extend `Assert` with a class of the same name. */
const ASSERT = String.raw`^~?(?:\w+\.)*(?:Classic|Collection|String|File|Directory)?Assert\.`;
const SHOULDLY = String.raw`Should(?:Not)?(?:Be\w*|Contain\w*|Throw\w*|Have\w+|Match\w*|(?:Start|End)With|AllBe|Satisfy\w*|CompleteIn|Equal\w*)`;
/** What FluentAssertions lets follow an asynchronous assertion, which then still has to be awaited. */
const REFINEMENTS = String.raw`(?:\.(?:With\w+|Where)\(\))*$`;

/** A leading `.*` makes the match end at the last such call, which is in the chain's own links. */
function check(source: string, more: Partial<CheckMeaning & Pick<Term, 'when'>> = {}): Term {
  return { is: 'check', style: 'assertion', match: new RegExp(source), ...more };
}

function isNUnit(call: Call): boolean {
  return runnerOf(call.scope.file) === 'nunit';
}

/** The chain's first function, if it has one, is the code that should throw, and not one that inspects the error. */
function runsTheAction({ chain }: Call): boolean {
  const taker = chain.links.find((link) => callbackOf(link));
  return !taker || /Throw|Catch|Invoking|Awaiting|Enumerating|That\w*Code/.test(taker.name);
}

/** A mock that cannot be traced to its `new`, as with `Mock.Get(x)`, is strict if its file makes strict ones. */
function isStrictMock({ links, scope }: Call): boolean {
  const made = links.find(({ constructs }) => constructs);
  if (!made) return scope.file.text.includes('MockBehavior.Strict');
  const isStrict = (part: Code): boolean => part.kind === 'chain' && part.links.at(-1)?.name === 'Strict';
  return made.args?.some((given) => contains(given, isStrict)) ?? false;
}

function isAnArgument({ chain, scope }: Call): boolean {
  const takesIt = (part: Code): boolean =>
    part.kind === 'chain' && part.links.some(({ args }) => args?.includes(chain));
  return scope.steps.some((step) => contains(step, takesIt));
}

const raises = { style: 'raises', when: runsTheAction } as const;
/** NUnit records a failure before it throws, and its `ThrowsAsync` blocks. */
const recorded = { caughtBy: null, when: isNUnit };

const runners: Term[] = [
  { is: 'inert', match: new RegExp(String.raw`${ASSERT}(?:EnterMultipleScope|Warn)\(\)$`) },
  { is: 'runs', how: 'inline', match: new RegExp(String.raw`${ASSERT}Multiple\(\)$`) },
  {
    is: 'unfinished-check',
    form: 'invented',
    match: new RegExp(String.raw`${ASSERT}ReferenceEquals\(\)$`),
    when: (call) => runnerOf(call.scope.file) === 'mstest',
  },
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: new RegExp(String.raw`${ASSERT}That\(\)$`),
    when: (call) => runnerOf(call.scope.file) === 'tunit',
  },
  check(String.raw`${ASSERT}Pass\(\)$`, { claim: passClaim, caughtBy: null }),
  check(String.raw`${ASSERT}Fail\(\)$`, { style: 'failure', ...recorded }),
  check(String.raw`${ASSERT}Fail\(\)$`, { style: 'failure' }),
  check(String.raw`${ASSERT}That\(\)(?:\.\w+(?:\(\))?)+$`, { async: true, claim: fluentClaim }),
  check(String.raw`${ASSERT}(?:That|Multiple)Async\(\)$`, { async: true, ...recorded }),
  check(String.raw`${ASSERT}(?:Throws|Catch)\w*\(\)`, {
    style: 'raises',
    caughtBy: null,
    when: (call) => isNUnit(call) && runsTheAction(call),
  }),
  check(String.raw`${ASSERT}That\(\)$`, { claim: assertClaim, caughtBy: null }),
  check(String.raw`${ASSERT}\w+\(\)`, { claim: assertClaim, ...recorded }),
  check(String.raw`${ASSERT}Throws\w*Async\(\)$`, { ...raises, async: true }),
  check(String.raw`${ASSERT}Throws\w*\(\)`, raises),
  check(String.raw`${ASSERT}(?:All|Collection|Raises\w*|PropertyChanged|Multiple)Async\(\)$`, { async: true }),
  check(String.raw`${ASSERT}(?:That\.|Instance\.)?\w+\(\)`, { claim: assertClaim }),
  check(String.raw`^(?:System\.Diagnostics\.)?(?:Debug|Trace)\.(?:Assert|Fail)\(\)$`, { native: true, caughtBy: null }),
];

const fluent: Term[] = [
  check(String.raw`^.*\.Should\(\)\.Throw\w*Async\(\)${REFINEMENTS}`, { ...raises, async: true }),
  check(String.raw`^.*\.Should\(\)\.(?:Not)?(?:Throw|Complete)\w*Async\(\)${REFINEMENTS}`, { async: true }),
  check(String.raw`^.*\.Should\(\)\.Throw\w*\(\)`, raises),
  check(String.raw`^.*\.Should\.?ThrowAsync\(\)$|^~?Should\.ThrowAsync\(\)$`, { ...raises, async: true }),
  check(String.raw`(?:^~?|\.)Should\.?NotThrowAsync\(\)$`, { async: true }),
  check(String.raw`^(?:~|.*\.)?Should\.?Throw\w*\(\)`, raises),
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: /\.Should\(\)$/,
    when: ({ links }) => links.at(-1)?.args?.length === 0,
  },
  { is: 'unfinished-check', form: 'invented', match: /\.Should\(\)\.Equals\(\)$/ },
  check(String.raw`^.*\.Should\(\)(?:\.\w+)+\(\)(?:.*\(\))?`, { claim: fluentClaim }),
  check(String.raw`^.*\.${SHOULDLY}\(\)`, { claim: fluentClaim }),
  check(String.raw`^~?(?:Shouldly\.)?Should\.\w+\(\)`),
  check(String.raw`(?:^|\.)(?:Execute\.Assertion|AssertionChain)\b.*\.FailWith\(\)`),
  { is: 'unfinished-check', form: 'no-matcher', match: /^(?:NFluent\.)?Check\.That\w*\(\)$/ },
  check(String.raw`^(?:NFluent\.)?Check\.That\w*Code\(\)\.Throws\w*\(\)`, raises),
  check(String.raw`^~?(?:NFluent\.)?Check\.(?:WithCustomMessage\(\)\.)?That\w*\(\)\..*\(\)`, { claim: fluentClaim }),
];

const verification = { style: 'verification' } as const;
const RECEIVED = String.raw`\.(?:Received|DidNotReceive)(?:WithAnyArgs)?\(\)`;

const doubles: Term[] = [
  check(String.raw`\.Verify(?:All|NoOtherCalls|Get|Set|Add|Remove|NoOutstanding\w+)\(\)$`, verification),
  check(
    String.raw`^(?:.*\.)?(?:Get|Auto)?Mock(?:er|Repository)?\b.*\.Verify\(\)$|\.Protected\(\).*\.Verify\(\)$`,
    verification,
  ),
  check(String.raw`\.Verify\(\)$`, {
    ...verification,
    when: ({ chain }) => chain.links.at(-1)?.args?.[0]?.kind === 'routine',
  }),
  check(String.raw`\.Setup\w*\(\)(?:\.\w+\(\))*$`, { style: 'expectation', when: isStrictMock }),
  // Whoever is given `sub.Received()` makes the call that is verified.
  check(`${RECEIVED}$`, { ...verification, when: isAnArgument }),
  { is: 'unfinished-check', form: 'no-matcher', match: new RegExp(`^(?:NSubstitute\\.)?Substitute\\..*${RECEIVED}$`) },
  check(String.raw`^.*${RECEIVED}(?:\.[\w[\]]+|\(\))|^~?Received\.InOrder\(\)$`, verification),
  { is: 'unfinished-check', form: 'no-matcher', match: /^A\.CallTo\(\)$/ },
  check(
    String.raw`^.*\.(?:Must(?:Not)?HaveHappened\w*|AssertWas(?:Not)?Called|VerifyAllExpectations)\(\)`,
    verification,
  ),
  { is: 'runs', how: 'aside', match: /\.(?:Callback|Returns\w*|Do|AndDoes|Invokes)\(\)$/ },
];

const others: Term[] = [
  // A predicate such as `shouldRetry` only answers a question.
  {
    is: 'inert',
    match: /^(?:Func|Predicate)(?:\.Invoke)?\(\)$/,
    when: ({ chain }) => chain.links[0]?.name.startsWith('should') ?? false,
  },
  check(
    String.raw`^(?:Verify\w+\.)?Verifier\.(?:Verify|Throws)\w*\(\)(?:\.(?:Use|Scrub|Ignore|Dont|Add|Unique)\w*\(\))*$`,
    { async: true },
  ),
  check(String.raw`^(?:(?:this|Verifier)\.)?Verify(?:Json|Xml|File|Directory|Tuple)?\(\)`),
  check(
    String.raw`(?:^|\.)(?:\w*Approvals\.(?:Verify|Assert)\w*|Snapshot\.Match|MatchSnapshot\w*|MatchInlineSnapshots?)\(\)`,
  ),
  check(
    String.raw`(?:\.(?:Quick|Verbose)CheckThrowOnFailure|^(?:FsCheck\.)?Check\.(?:(?:Quick|Verbose)ThrowOnFailure|One)|^Prop\..*\.Check|^Gen\..*\.Sample\w*)\(\)$`,
  ),
  check(
    String.raw`\.(?:MarkupMatches|Verify(?:Not)?Invoke|VerifyFocusAsyncInvoke|AssertConfigurationIsValid|AssertEqual)\(\)`,
  ),
  check(String.raw`\.Verify(?:Analyzer|CodeFix|Refactoring)Async\(\)$`, { async: true }),
  check(String.raw`^(?!~)(?:.*\.)?Expect(?:No)?(?:Msg|Terminated)\w*\(\)`),
  check(String.raw`(?:^|\.)Expect\(\)\.(?:Not\.)?To\w+Async\(\)$`, { async: true, polls: true }),
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: /^(?:this\.|(?:Microsoft\.Playwright\.)?Assertions\.)?Expect\(\)(?:\.Not)?$/,
    when: ({ scope, links }) => /Playwright|PageTest/.test(scope.file.text) && links.at(-1)?.args?.length !== 2,
  },
  check(
    String.raw`^.*\.(?:EnsureSuccessStatusCode|WaitFor(?:Assertion|State|Elements?)(?:Async)?|WaitFor(?:Selector|URL|Function|Response|Request)?Async|FindElement|FindComponent)\(\)`,
    { style: 'query' },
  ),
  check(
    String.raw`(?:^|\.)(?:(?:Render(?:Component)?\(\)|IRendered\w+)\.Find|(?:WebDriver|Default)Wait(?:\(\))?\.Until)\(\)`,
    { style: 'query' },
  ),
  // Roslyn's analyzer tests compare diagnostics and fixed code when they are run.
  check(String.raw`(?:Test(?:\(\))?|^this)\.RunAsync\(\)$`, {
    async: true,
    when: ({ scope }) => /\bTest(?:Code|State)\b/.test(scope.file.text),
  }),
  {
    is: 'possible-check',
    why: 'it runs a test that a library defines',
    match: /(?:Test(?:\(\))?|^this)\.RunAsync\(\)$|\.(?:BDDfy|RunScenario\w*|Scenario)\(\)$/,
  },
];

export const checkTerms: readonly Term[] = [...runners, ...fluent, ...doubles, ...others];
