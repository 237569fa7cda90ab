/** Assertion, mock, snapshot and property libraries. */
import { callbackOf } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { claimOf, durationAt } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { gomegaClaim, testifyClaim } from './claims.js';

/** A package's name before a member, which a dot import leaves out. */
const GINKGO = String.raw`^(?:github\.com/onsi/ginkgo[\w/]*\.)?`;
const GOMEGA_START = String.raw`(?:^|\.)(?:Ω|(?:Expect|Eventually|Consistently)(?:WithOffset)?)\(\)(?:\.(?:With\w+|ProbeEvery|MustPassRepeatedly|Error)\(\))*`;
const GOMEGA_VERB = String.raw`\.(?:To|ToNot|NotTo|Should|ShouldNot)`;
/** `assert.Equal`, `assert.New(t).Equal`, and a suite's `s.Equal` and `s.Require().Equal`. */
const TESTIFY = String.raw`(?:^github\.com/stretchr/testify/(?:assert|require|suite)\.(?:[\w.()]+\.)?|\.(?:Require|Assert)\(\)\.|^this\.(?:Suite\.|Assertions\.)?)`;
const TESTIFY_CHECKS = String.raw`(?:(?:Not?)?(?:Equal\w*|Error(?:As|Is|Contains)?|Nil|Empty|Zero|Same|Contains|Subset|ElementsMatch|Regexp|Implements|Panics|(?:File|Dir)Exists)|True|False|Len|Exactly|(?:Greater|Less)(?:OrEqual)?|Positive|Negative|Is(?:Not)?Type|Is(?:Non)?(?:In|De)creasing|In(?:Delta|Epsilon)\w*|Within(?:Duration|Range)|(?:JSON|YAML)Eq|Condition|Eventually\w*|Never|HTTP(?:Success|Redirect|Error|StatusCode|Body(?:Not)?Contains))f?`;

function pattern(...parts: string[]): RegExp {
  return new RegExp(parts.join(''));
}

function imports(module: RegExp): (call: Call) => boolean {
  return (call) => call.scope.file.imports.some((one) => module.test(one.module));
}

const usesGomega = imports(/^github\.com\/onsi\/gomega/);

/** Other libraries have an `Expect` too, so a name that is not traced to Gomega needs Gomega's own spelling. */
function isGomega(call: Call): boolean {
  return (
    call.path.startsWith('github.com/onsi/gomega') ||
    (usesGomega(call) && /^(?:[\wΩ]+\(\)|Gomega\.|G?\w*WithT\b)/.test(call.path))
  );
}

const testify: Term[] = [
  // These only give an answer, which is easy to miss beside `assert.Equal`.
  { is: 'unfinished-check', form: 'no-matcher', match: /^github\.com\/stretchr\/testify\/assert\.Objects\w+\(\)$/ },
  {
    is: 'inert',
    match: /^github\.com\/stretchr\/testify\/(?:assert|require)\.(?:New|CallerInfo|HTTPBody)\(\)$/,
  },
  { is: 'check', style: 'failure', match: pattern(TESTIFY, String.raw`Fail(?:Now)?f?\(\)$`) },
  { is: 'check', style: 'raises', match: pattern(TESTIFY, String.raw`Panics(?:With(?:Value|Error))?f?\(\)$`) },
  { is: 'check', style: 'assertion', match: pattern(TESTIFY, TESTIFY_CHECKS, String.raw`\(\)$`), claim: testifyClaim },
  { is: 'check', style: 'assertion', match: /^github\.com\/stretchr\/testify\/(?:assert|require)\.\w+\(\)$/ },
  { is: 'check', style: 'assertion', match: /^github\.com\/stretchr\/testify\/suite\.Run\(\)$/ },
  {
    is: 'check',
    style: 'assertion',
    frameworks: ['testify'],
    match: pattern('^', TESTIFY_CHECKS, String.raw`\(\)$`),
    when: imports(/testify\/(?:assert|require)$/),
  },
  {
    is: 'runs',
    how: 'subtest',
    named: true,
    match: /^(?:this|github\.com\/stretchr\/testify\/suite)\.(?:Suite\.)?Run\(\)$/,
  },
  {
    is: 'check',
    style: 'verification',
    match: /\.Assert(?:Expectations(?:ForObjects)?|(?:Not)?Called|NumberOfCalls)\(\)$/,
  },
  { is: 'runs', how: 'aside', match: /\.On\(\)(?:\.\w+\(\))*$/ },
];

