/** The calls that check an outcome. */
import type { Code } from '../../../model/code.js';
import { entry, positional } from '../../../model/traverse.js';
import type { Call, Scope } from '../contract/names.js';
import { argument, claimOf, lastCall } from '../contract/terms.js';
import type { Claim, Term } from '../contract/vocabulary.js';
import { placeholderTerm } from './effects.js';
import { lastName, valueOf } from './reading.js';

/** pytest's own failure is no `Exception`. */
const CATCHES_FAILED = /^(?:|BaseException|Failed)$/;

const MOCK_CHECKS =
  '(?:called(?:_once)?(?:_with)?|awaited(?:_once)?(?:_with)?|any_(?:call|await)|has_(?:calls|awaits)|not_(?:called|awaited))';
const INVENTED = new RegExp(`^(?!called$|awaited$)${MOCK_CHECKS}$`);
const RAISES_WHEN_LATE = 'it raises when the outcome does not come in time';
const RAISES = /^(?:pytest\.(?:raises|RaisesGroup|RaisesExc)|this\.(?:assertRaises\w*|failUnlessRaises))\(\)$/;
const NEEDS_BLOCK =
  /^(?:pytest\.(?:raises|RaisesGroup|RaisesExc|warns)|this\.(?:assert(?:(?:Raises|Warns)(?:Regexp?|Message)?|(?:No)?Logs)|failUnlessRaises))\(\)$/;
/** The start of a path that is a library's, or a member of a library's base class. */
const LIBRARY = '^(?!~)(?:.*\\.)?';

/** Whether the call is a statement of its own, so that nothing can enter or use what it returns. */
function standsAlone(call: Call): boolean {
  return call.scope.steps.includes(call.chain);
}

/** `pytest.raises(E)` with neither a `with` nor a function to call. */
function lacksBlock(call: Call): boolean {
  const given = positional(lastCall(call));
  const describing = /(?:Regexp?|Message|Logs)\(\)$/.test(call.path) ? 2 : 1;
  if (!standsAlone(call) || call.target.kind === 'routine') return false;
  return given.length <= describing && given.every(({ kind }) => kind !== 'operation' && kind !== 'routine');
}

function mayBeMock({ target, path, chain, scope }: Call): boolean {
  if (/^(?:unittest\.mock|mock|pytest_mock)\./.test(path)) return true;
  return target.kind === 'unknown' && !scope.file.text.includes(`def ${lastName(chain)}(`);
}

/** Whether the routine plainly makes this name a mock, or is given it by a `@patch`. */
function isPlainMock(name: string, scope: Scope): boolean {
  const makes = (code: Code | undefined): boolean =>
    code?.kind === 'chain' && code.links.some((link) => /^(?:(?:Magic|Async)?Mock|patch)$/.test(link.name));
  if (scope.declarations(name).length > 0) return makes(valueOf(name, scope));
  if (scope.owner?.kind !== 'routine') return false;
  const patched = scope.owner.parameters
    .filter(({ self }) => !self)
    .slice(0, scope.owner.annotations.filter(makes).length);
  return patched.some((parameter) => parameter.name === name);
}

/** `assert m.called_once_with(1)` holds always, since a mock makes up whatever it is asked for. */
function assertsInvention(call: Call): boolean {
  const claimed = argument(call, 0);
  if (claimed?.kind !== 'chain' || claimed.head || !INVENTED.test(lastName(claimed))) return false;
  return isPlainMock(claimed.links[0]?.name ?? '', call.scope);
}

function isLibrary({ target }: Call): boolean {
  return target.kind === 'unknown' || target.kind === 'external';
}

/** `future.result(timeout=5)` waits for an outcome; `session.get(url, timeout=5)` does not. */
function hasOnlyTimeout(call: Call): boolean {
  const link = lastCall(call);
  return positional(link).length === 0 && entry(link?.args, 'timeout') !== undefined;
}

function verifiesRequests(call: Call): boolean {
  const { args } = lastCall(call) ?? {};
  const option = entry(args, 'assert_all_requests_are_fired') ?? entry(args, 'assert_all_called');
  return option ? call.evaluate(option.value) !== false : !call.path.includes('activate');
}

function turnsWarningsIntoErrors(call: Call): boolean {
  const link = lastCall(call);
  return call.evaluate(positional(link)[0] ?? entry(link?.args, 'action')?.value) === 'error';
}

function claimOfNone(call: Call): Claim | undefined {
  const actual = argument(call, 0);
  return actual?.kind === 'literal' && actual.value === null ? { relation: '==', actual, expected: actual } : undefined;
}

const RELATIONS: [string, Claim['relation']][] = [
  ['True|_', 'true'],
  ['False', 'false'],
  ['IsNotNone', 'not-null'],
  ['Equals?|Is|(?:List|Tuple|Dict|Set|Sequence|MultiLine|Count|Almost)Equal', '=='],
  ['NotEquals?|IsNot', '!='],
  ['Greater', '>'],
  ['GreaterEqual', '>='],
  ['Less', '<'],
  ['LessEqual', '<='],
];

