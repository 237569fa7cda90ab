/** JUnit, TestNG, Hamcrest, AssertJ, Truth, and libraries that are shaped like them. */
import type { Code } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, claimOf } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { classicClaim, fluentClaim, hamcrestClaim } from './claims.js';
import { argumentCount, staticCall, uses } from './patterns.js';

const ASSERTS = String.raw`\w*Assert(?:ions)?\w*|\w*TestCase`;
/** Links that describe or narrow an assertion, and compare nothing. */
const PREPARES = String.raw`(?:\.(?:as|describedAs|named|withFailMessage|overridingErrorMessage|withRepresentation|withThreadDumpOnError|in(?:Hexadecimal|Binary|Unicode)|using\w+|ignoring\w+|comparing\w+|withStrictTypeChecking|with(?:Comparator|Equals)For\w+|extracting|flatExtracting|filteredOn|hasMessageThat|hasCauseThat|isWithin|isNotWithin)\(\))*`;
const STARTS = String.raw`(?:assertThat(?:Code|Object|List|Collection|Iterable|Iterator|Stream|Path|Predicate|Comparable|CharSequence)?|BDDAssertions\.(?:and\.)?then|(?:assertWithMessage|assertAbout|assert_|Expect(?:\.create)?)(?:\(\))?(?:\.(?:about|withMessage)\(\))*\.that)\(\)`;
const EXPECTS_EXCEPTION = String.raw`(?:assertThat|then)(?:\w*Exception|ExceptionOfType)\(\)`;
const SOFT = String.raw`(?:Soft(?:Assertions|Assert)|ErrorCollector|truth\.Expect|^Expect)\b`;

function isSoft({ path, chain }: Call): boolean {
  const [first] = chain.links;
  return new RegExp(SOFT).test(path) || (path.startsWith('~') && !first?.args && /^[a-z]/.test(first?.name ?? ''));
}

/** Hamcrest's takes the matcher as a second argument, as may a Kotlin library's its block. */
function hasOnlyASubject({ links, scope }: Call): boolean {
  // One of several imported overloads may be complete.
  const imported = scope.file.imports.filter(({ local }) => local === links[0]?.name);
  if (
    imported.some(({ module }) => !/^(?:org\.(?:assertj|hamcrest|junit|fest)|com\.google\.common)\b/.test(module)) &&
    imported.length > 1
  )
    return false;
  return links.findLast(({ name }) => /^(?:assertThat|that$|then$)/.test(name))?.args?.length === 1;
}

/** A project's own `assertThat` gives its own subject, whose inherited matchers are a library's. */
function followsASubject({ chain }: Call): boolean {
  return chain.links.slice(0, -1).some(({ name, args }) => args && /^(?:assert(?:That\w*|About)|that)$/.test(name));
}

