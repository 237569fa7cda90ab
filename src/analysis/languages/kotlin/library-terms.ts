/** Kotlin's own assertion, mock and UI libraries. */
import { ownerOf } from '../../../model/chains.js';
import { callbackOf, contains, positional } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, claim, lastCall } from '../contract/terms.js';
import type { Claim, Term } from '../contract/vocabulary.js';
import { calling, endingWith, fileUses, importedFrom } from './matching.js';

const RELATIONS: [RegExp, Claim['relation']][] = [
  [/^(?:shouldBe|shouldEqual|shouldBeEqual(?:To)?|isEqualTo|isSame(?:Instance)?As|toEqual)$/, '=='],
  [/^(?:shouldNotBe|shouldNotBeEqual(?:To)?|isNotEqualTo)$/, '!='],
  [/^(?:shouldBe|is)True$/, 'true'],
  [/^(?:shouldBe|is)False$/, 'false'],
  [/^(?:shouldNotBe|isNot)Null$/, 'not-null'],
  [/^(?:shouldBe|is)Greater(?:Than)?OrEqual(?:To)?$/, '>='],
];

function relationOf({ chain }: Call): Claim['relation'] | undefined {
  return RELATIONS.find(([names]) => names.test(chain.links.at(-1)?.name ?? ''))?.[1];
}

/** `actual shouldBe expected` */
function receiverClaim(call: Call): Claim | undefined {
  const relation = relationOf(call);
  const isOnlyMatcher = call.chain.links.filter(({ name }) => name.startsWith('should')).length === 1;
  return relation && isOnlyMatcher ? claim(relation, ownerOf(call.chain), argument(call, 0)) : undefined;
}

/** `assertThat(actual).isEqualTo(expected)` */
function subjectClaim(call: Call): Claim | undefined {
  const relation = call.chain.links.length === 2 ? relationOf(call) : undefined;
  return relation && claim(relation, positional(call.chain.links[0])[0], argument(call, 0));
}

const SHOULD_LIBRARY = /^(?:io\.kotest|io\.kotlintest|org\.amshove\.kluent)\b/;
const isShould = importedFrom(SHOULD_LIBRARY, /^should/);
const isKotest = importedFrom(/^io\.kot(?:est|lintest)\b/);
const isMockk = importedFrom(/^io\.mockk\b/);
const usesTurbine = fileUses(/^app\.cash\.turbine\b/);

const SUBJECT = String.raw`^(?:assertk\.assertThat|(?:strikt\.api\.)?expect(?:That|Catching)|ch\.tutteli\.atrium\.[\w.]+\.expect)\(\)`;
const NARROWING = String.raw`(?:\.(?:prop|transform|extracting|get|describedAs)\(\))*`;
const MOCKITO = String.raw`^(?:org\.mockito\.kotlin|com\.nhaarman\.mockito_?kotlin2?)\.`;
const FINDER = String.raw`on(?:Node|AllNodes)(?:With(?:Text|Tag|ContentDescription))?|onRoot`;
const NODE = String.raw`on(?:Node|AllNodes)\w*|onRoot`;

const assertionTerms: Term[] = [
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: new RegExp(`${SUBJECT}${NARROWING}$`),
    when: (call) => !call.path.includes('atrium') || call.chain.links[0]?.args?.length === 1,
  },
  { is: 'check', style: 'assertion', match: new RegExp(`${SUBJECT}.*\\(\\)$`), claim: subjectClaim },
  { is: 'check', style: 'raises', match: /^(?:assertk\.assertFailure|(?:strikt\.api\.)?expectThrows)\(\).*/ },
  {
    is: 'check',
    style: 'failure',
    match: /^(?:assertk\.(?:fail|assertions\.support\.expected)|io\.kotest\.[\w.]+\.(?:fail|failure))\(\)$/,
  },
  { is: 'check', style: 'assertion', match: /^(?:assertk|strikt)\.assertions\.(?!support\.).*\(\)$/ },
  { is: 'runs', how: 'inline', match: /^(?:assertk\.assertAll|strikt\.api\.expect)\(\)$/ },

  { is: 'check', style: 'raises', match: /^(?:io\.kot[\w.]+\.|~)?should(?:Throw|Fail)\w*\(\)/ },
  {
    is: 'check',
    style: 'assertion',
    match: calling('should(?:[A-Z_ ][\\w ]*)?'),
    when: isShould,
    claim: receiverClaim,
  },
  {
    is: 'check',
    style: 'assertion',
    match: calling('forAll|forNone'),
    when: importedFrom(/^io\.kotest\.property$/, /^for/),
  },
  { is: 'check', style: 'query', match: /^io\.kotest\.assertions\.[\w.]*until\(\)/ },
  { is: 'runs', how: 'polled', match: endingWith('eventually|continually|until|retry'), when: isKotest },
  { is: 'runs', how: 'inline', match: endingWith('assertSoftly|withClue|asClue|checkAll|forAll'), when: isKotest },
  { is: 'captures-output', match: endingWith('captureStandard(?:Out|Err)|tapSystem(?:Out|Err)\\w*') },
];