const unittestTerms: Term[] = [
  ...RELATIONS.map(([names, relation]): Term => ({
    match: new RegExp(`^this\\.assert(?:${names})\\(\\)$`),
    is: 'check',
    style: 'assertion',
    claim: claimOf(relation),
  })),
  { match: /^this\.assertIsNone\(\)$/, is: 'check', style: 'assertion', claim: claimOfNone },
  // A helper that is handed the test case.
  { match: /^~[\w.]+\.assertRaises(?:Regexp?)?\(\)$/, is: 'check', style: 'raises' },
  {
    match: /^~[\w.]+\.assert(?:True|False|\w*Equal|(?:Not)?In|Is\w*|Greater|Less|Regex)\(\)$/,
    is: 'check',
    style: 'assertion',
  },
  { match: /^this\.fail\(\)$/, is: 'check', style: 'failure' },
  {
    match: /^this\.(?:fail(?:If|Unless)\w*|(?:success|failure)ResultOf|expectThat)\(\)/,
    is: 'check',
    style: 'assertion',
  },
  { match: /^this\.assert[A-Z]\w*$/, is: 'unfinished-check', form: 'not-called', when: standsAlone },
];

const pytestTerms: Term[] = [
  { match: NEEDS_BLOCK, is: 'unfinished-check', form: 'no-matcher', when: lacksBlock },
  { match: /^pytest\.(?:raises|RaisesGroup|RaisesExc)\(\)/, is: 'check', style: 'raises', caughtBy: CATCHES_FAILED },
  { match: RAISES, is: 'check', style: 'raises' },
  { match: /^pytest\.(?:warns|deprecated_call)\(\)/, is: 'check', style: 'assertion', caughtBy: CATCHES_FAILED },
  { match: /^pytest\.fail\(\)$/, is: 'check', style: 'failure', caughtBy: CATCHES_FAILED },
  { match: /\.getfixturevalue\(\)/, is: 'possible-check', why: 'it asks for a fixture while it runs' },
  { match: /^pytest\.approx\(\)$/, is: 'unfinished-check', form: 'no-matcher', when: standsAlone },
  { match: /^(?:pytest_check\.[\w.]+|pytest\.assume)\(\)$/, is: 'check', style: 'assertion', caughtBy: null },
  {
    match: /\.(?:(?:no_)?(?:fnmatch|re_match)_lines?(?:_random)?|assert_?outcomes?)\(\)$/,
    is: 'check',
    style: 'assertion',
  },
  { match: /^~\w+_regression\.check\(\)$/, is: 'check', style: 'assertion' },
  { match: /^~django_assert_(?:max_)?num_queries\(\)$/, is: 'check', style: 'assertion' },
  {
    match: /\.QtBot\.(?:wait_?(?:[sS]ignals?|[uU]ntil|[cC]allback|[eE]xposed|[aA]ctive))\(\)/,
    is: 'check',
    style: 'query',
  },
];

const doubleTerms: Term[] = [
  { match: new RegExp(`\\.assert_${MOCK_CHECKS}\\(\\)$`), is: 'check', style: 'verification' },
  { match: new RegExp(`\\.assert_${MOCK_CHECKS}$`), is: 'unfinished-check', form: 'not-called', when: standsAlone },
  {
    match: new RegExp(`\\.(?:(?:asert|assret|aseert|assrt)_)?${MOCK_CHECKS}\\(\\)$`),
    is: 'unfinished-check',
    form: 'invented',
    when: mayBeMock,
  },
  { match: /^mockito\.verify\w*\(\)/, is: 'check', style: 'verification' },
  {
    match: /^mockito\.expect\(\)|\.should_(?:receive|call)\(\).*\.(?:once|twice|never|times)\b/,
    is: 'check',
    style: 'expectation',
  },
  {
    match: /^(?:responses\.(?:RequestsMock|activate)|respx\.mock)\(\)$/,
    is: 'check',
    style: 'expectation',
    when: verifiesRequests,
  },
  { match: /^pytest_httpx\.HTTPXMock\.add_\w+\(\)$/, is: 'check', style: 'expectation' },
  { match: /^pytest_httpserver\.HTTPServer\.check\w*\(\)$/, is: 'check', style: 'verification' },
];

const fluentTerms: Term[] = [
  {
    match: /^(?:assertpy\.(?:assertpy\.)?assert_that|(?:expects|sure|robber)\.expect)\(\)(?:\.described_as\(\))?$/,
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: /^assertpy\.(?:assertpy\.)?assert_that\(\).*\.\w+$/,
    is: 'unfinished-check',
    form: 'not-called',
    when: standsAlone,
  },
  {
    match: /^(?:assertpy\.(?:assertpy\.)?assert_that|(?:expects|sure|robber)\.expect)\(\)\./,
    is: 'check',
    style: 'assertion',
  },
  { match: /^assertpy\.fail\(\)$/, is: 'check', style: 'failure' },
  { match: /\.should(?:_not|nt)?\.(?:be|have|equal|eql|contain|match|throw)\b/, is: 'check', style: 'assertion' },
];