const ginkgo: Term[] = [
  { is: 'check', style: 'assertion', match: pattern(GOMEGA_START, GOMEGA_VERB, String.raw`\(\)$`), claim: gomegaClaim },
  {
    is: 'check',
    style: 'assertion',
    match: pattern(String.raw`(?:Assertion|\(\))`, GOMEGA_VERB, String.raw`\(\)$`),
    when: (call) => usesGomega(call) || isGomega(call),
  },
  { is: 'unfinished-check', form: 'no-matcher', match: pattern(GOMEGA_START, '$'), when: isGomega },
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: /^(?:github\.com\/onsi\/gomega(?:\/types)?\.)?(?:Gomega)?(?:Async)?Assertion$/,
    when: isGomega,
  },
  {
    is: 'inert',
    match: /^(?:github\.com\/onsi\/gomega\.)?(?:New(?:Gomega)?WithT|RegisterTestingT|RegisterFailHandler)\(\)$/,
  },
  { is: 'check', style: 'expectation', match: /^(?:github\.com\/onsi\/gomega\/ghttp\.)Verify\w+\(\)$/ },
  { is: 'check', style: 'assertion', frameworks: ['ginkgo'], match: pattern(GINKGO, String.raw`RunSpecs\w*\(\)$`) },
  {
    is: 'check',
    style: 'failure',
    frameworks: ['ginkgo'],
    match: pattern(GINKGO, String.raw`(?:Fail|AbortSuite)\(\)$`),
  },
  { is: 'skip', frameworks: ['ginkgo'], match: pattern(GINKGO, String.raw`Skip\(\)$`) },
  { is: 'runs', how: 'inline', frameworks: ['ginkgo'], match: pattern(GINKGO, String.raw`(?:By|DeferCleanup)\(\)$`) },
];

/** The path of a generated mock's call may lead into the mock library, so the links are read instead. */
function expectsCall(call: Call): boolean {
  return call.chain.links.some((link) => link.args && link.name === 'EXPECT');
}

const doubles: Term[] = [
  {
    is: 'possible-check',
    why: 'the mock need not be called, but takes only these arguments',
    match: /\.(?:AnyTimes|Maybe)\(\)/,
    when: expectsCall,
  },
  { is: 'check', style: 'expectation', match: /\.EXPECT\(\)\..*\(\)$|\/(?:go)?mock\..*\(\)$/, when: expectsCall },
  {
    is: 'runs',
    how: 'aside',
    match: /(?:Handlers?|Func|Stub|Calls|AndReturn|Responder|Reactor)\(\)$/,
    when: (call) => call.links.some((link) => callbackOf(link)),
  },
  { is: 'check', style: 'verification', match: /\.(?:ExpectationsWereMet|MinimockFinish|VerifyWasCalled\w*)\(\)/ },
  { is: 'inert', match: /\/gomock\.(?:NewController\(\)|Controller)(?:\.Finish\(\))?$/ },
];