const mockTerms: Term[] = [
  {
    is: 'check',
    style: 'verification',
    match:
      /^(?:io\.mockk\.|~)?(?:(?:coV|v)erify(?:All|Order|Sequence|Count)?|confirmVerified|checkUnnecessaryStub)\(\)$/,
    when: (call) => call.path.startsWith('io.') || (isMockk(call) && !fileUses(/mockito/)(call)),
  },
  { is: 'check', style: 'verification', match: /^dev\.mokkery\.verify\w*\(\)/ },
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: new RegExp(`${MOCKITO}verify\\(\\)$`),
    when: (call) => !call.chain.links[0]?.args?.some(({ kind }) => kind === 'routine'),
  },
  { is: 'check', style: 'verification', match: new RegExp(`${MOCKITO}(?:verify\\w*\\(\\)|inOrder\\(\\)\\.verify).*`) },
  {
    is: 'runs',
    how: 'aside',
    match: endingWith('answers|coAnswers|andThenAnswer|doAnswer|doSuspendableAnswer|thenAnswer'),
  },
];

/** Turbine fails on an event that is left unread, so a block that reads none checks that there is none. */
function readsNoEvent(call: Call): boolean {
  const block = usesTurbine(call) ? callbackOf(lastCall(call)) : undefined;
  const reads = /^(?:await|expect|skipItems|take[A-Z]|cancelAnd|ensureAll)/;
  return (
    !!block && !contains(block, (part) => part.kind === 'chain' && part.links.some(({ name }) => reads.test(name)))
  );
}

const flowTerms: Term[] = [
  { is: 'check', style: 'query', match: /\.test\(\)$/, when: readsNoEvent },
  {
    is: 'check',
    style: 'query',
    match: calling('await(?:Item|Complete|Error)|expect(?:NoEvents|MostRecentItem)|ensureAllEventsConsumed'),
  },
  {
    is: 'check',
    style: 'query',
    match: calling('skipItems|take(?:Item|Complete|Error)|expect(?:Item|Complete|Error)'),
    when: usesTurbine,
  },
  { is: 'runs', how: 'inline', match: endingWith('test|turbineScope'), when: usesTurbine },
];

const screenTerms: Term[] = [
  {
    is: 'check',
    style: 'assertion',
    match: calling('captureRoboImage|captureScreenRoboImage|captureRoboGif|captureRoboAllImage'),
  },
  {
    is: 'check',
    style: 'assertion',
    match: /(?:^app\.cash\.paparazzi\.Paparazzi(?:\(\))?|[pP]aparazzi\w*)\.(?:snapshot|gif)\(\)/,
  },
  { is: 'print', match: endingWith('printToLog') },
  { is: 'inert', match: /^[\w.~]+(?:\(\))?\.waitForIdle\(\)$|^waitForIdle\(\)$/ },
  { is: 'check', style: 'assertion', match: new RegExp(`\\b(?:${NODE})\\(\\).*\\.assert\\w*\\(\\)`) },
  {
    is: 'check',
    style: 'query',
    match: new RegExp(`\\b(?:${NODE})\\(\\).*\\.(?:perform\\w+|fetchSemanticsNode|requestFocus)\\(\\)`),
  },
  {
    is: 'unfinished-check',
    form: 'no-matcher',
    match: new RegExp(`\\b(?:${FINDER})\\(\\)(?:\\.is(?:Not)?Displayed\\(\\))?$`),
    when: fileUses(/^androidx\.compose\.ui\.test\b/),
  },
  { is: 'check', style: 'assertion', match: calling('assert(?:Exists|DoesNotExist)') },
  {
    is: 'check',
    style: 'assertion',
    match: calling('assert\\w*'),
    when: importedFrom(/^androidx\.compose\.ui\.test$/, /^assert/),
  },
  { is: 'check', style: 'query', match: calling('waitUntil\\w*'), when: fileUses(/^androidx\.compose\.ui\.test\b/) },
  { is: 'runs', how: 'polled', match: endingWith('waitUntil') },
  { is: 'runs', how: 'inline', match: endingWith('runOnIdle|runOnUiThread|runComposeUiTest') },
];

/** Kits that check open files, a dependency graph, lint findings or the code's architecture. */
const projectTerms: Term[] = [
  { is: 'check', style: 'assertion', match: /\bFakeFileSystem(?:\(\))?\.checkNoOpenFiles\(\)$/ },
  {
    is: 'check',
    style: 'assertion',
    match: calling('verify(?:All)?|check(?:Koin)?Modules'),
    when: importedFrom(/^org\.koin\.(?:android\.)?test\b/, /^(?:verify|check)/),
  },
  { is: 'check', style: 'assertion', match: calling('expect\\w*'), when: fileUses(/^com\.android\.tools\.lint\b/) },
  {
    is: 'check',
    style: 'assertion',
    match: calling('assert\\w*'),
    when: importedFrom(/^com\.lemonappdev\.konsist\b/, /^assert/),
  },
];

export const libraryTerms: Term[] = [...assertionTerms, ...mockTerms, ...flowTerms, ...screenTerms, ...projectTerms];
