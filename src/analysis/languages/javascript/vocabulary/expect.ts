/** `expect(…)` in Jest, Vitest, Jasmine, Playwright and Chai. */
import type { Code, Link } from '../../../../model/code.js';
import type { Call, CodeFile } from '../../contract/names.js';
import { PerScope } from '../../contract/per-scope.js';
import { argument, claim } from '../../contract/terms.js';
import type { Claim, Term } from '../../contract/vocabulary.js';
import { runnerOf } from '../runner-of.js';

/** A member named `expect` of some other value is supertest's, or the like, and is complete as it stands. */
const OWNER = String.raw`^(?:~|(?:[@\w:/-]+|(?:~?chai|vitest)(?:\.use\(\))*)\.(?:TestContext\.|chai\.)?)?`;
const EXPECT = String.raw`${OWNER}expect(?:\.js)?(?:\.(?:extend|configure)\(\)\.?)*(?:\.soft)?\(\)`;
const RETRYING = String.raw`(?:^|[.~])(?:expect\.(?:poll|element)|expectAsync)\(\)`;
const PAGE_MATCHERS =
  'toBe(?:Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|Hidden|InViewport|OK|Visible)|toContain(?:Text|Class)|toPass|toMatchAriaSnapshot|' +
  'toHave(?:Accessible\\w+|Attribute|Class|Count|CSS|Id|JSProperty|Role|Screenshot|Text|Title|URL|Values?)';
const CHAI_WORDS = 'to|be|been|is|that|which|and|has|have|with|at|of|same|but|does|still|also|not|deep';
const CHAI_METHODS =
  'eql|eqls|eq|equals?|include|contain|match|throws?|property|above|below|lengthOf|members|calledWith';

type Relations = [plain: Claim['relation'] | undefined, negated?: Claim['relation']];

function matchers(names: string, ...relations: Relations): [string, Relations][] {
  return names.split(' ').map((name) => [name, relations]);
}

const RELATIONS = new Map([
  ...matchers('toBe toEqual toStrictEqual equal equals eql eq', '==', '!='),
  ...matchers('toBeTruthy toBeTrue true ok', 'true', 'false'),
  ...matchers('toBeFalsy toBeFalse false', 'false', 'true'),
  ...matchers('toBeDefined exist', 'not-null'),
  ...matchers('toBeNull toBeUndefined', undefined, 'not-null'),
  ...matchers('toBeGreaterThan above gt greaterThan', '>', '<='),
  ...matchers('toBeGreaterThanOrEqual least gte', '>=', '<'),
  ...matchers('toBeLessThan below lt lessThan', '<', '>='),
  ...matchers('toBeLessThanOrEqual most lte', '<=', '>'),
]);

function expectClaim({ links }: Call): Claim | undefined {
  const matcher = links.at(-1);
  if (!matcher || matcher.name === 'expect' || matcher.name === 'soft') return undefined;
  let subject: Link | undefined;
  let negated = false;
  for (let index = links.length - 2; index >= 0 && !subject; index -= 1) {
    const { name } = links[index]!;
    if (name === 'expect' || name === 'soft') subject = links[index];
    else if (name === 'not') negated = true;
    else if (!/^(?:to|be|is|at|deep)$/.test(name)) return undefined;
  }
  const relation = RELATIONS.get(matcher.name)?.[negated ? 1 : 0];
  const actual = subject?.args?.[0];
  const expected = matcher.args?.[0];
  const isNothing = actual?.kind === 'literal' && actual.value === null;
  if (isNothing && !negated && /^(?:toBeNull|toBeUndefined|null|undefined)$/.test(matcher.name))
    return claim('==', actual, actual);
  // `expect(a >= b).toBe(true)` claims the comparison.
  if (relation === '==' && actual?.kind === 'operation' && expected?.kind === 'literal' && expected.value === true)
    return claim('true', actual);
  return relation && claim(relation, actual, expected);
}

const playwrightFiles = new PerScope<boolean>();

export function inPlaywright({ path, scope: { file } }: Call): boolean {
  return (
    /^@?playwright/.test(path) ||
    (playwrightFiles.get(file.scope) ?? playwrightFiles.set(file.scope, usesPlaywright(file)))
  );
}

function usesPlaywright({ imports, frameworks }: CodeFile): boolean {
  if (imports.some(({ module }) => /^@?playwright/.test(module))) return true;
  return frameworks[0] === 'playwright' && !imports.some(({ module }) => module.includes('testing-library'));
}

/** Jasmine records a failure, and throws nothing. */
export function inJasmine(call: Call): boolean {
  return runnerOf(call.scope.file) === 'jasmine';
}