const others: Term[] = [
  {
    is: 'check',
    style: 'assertion',
    match: /^gotest\.tools(?:\/v3)?\/assert\.(?:Equal|DeepEqual)\(\)$/,
    claim: claimOf('==', 1, 2),
  },
  {
    is: 'check',
    style: 'assertion',
    match: /^gotest\.tools(?:\/v3)?\/assert\.(?:Assert|Check)\(\)$/,
    claim: claimOf('true', 1),
  },
  {
    is: 'check',
    style: 'assertion',
    match: /^gotest\.tools(?:\/v3)?\/(?:assert\.\w+|golden\.Assert\w*|poll\.WaitOn|icmd\..*\.Assert)\(\)$/,
  },
  { is: 'conditional-skip', match: /^gotest\.tools(?:\/v3)?\/skip\.If\(\)$/ },
  {
    is: 'check',
    style: 'assertion',
    match: /^(?:(?:.*(?:quicktest|\/qt|check(?:\.v1)?)\.)(?:(?:C|New\(\))\.)?|C\.)(?:Assert|Check)\(\)$/,
  },
  { is: 'check', style: 'assertion', match: /^(?:.*check(?:\.v1)?\.)?TestingT\(\)$/ },
  { is: 'expected-failure', match: /^(?:.*check(?:\.v1)?\.)?C\.ExpectFailure\(\)$/ },
  { is: 'check', style: 'assertion', match: /^(?:.*\/convey\.)?(?:C\.)?So(?:Msg)?\(\)$/ },
  { is: 'runs', how: 'subtest', match: /^(?:.*\/convey\.)?(?:C\.)?(?:Focus|Skip)?Convey\(\)$/ },
  { is: 'check', style: 'assertion', match: /^github\.com\/matryer\/is\..*\.(?:Equal|True|NoErr|Fail)\(\)$/ },
  {
    is: 'inert',
    match:
      /^github\.com\/(?:matryer\/is|frankban\/quicktest|sebdah\/goldie(?:\/v2)?|[\w-]+\/assert(?:\/v\d)?)\.New\w*\(\)$/,
  },
  {
    is: 'check',
    style: 'assertion',
    match: /^[\w-]+\.[\w./-]+\/(?:assert|require|must|should|shoenig\/test|be)(?:\/v\d)?\.(?:[\w.()]+\.)?[A-Z]\w*\(\)$/,
  },
  { is: 'check', style: 'assertion', match: /\/go-testdeep\/td\.(?:.*\.)?Cmp\w*\(\)$/ },
  {
    is: 'check',
    style: 'assertion',
    match:
      /\/(?:testscript\.RunT?|scripttest\.(?:Test|Run)|analysistest\.Run\w*|rapid\.Check|gopter\..*TestingRun|datadriven\.(?:RunTest\w*|Walk))\(\)$/,
  },
  {
    is: 'check',
    style: 'assertion',
    match:
      /\/(?:goldie(?:\/v2)?\..*Assert\w*|cupaloy(?:\/v2)?\..*SnapshotT|snaps\..*Match\w+|autogold(?:\/v2)?\..*(?:Equal|ExpectFile)|go-approval-tests\.Verify\w*|golden\.RequireEqual\w*)\(\)$/,
  },
  {
    is: 'check',
    style: 'assertion',
    match:
      /\/(?:httpexpect(?:\/v2)?\..*\.Expect\(\)\..*|apitest\..*\.End\(\)|helper\/resource\.(?:Unit|Parallel)?Test\(\)|goleak\.VerifyNone\(\))$/,
  },
  { is: 'check', style: 'query', match: /\/(?:teatest\.WaitFor|go-rod\/rod\..*\.Must(?:Element|Wait)\w*)\(\)/ },
  { is: 'wait', match: /\/playwright-go\..*\.WaitForTimeout\(\)$/, duration: durationAt(0) },
  { is: 'breakpoint', match: /\/playwright-go\.Page\.Pause\(\)$/ },
  {
    is: 'runs',
    how: 'polled',
    match:
      /\/(?:wait\.(?:Poll\w*|ExponentialBackoff\w*)|retry(?:-go)?(?:\/v\d)?\.\w+|backoff(?:\/v\d)?\.Retry\w*)\(\)$/,
  },
  { is: 'inert', match: /\/(?:zaptest|slogt|testr|ktesting|testlogr)\.New\w*\(\)$/ },
  {
    is: 'runs',
    how: 'polled',
    match: /(?:^|^this\.|^Gomega\.|\/(?:gomega|assert|require)\.(?:.*\.)?)(?:Eventually|Consistently|Never)\w*\(\)$/,
  },
  // A handle that is embedded in a harness, or a logger that ends the run.
  { is: 'check', style: 'failure', match: /^this\.(?:Errorf|Fatalf?)\(\)$/ },
  { is: 'check', style: 'failure', native: true, match: /^~.*\.(?:Fatalf?|FailNow)\(\)$/ },
];

export const libraryTerms: readonly Term[] = [...testify, ...ginkgo, ...doubles, ...others];