/** The parameter of `assertSoftly(softly -> …)` has no written type. */
function isOnSoftParameter(call: Call): boolean {
  const { owner, file } = call.scope;
  const isParameter = owner?.kind === 'routine' && !owner.name && owner.parameters[0]?.name === call.links[0]?.name;
  return isParameter && /assertSoftly\(\s*$/.test(file.text.slice(Math.max(0, owner.start - 80), owner.start));
}

function throwsAFailure(call: Call): boolean {
  const maker = argument(call, 0);
  const isFailure = (code: Code): boolean =>
    code.kind === 'chain' && code.links.some(({ name }) => /Assertion\w*Error$/.test(name));
  return maker !== undefined && contains(maker, isFailure);
}

const FLUENT = new RegExp(String.raw`(?:^~?|\.)${STARTS}\.[^]*\(\)$`);

export const assertionTerms: Term[] = [
  { match: /^@assert\(\)$/, is: 'check', style: 'assertion', native: true, claim: claimOf('true') },
  {
    match: staticCall(`${ASSERTS}|Fail|test`, String.raw`fail|fail(?:Because|With|Not|Same)\w*|shouldHaveThrown`),
    is: 'check',
    style: 'failure',
  },

  // These two expect nothing to be thrown.
  {
    match: /^(?!~)(?:.*\.)?(?:assertDoesNotThrow|assertTimeout(?:Preemptively)?|assertAll|assertSoftly)\(\)/,
    is: 'check',
    style: 'assertion',
  },
  { match: /(?:^|\.)(?:assertThat|then)NoException\(\).*\.isThrownBy\(\)$/, is: 'check', style: 'assertion' },
  {
    match: /^(?!~)(?:.*\.)?(?:assertThrows(?:Exactly)?|expectThrows|assertThatThrownBy|thenThrownBy)\(\)/,
    is: 'check',
    style: 'raises',
  },
  { match: new RegExp(String.raw`(?:^|\.)${EXPECTS_EXCEPTION}.*\.isThrownBy\(\)`), is: 'check', style: 'raises' },
  {
    match: new RegExp(String.raw`^(?!~)(?:.*\.)?${EXPECTS_EXCEPTION}${PREPARES}$`),
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: /(?:^|\.)ExpectedException(?:\.none\(\))?(?:\.\w+\(\))*\.expect\w*\(\)$/,
    is: 'check',
    style: 'assertion',
    caughtBy: null,
  },
  {
    match: /(?:^|\.)ExpectedSystemExit(?:\.none\(\))?\.expect\w*\(\)$|(?:^|\.)catchSystemExit\(\)$/,
    is: 'check',
    style: 'assertion',
    caughtBy: null,
  },
  {
    match: /(?:^|\.)ErrorCollector(?:\(\))?\.(?:check\w+|addError)\(\)$/,
    is: 'check',
    style: 'assertion',
    caughtBy: null,
  },
  {
    match: /(?:^|\.)catch(?:ThrowableOfType|\w+Exception)\(\)$/,
    is: 'possible-check',
    why: 'it fails on another type of exception',
  },

  {
    match: new RegExp(String.raw`^(?!~)(?:.*\.)?${STARTS}${PREPARES}$`),
    when: hasOnlyASubject,
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: /^(?!~)(?:.*\.)?(?:assertWithMessage|assertAbout|assert_)\(\)$/,
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: new RegExp(String.raw`^~\w+\.${STARTS}${PREPARES}$`),
    when: isOnSoftParameter,
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  { match: FLUENT, when: isSoft, is: 'check', style: 'assertion', caughtBy: null, claim: fluentClaim },
  { match: FLUENT, is: 'check', style: 'assertion', claim: fluentClaim },
  { match: /^(?!~).*\(\)$/, when: followsASubject, is: 'check', style: 'assertion', claim: fluentClaim },
  {
    match:
      /(?:^~?|\.)(?:then|check)\(\)\.(?:.*\.)?(?:is|has|contains|doesNot|starts|ends|matches|satisfies|all|any|none)\w*\(\)$/,
    when: uses(/^(?:org\.assertj|com\.google\.common\.truth)\b/),
    is: 'check',
    style: 'assertion',
    claim: fluentClaim,
  },
  {
    match: /^(?!~)(?:.*\.)?assertThat\(\)$/,
    when: (call) => argumentCount(call) > 1,
    is: 'check',
    style: 'assertion',
    claim: hamcrestClaim,
  },

  {
    match: new RegExp(String.raw`${SOFT}.*\.(?:assert\w+|fail)\(\)$`),
    is: 'check',
    style: 'assertion',
    caughtBy: null,
  },
  // Whatever a library calls an assertion is one. The project's own are followed instead.
  { match: /^(?!~)(?:.*\.)?assert[A-Z]\w*\(\)/, is: 'check', style: 'assertion', claim: classicClaim },
  // A method reference: `forEach(Assertions::assertNotNull)`.
  { match: /^(?!~).*\.(?:assert[A-Z]\w*|fail|verifyNo\w+)$/, is: 'check', style: 'assertion' },
  { match: /\.orElseThrow\(\)/, when: throwsAFailure, is: 'check', style: 'query', caughtBy: null },
  { match: /(?:^|\.)(?:assertAll|assertSoftly|assertDoesNotThrow)\(\)$/, is: 'runs', how: 'inline' },
];