/** A supertest request is sent only once it is awaited, ended, or given a callback. */
function isUnsentRequest({ chain }: Call): boolean {
  const isData = ({ kind }: Code): boolean => kind === 'literal' || kind === 'collection';
  return (
    chain.links.some(({ name }) => /^(?:get|post|put|patch|delete|del|head|options)$/.test(name)) &&
    chain.links.every(({ name, args = [] }) => name !== 'end' && (name !== 'expect' || args.slice(1).every(isData)))
  );
}

/** Unexpected takes its assertion as text: `expect(value, 'to be', 1)`. */
function takesMatcherAsText(call: Call): boolean {
  return /^(?:not )?(?:to|when|was) /.test(String(call.evaluate(argument(call, 1))));
}

function after(start: string, rest: string): RegExp {
  return new RegExp(start + rest);
}

export const EXPECT_TERMS: Term[] = [
  { match: after(EXPECT, '$'), when: takesMatcherAsText, is: 'check', style: 'assertion' },
  {
    match: after(`(?:${EXPECT}|${RETRYING})`, String.raw`(?:\.(?:resolves|rejects|withContext\(\)|${CHAI_WORDS}))*$`),
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  {
    match: after(
      EXPECT,
      String.raw`(?:(?:\.(?:not|resolves|rejects))*\.to[A-Z]\w*|(?:\.(?:${CHAI_WORDS}))+\.(?:${CHAI_METHODS}))$`,
    ),
    is: 'unfinished-check',
    form: 'not-called',
  },
  {
    match: after(EXPECT, String.raw`(?:\.not)?\.(?:(?:resolves|rejects)\..+|toMatchFileSnapshot\(\))`),
    is: 'check',
    style: 'assertion',
    async: true,
  },
  {
    match:
      /(?:^|[.~])(?:expect\(\)|should)\.(?!.*\.notify\().*\b(?:eventually|rejected|rejectedWith|fulfilled|become)\b.*/,
    is: 'check',
    style: 'assertion',
    async: true,
  },
  { match: /^expectAsync\(\).+/, is: 'check', style: 'assertion', async: true, caughtBy: null },
  { match: after(RETRYING, '.+'), is: 'check', style: 'assertion', async: true },
  {
    match: after(EXPECT, String.raw`(?:\.not)?\.(?:${PAGE_MATCHERS})\(\)`),
    when: (call) => !/^(?:vitest|@jest)/.test(call.path) && inPlaywright(call),
    is: 'check',
    style: 'assertion',
    async: true,
    polls: true,
  },
  { match: after(EXPECT, String.raw`\.(?:toThrow\w*|to\.throws?)\(\).*`), is: 'check', style: 'raises' },
  {
    match: after(
      EXPECT,
      String.raw`(?:\.\w+)*\.(?:to(?:HaveBeen(?:Last|Nth)?|Be)Called\w*|(?:last|nth)CalledWith|called\w*|callCount)(?:\(\))?$`,
    ),
    is: 'check',
    style: 'verification',
  },
  { match: /(?:^|[.~])expect\.soft\(\)\..+/, is: 'check', style: 'assertion', caughtBy: null, claim: expectClaim },
  {
    match: after(EXPECT, String.raw`\..+`),
    when: (call) => inJasmine(call) && /^expect\(\)\.(?:withContext\(\)\.)?(?:not\.)?to[A-Z]/.test(call.path),
    is: 'check',
    style: 'assertion',
    caughtBy: null,
    claim: expectClaim,
  },
  { match: after(EXPECT, String.raw`\..+`), is: 'check', style: 'assertion', claim: expectClaim },
  { match: /(?:^|[.~])expect\.(?:assertions|hasAssertions)\(\)/, is: 'check', style: 'expectation', caughtBy: null },
  { match: /(?:^|[.~])expect\.(?:fail|unreachable)\(\)/, is: 'check', style: 'failure' },
  { match: /(?:^|[.~])expect\.(?!assert\b)\w+(?:\.\w+)?\(\)$/, is: 'inert' },
  {
    match: new RegExp(String.raw`.\.should(?:\.(?:${CHAI_WORDS}))*\.(?:${CHAI_METHODS})$`),
    is: 'unfinished-check',
    form: 'not-called',
  },
  { match: /^supertest\b.*\.expect\(\)$/, when: isUnsentRequest, is: 'check', style: 'assertion', async: true },
  { match: /.\.should\.\w.*|^(?:chai\.)?should(?:\(\))?\.\w.*/, is: 'check', style: 'assertion' },
  // supertest, pactum and frisby, and an `expect` of the project's own making.
  {
    match: /(?:\.expect(?:Status|Json\w*|Body\w*|Header\w*)?|[.~]expect(?=\(\)\.))\(\)(?:.*\.expect\(\))?/,
    is: 'check',
    style: 'assertion',
  },
];
