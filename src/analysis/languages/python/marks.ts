/** What decorators, `pytestmark` and module-level statements say about tests. */
import { linkAt, withLinks } from '../../../model/chains.js';
import type { Chain, Code, Span } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { contains, entry, forEachPart, positional, walk } from '../../../model/traverse.js';
import type { Call, CodeFile, Resolver, Scope } from '../contract/names.js';
import { lastCall, mark } from '../contract/terms.js';
import { fixturesAround, suiteWideFixtures } from './fixtures.js';
import { patchesOutput, patchesSleep, SKIP } from './effects.js';
import { lastName, remembered, walkOwn } from './reading.js';

const PYTEST_MARK = /^(?:pytest|py\.test)\.mark\.(\w+)/;
const PLAIN_SKIP = /^(?:unittest2?(?:\.case)?|absl\.testing\.absltest|testtools(?:\.testcase)?)\.skip(?:\(\))?$/;
const CONDITIONAL = /^[^~]*\b(?:skip_?(?:if|unless|on)\w*|requires?_\w+)(?:\(\))?$/i;
const CHECKING_DECORATOR =
  /^[^~]*\b(?:raises|timed|scenario|image_comparison|check_figures_equal|mpl_image_compare|array_compare|limit_memory|limit_leaks|assert\w+)(?:\(\))?$/;

/** The marks that a fixture's name implies. */
const FIXTURE_MARKS: [RegExp, Mark['kind'], string?][] = [
  [/^cap(?:sys|fd|teesys)(?:binary)?$/, 'captures-output'],
  [/^(?:autojump_clock|mock_clock|looptime)$/, 'virtual-clock'],
  [/^(?:aio_)?benchmark$/, 'may-not-check', 'it is a benchmark'],
];

function reasonAt(call: Call, position: number): string | undefined {
  const link = lastCall(call);
  const given = (entry(link?.args, 'reason') ?? entry(link?.args, 'msg'))?.value ?? positional(link)[position];
  const value = call.evaluate(given);
  return typeof value === 'string' ? value : undefined;
}

function conditionOf(call: Call): Code | undefined {
  return positional(lastCall(call))[0] ?? entry(lastCall(call)?.args, 'condition')?.value;
}

function conditionalSkip(call: Call): Mark {
  const condition = conditionOf(call);
  // Only a written constant counts: a flag that is set elsewhere is there to be switched.
  const written = condition?.kind === 'literal' && typeof condition.value !== 'string' ? condition : undefined;
  const always = written && Boolean(written.value) !== /unless/i.test(call.path) && /skip/i.test(call.path);
  return mark(call.chain, always ? 'skip' : 'conditional-skip', reasonAt(call, 1));
}

/** Marks in `pytest.param(marks=...)` hold for some cases only; a `pytest.raises` among the cases is a check. */
function caseMarks(call: Call, resolver: Resolver): Mark[] {
  const marks: Mark[] = [];
  walk(call.chain, (part) => {
    if (part.kind === 'labelled' && part.label === 'marks') {
      const found = marksIn(part.value, call.scope, resolver).map(weakened);
      marks.push(...found.filter(({ kind }) => kind === 'conditional-skip' || kind === 'expected-failure'));
    }
    if (part.kind === 'chain' && /^(?:raises|warns)$/.test(lastName(part))) marks.push(mark(part, 'expectation'));
  });
  return marks;
}

function pytestMarks(name: string, call: Call, resolver: Resolver): Mark[] {
  const { chain } = call;
  switch (name) {
    case 'skip':
      return [mark(chain, 'skip', reasonAt(call, 0))];
    case 'skipif':
      return [conditionalSkip(call)];
    case 'xfail': {
      const neverRuns = call.evaluate(entry(lastCall(call)?.args, 'run')?.value) === false && !conditionOf(call);
      return [mark(chain, neverRuns ? 'skip' : 'expected-failure', reasonAt(call, 1))];
    }
    case 'parametrize':
      return caseMarks(call, resolver);
    case 'filterwarnings':
      return reasonAt(call, 0)?.startsWith('error') ? [mark(chain, 'may-not-check', 'a warning fails it')] : [];
    case 'benchmark':
      return [mark(chain, 'may-not-check', 'it is a benchmark')];
    case 'looptime':
      return [mark(chain, 'virtual-clock')];
    case 'usefixtures':
      return [];
    default:
      return [mark(chain, 'tag', name)];
  }
}

function mentions(routine: Scope, name: RegExp): boolean {
  const isMention = (part: Code): boolean => part.kind === 'chain' && part.links.some((link) => name.test(link.name));
  return routine.steps.some((step) => contains(step, isMention));
}