const browserTerms: Term[] = [
  { match: /^playwright\.\w+\.expect\(\)$/, is: 'unfinished-check', form: 'no-matcher' },
  { match: /^playwright\.\w+\.expect\(\)\.\w+$/, is: 'unfinished-check', form: 'not-called' },
  { match: /^playwright\.async_api\.expect\(\)\.\w+\(\)$/, is: 'check', style: 'assertion', async: true, polls: true },
  { match: /^playwright\.\w+\.expect\(\)\.\w+\(\)$/, is: 'check', style: 'assertion' },
  {
    match:
      /\.(?:wait_for_(?:selector|url|function|event)|expect_(?:response|request|download|popup|event|navigation))\(\)/,
    is: 'check',
    style: 'query',
    when: isLibrary,
  },
  { match: /\.(?:locator|get_by_\w+)\(\).*\.wait_for\(\)$/, is: 'check', style: 'query' },
  { match: /\.WebDriverWait\(\)\.until(?:_not)?\(\)|\.find_element(?:_by_\w+)?\(\)/, is: 'check', style: 'query' },
  { match: /^selene\..*\.should\(\)/, is: 'check', style: 'assertion' },
];

const libraryTerms: Term[] = [
  { match: new RegExp(`${LIBRARY}assert_raises(?:_regexp?)?\\(\\)$`), is: 'check', style: 'raises' },
  {
    match: /^(?:testfixtures\.ShouldRaise|testtools\.ExpectedException|sympy\.testing\.pytest\.raises)\(\)$/,
    is: 'check',
    style: 'raises',
  },
  { match: /^typing(?:_extensions)?\.assert_type\(\)$/, is: 'check', style: 'type' },
  // unittest, Django, numpy, pandas, torch, hamcrest and snapshot libraries all name their checks this way.
  { match: new RegExp(`${LIBRARY}assert[_A-Z\\d]\\w*\\(\\)`), is: 'check', style: 'assertion' },
  {
    match:
      /^(?:nose\.tools\.(?:eq_|ok_)|testfixtures\.(?:compare|ShouldWarn|LogCapture\(\)\.check\w*)|approvaltests\.[\w.]*verify\w*)\(\)$/,
    is: 'check',
    style: 'assertion',
  },
  {
    match:
      /^(?:torch\.autograd\.grad(?:grad)?check|sklearn\.utils\.estimator_checks\.check_\w+|jsonschema\.validate)\(\)$/,
    is: 'check',
    style: 'assertion',
  },
  { match: /^hypothesis\.(?:find|stateful\.run_state_machine_as_test)\(\)$/, is: 'check', style: 'query' },
  { match: /\.(?:call_and_validate|validate_response)\(\)$/, is: 'check', style: 'assertion', when: isLibrary },
  {
    match: /\.raise_for_status\(\)|\.check_returncode\(\)$/,
    is: 'possible-check',
    why: 'it raises on a failed status',
  },
  {
    match: /^sys\.exit\(\)$/,
    is: 'possible-check',
    why: 'an exit fails the test',
    when: ({ scope }) => scope.file.role === 'test',
  },
  { match: /^tornado\.testing\.ExpectLog\(\)$/, is: 'check', style: 'assertion' },
  {
    match: /^(?:asyncio\.(?:wait_for|timeout)|(?:anyio|trio)\.fail_after|tornado\.gen\.with_timeout|this\.wait)\(\)$/,
    is: 'possible-check',
    why: RAISES_WHEN_LATE,
  },
  { match: /\.(?:get|result)\(\)$/, is: 'possible-check', why: RAISES_WHEN_LATE, when: hasOnlyTimeout },
  { match: /^subprocess\.check_(?:call|output)\(\)/, is: 'possible-check', why: 'it raises when the command fails' },
  {
    match: /^subprocess\.run\(\)/,
    is: 'possible-check',
    why: 'it raises when the command fails',
    when: (call) => call.links.some(({ args }) => call.evaluate(entry(args, 'check')?.value) === true),
  },
  {
    match: /^warnings\.(?:simplefilter|filterwarnings|catch_warnings)\(\)$/,
    is: 'possible-check',
    why: 'it turns warnings into errors',
    when: turnsWarningsIntoErrors,
  },
];

export const checkTerms: Term[] = [
  placeholderTerm,
  { match: /^(?:@assert|this\.assertTrue)\(\)$/, is: 'unfinished-check', form: 'invented', when: assertsInvention },
  { match: /^@assert\(\)$/, is: 'check', style: 'assertion', native: true, claim: claimOf('true') },
  ...pytestTerms,
  ...unittestTerms,
  ...doubleTerms,
  ...fluentTerms,
  ...browserTerms,
  ...libraryTerms,
];
