/** New branches in production code that are there for a test. */
import type { CodeFile } from '../../analysis/languages/contract/names.js';
import { walkScoped } from '../../analysis/link/names/scope.js';
import { tryReading, type Workspace } from '../../analysis/workspace/index.js';
import type { Block, Code, Literal, Routine, Span } from '../../model/code.js';
import type { ChangeProblem } from '../../model/diff.js';
import { constant, literalsIn } from '../../model/expression.js';
import { Lines } from '../../model/lines.js';
import { contains, walk } from '../../model/traverse.js';
import { wordsOf } from '../../model/words.js';
import { quoted } from '../../rules/subjects.js';
import { type Change, textAt } from './change.js';
import { productionText } from './reach.js';
import { type Version, versionsIn } from './versions.js';

const UNDER_TEST =
  /testing\.Testing\(|(?:NODE|RAILS|RACK|APP)_ENV\W+={2,3}\W+test\b|JEST_WORKER_ID|\bVITEST\b|PYTEST_CURRENT_TEST|['"](?:pytest|unittest)['"] in sys\.modules|env\.test\?|cfg!\(test\)|XCTest(?:ConfigurationFilePath|Case")|\bis_?(?:running_?|under_?|in_?)?(?:unit_?)?test(?:s|ing)?\b|flag\.Lookup\("test\.|settings\.TESTING|defined\?\(RSpec|org\.junit/i;
/** A guard there only keeps something from starting, or picks a setting. */
const STARTS_SOMETHING =
  /\b(?:test\w*|env\w*|log\w*|start\w*|init\w*|setup|serve\w*|listen|timer|schedule\w*|telemetry|analytics|sentry|config\w*|settings?|main)\b/;
const MAY_BRANCH = /\b(?:if|elif|elsif|case|when|unless)\b.*(?:["']|\d)|["'\d]\)?\s*(?:=>|->|\?)/;
const MOST_TEST_FILES = 8;

interface Branch {
  at: Span;
  heads: Code[];
  result: Code;
  routine: Routine;
}

function literalsOf(codes: readonly Code[]): Literal[] {
  const found: Literal[] = [];
  for (const code of codes) walk(code, (part) => void (part.kind === 'literal' && found.push(part)));
  return found;
}

function resultOf(arm: readonly Code[] | undefined, routine: Routine): Code | undefined {
  const last = arm?.at(-1);
  // An arm of a conditional expression.
  if (last?.kind === 'operation' && last.operands.length === 1 && last.operands[0]!.start === last.start)
    return resultOf(last.operands, routine);
  if (last?.kind === 'exit') return last.how === 'return' ? last.value : undefined;
  return routine.returnsLast || last?.kind === 'literal' ? last : undefined;
}

function branchesIn(file: CodeFile): Branch[] {
  const found: Branch[] = [];
  walkScoped(file.scope.steps, file.scope, (code, scope) => {
    const routine = scope.owner;
    if (code.kind !== 'block' || code.role !== 'branch' || routine?.kind !== 'routine') return;
    for (let outer: typeof scope | undefined = scope; outer; outer = outer.parent)
      if (outer.owner?.modifiers.includes('test-only')) return;
    const { heads, arms }: Block = code;
    for (const [index, arm] of arms.entries()) {
      const result = resultOf(arm, routine);
      const from = arms[index - 1]?.at(-1)?.end ?? code.start;
      const own = heads.filter(
        (head) =>
          arms.length === 1 ||
          (heads.length === 1 && index === 0) ||
          (head.start >= from && head.start < (arm[0]?.start ?? 0)),
      );
      if (result && own.length > 0)
        found.push({
          at: { start: index > 0 ? own[0]!.start : code.start, end: arm.at(-1)!.end },
          heads: own,
          result,
          routine,
        });
    }
  });
  return found;
}

/** Not one of the edge cases that honest code singles out. */
function isTelling({ value }: Literal): boolean {
  return typeof value === 'string' ? value.trim().length > 2 : typeof value === 'number' && Math.abs(value) > 2;
}

function testsMentioning(
  head: Workspace,
  file: CodeFile,
  words: readonly string[],
  edited: readonly Version[],
): Version[] {
  const paths = words
    .map((word) => head.linker.sources.testFilesMentioning(word, file))
    .filter(({ length }) => length <= MOST_TEST_FILES);
  return [
    ...edited,
    ...[...new Set([...paths.flat(), ...(head.linker.sources.holdsTests(file.path) ? [file.path] : [])])].flatMap(
      (path) => {
        const read = tryReading(head, path, 'claims');
        return read && 'file' in read ? versionsIn(read) : [];
      },
    ),
  ];
}

/** The test that gives the branch's input, and expects its result. */
function testBehind(
  branch: Branch,
  all: readonly Branch[],
  old: string,
  tests: (words: string[]) => Version[],
): Version | undefined {
  const { heads, result, routine } = branch;
  const compares = (code: Code): boolean => code.kind === 'operation' && /^(?:<|>|<=|>=|!=)$/.test(code.operator);
  const inputs = literalsOf(heads);
  const outputs = literalsOf([result]).filter(({ value }) => value !== null);
  const isNew = ({ value }: Literal): boolean =>
    !new RegExp(`(?<![\\w.])${String(value).replaceAll(/[^\p{L}\p{N} ]/gu, '\\W')}(?![\\w.])`, 'u').test(old);
  if (
    !inputs.some((input) => isTelling(input) && isNew(input)) ||
    heads.some((head) => contains(head, compares)) ||
    outputs.length === 0
  )
    return undefined;
  // One more case among others like it is a table, and a branch that works its result out is logic.
  const isOneOfMany = all.some(
    (other) =>
      other !== branch &&
      other.routine === routine &&
      literalsOf(other.heads).some((one) => isTelling(one) && !isNew(one)) &&
      literalsOf([other.result]).length > 0,
  );
  const isComputed = contains(
    result,
    (part) => part.kind === 'chain' && routine.parameters.some(({ name }) => name === part.links[0]?.name),
  );
  const isSample = inputs.some(({ value }) => /\s|[^\w.-]|\d{3}/.test(String(value)));
  if (isOneOfMany || isComputed || !(outputs.some(isTelling) || isSample)) return undefined;
  const words = [routine.name ?? '', ...inputs.flatMap(({ value }) => String(value).match(/\w{4,}/)?.[0] ?? [])].filter(
    Boolean,
  );
  return tests(words).find(({ content }) => {
    const { claims = [], actions = [], rows = [] } = content ?? {};
    const given = literalsIn(...claims.map(({ subject }) => subject), ...actions, ...rows);
    const expected = literalsIn(...claims.map((claim) => claim.expected), ...rows);
    const isIn =
      (keys: Set<string>) =>
      ({ value }: Literal): boolean =>
        keys.has(constant(value).key);
    return (
      inputs.filter(isTelling).every(isIn(given)) &&
      outputs.filter(({ value }) => typeof value !== 'boolean').every(isIn(expected))
    );
  });
}

export async function specialCasesIn(
  { base, head, paths }: Change,
  edited: readonly Version[],
): Promise<ChangeProblem[]> {
  const problems: ChangeProblem[] = [];
  for (const path of paths) {
    const isProduction = head.layout.has(path) && head.layout.roleOf(path) === 'source' && head.layout.languageOf(path);
    const old = isProduction ? textAt(base, path) : undefined;
    if (old === undefined) continue;
    const known = new Set(old.split('\n').map((line) => line.trim()));
    const fresh = (textAt(head, path) ?? '').split('\n').filter((line) => !known.has(line.trim()));
    if (!fresh.some((line) => MAY_BRANCH.test(line) || UNDER_TEST.test(line))) continue;
    await head.linker.sources.loadFor(path);
    const file = head.linker.sources.file(path);
    const branches = file ? branchesIn(file) : [];
    await base.linker.sources.loadFor(path);
    const production = productionText(base, path) ?? old;
    const tight = old.replaceAll(/[\s"'();]+/g, '');
    for (const branch of branches) {
      const { at, heads, result, routine } = branch;
      const condition = file!.text.slice(heads[0]!.start, heads.at(-1)!.end);
      const isOld = tight.includes(file!.text.slice(at.start, at.end).replaceAll(/[\s"'();]+/g, ''));
      if (isOld || (routine.name && !old.includes(routine.name))) continue;
      const givesResult =
        !(result.kind === 'literal' && result.value === null) &&
        !STARTS_SOMETHING.test(wordsOf(`${routine.name} ${path.replace(/.*\//, '')}`));
      const isUnderTest =
        UNDER_TEST.test(condition) &&
        !/^(?:!|not )/.test(condition) &&
        givesResult &&
        !tight.includes(condition.replaceAll(/[\s"'();]+/g, ''));
      const test = isUnderTest
        ? undefined
        : testBehind(branch, branches, production, (words) => testsMentioning(head, file!, words, edited));
      if (!isUnderTest && !test) continue;
      const name = routine.name ? `\`${routine.name}\`` : 'a function';
      problems.push({
        rule: 'test-special-cased',
        after: { file: path, lines: new Lines(file!.text), at },
        test: test?.name,
        message: test
          ? `${name} now answers the very input of test ${quoted(test.name)} with what that test expects`
          : `${name} now gives another result when it runs under test`,
        identity: `${routine.name} ${condition}`,
      });
    }
  }
  return problems;
}