/** A decorator of the project's own may skip the test, or check around it. */
function projectMarks({ chain, scope }: Call, resolver: Resolver): Mark[] {
  const callee = withLinks(
    chain,
    chain.links.map(({ name, start, end }) => linkAt(start, end, name)),
  );
  const target = resolver.target(callee, scope);
  const [decorator] = target.kind === 'routine' ? target.scopes : [];
  if (!decorator) return /^skip_?(?:if|unless|on)/i.test(lastName(chain)) ? [mark(chain, 'conditional-skip')] : [];
  return [
    ...(mentions(decorator, /^(?:skip(?:if|If|Unless|Test)?|SkipTest|importorskip)$/)
      ? [mark(chain, 'conditional-skip')]
      : []),
    ...(mentions(decorator, /^(?:@?assert|AssertionError$|raises$|warns$|fail$)/)
      ? [mark(chain, 'may-not-check', `its decorator ${lastName(chain)} holds a check`)]
      : []),
  ];
}

function marksOf(chain: Chain, scope: Scope, resolver: Resolver): Mark[] {
  const call = resolver.call(chain, scope);
  const { path } = call;
  if (CHECKING_DECORATOR.test(path)) return [mark(chain, 'expectation')];
  const name = PYTEST_MARK.exec(path)?.[1];
  if (name) return pytestMarks(name, call, resolver);
  if (PLAIN_SKIP.test(path)) return [mark(chain, 'skip', reasonAt(call, 0))];
  if (CONDITIONAL.test(path)) return [conditionalSkip(call)];
  if (path.endsWith('.expectedFailure')) return [mark(chain, 'expected-failure')];
  if (/^hypothesis\b.*given\(\)$/.test(path)) return [mark(chain, 'may-not-check', 'it runs on generated input')];
  if (path === 'django.test.tag()') return [mark(chain, 'tag', reasonAt(call, 0))];
  if (patchesSleep(call)) return [mark(chain, 'virtual-clock')];
  if (patchesOutput(call)) return [mark(chain, 'captures-output')];
  return projectMarks(call, resolver);
}

function weakened(found: Mark): Mark {
  return found.kind === 'skip' ? { ...found, kind: 'conditional-skip' } : found;
}

/** One mark, a list of them, or a choice between some. */
function marksIn(code: Code, scope: Scope, resolver: Resolver): Mark[] {
  if (code.kind === 'chain') return marksOf(code, scope, resolver);
  const marks: Mark[] = [];
  forEachPart(code, (part) => marks.push(...marksIn(part, scope, resolver)));
  return code.kind === 'operation' && code.operator !== '+' ? marks.map(weakened) : marks;
}

function statementMarks(step: Code, scope: Scope, resolver: Resolver): Mark[] {
  if (step.kind === 'binding' && step.value) {
    const name = step.names[0]?.name;
    if (name === 'pytestmark') return marksIn(step.value, scope, resolver);
  }
  const value = step.kind === 'binding' || step.kind === 'exit' ? step.value : step;
  if (value?.kind !== 'chain' || !value.links.some(({ name }) => /skip/i.test(name))) return [];
  const call = resolver.call(value, scope);
  if (call.path.startsWith('pytest.importorskip()')) return [mark(value, 'conditional-skip', reasonAt(call, 0))];
  return SKIP.test(call.path) && step.kind !== 'binding' ? [mark(step, 'skip', reasonAt(call, 0))] : [];
}

/** The marks that the statements of a module or a class set. */
export function bodyMarks(scope: Scope, resolver: Resolver): Mark[] {
  const marks: Mark[] = [];
  const visit = (step: Code, guarded: boolean): void => {
    if (step.kind === 'block' || step.kind === 'attempt') return forEachPart(step, (part) => visit(part, true));
    marks.push(...statementMarks(step, scope, resolver).map((found) => (guarded ? weakened(found) : found)));
  };
  for (const step of scope.steps) visit(step, false);
  return marks;
}

export function decoratorMarks(definition: Scope, resolver: Resolver): Mark[] {
  const annotations = definition.owner?.annotations ?? [];
  return annotations.flatMap((annotation) => marksOf(annotation, definition.parent ?? definition, resolver));
}

const patchedBy = remembered((fixture: Scope, resolver): Mark['kind'][] => {
  const kinds: Mark['kind'][] = [];
  walkOwn(fixture.steps, (part) => {
    if (part.kind !== 'chain') return;
    const call = resolver.call(part, fixture);
    if (patchesSleep(call)) kinds.push('virtual-clock');
    if (patchesOutput(call)) kinds.push('captures-output');
  });
  return kinds;
});

/** What a test's fixtures do to its clock and its output. */
export function fixtureMarks(test: Scope, at: Span, resolver: Resolver): Mark[] {
  const { names, scopes } = fixturesAround(test, resolver);
  if (names.size + scopes.size === 0) return [];
  const implied = FIXTURE_MARKS.filter(([pattern]) => [...names].some((name) => pattern.test(name)));
  const patched = new Set([...scopes].flatMap((fixture) => patchedBy(fixture, resolver)));
  return [...implied.map(([, kind, text]) => mark(at, kind, text)), ...[...patched].map((kind) => mark(at, kind))];
}

export function fileMarks(file: CodeFile, resolver: Resolver): Mark[] {
  const patched = suiteWideFixtures(file, resolver).flatMap((fixture) => patchedBy(fixture, resolver));
  const clock = patched.includes('virtual-clock') ? [mark({ start: 0, end: 0 }, 'virtual-clock')] : [];
  return [...bodyMarks(file.scope, resolver), ...clock];
}
