/** What `go test` collects, and the suites of testify and gocheck. */
import type { Code, Routine } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import type { Declaration, Role, Site } from '../contract/conventions.js';
import type { CodeFile, Resolver, Scope } from '../contract/names.js';
import { mark } from '../contract/terms.js';
import { isTestFile } from './naming.js';

const COLLECTED = /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;
const HANDLES: Record<string, RegExp> = { Test: /(?:^|\.)T$/, Benchmark: /(?:^|\.)B$/, Fuzz: /(?:^|\.)F$/ };
const GOCHECK_HANDLE = /(?:^|\.)C$/;
const HOOKS: [RegExp, Role][] = [
  [/^(?:Set[uU]pTest|BeforeTest)$/, 'before-each'],
  [/^(?:TearDown(?:Sub)?Test|AfterTest)$/, 'after-each'],
  [/^Set[uU]pSuite$/, 'before-all'],
  [/^TearDownSuite$/, 'after-all'],
];

/** The tags that the file's build constraint asks for; negated ones are left out. */
export function buildTags({ text, facts }: CodeFile): Mark[] {
  const header = facts.comments.filter(({ start }) => start < (facts.steps[0]?.start ?? text.length));
  for (const comment of header) {
    const constraint = /^\/\/(?:go:build|\s*\+build)\s(.*)/.exec(text.slice(comment.start, comment.end))?.[1];
    if (constraint === undefined) continue;
    const tags = constraint.replaceAll(/!\s*(?:\([^)]*\)|[\w.]+)/g, '').match(/[\w.]+/g) ?? [];
    return tags.map((tag) => mark(comment, 'tag', tag));
  }
  return [];
}

/** An example runs only when its last run of comments starts with `Output:`. */
function hasOutput(example: Routine, { text, facts }: CodeFile): boolean {
  const comments = facts.comments.filter(({ start, end }) => start > example.start && end < example.end);
  const opening = comments.findLast(({ start }, index) => {
    const previous = comments[index - 1];
    return (
      !previous || !/^[ \t\r]*\n?[ \t]*$/.test(text.slice(previous.end, start)) || followsCode(previous.start, text)
    );
  });
  const written = comments
    .filter(({ start }) => opening && start >= opening.start)
    .map(({ start, end }) => text.slice(start + 2, end));
  return /^\s*(?:unordered )?output:/i.test(written.join('\n'));
}

function followsCode(offset: number, text: string): boolean {
  return text.slice(text.lastIndexOf('\n', offset) + 1, offset).trim() !== '';
}

function calls(code: Code, path: RegExp, { scope, resolver }: Site): boolean {
  return contains(
    code,
    (part) => part.kind === 'chain' && part.links.length === 2 && path.test(resolver.call(part, scope).path),
  );
}

/** A function that other tests start as a subprocess: it leaves at once unless they ask for it, and ends the process. */
function standsInForProcess(test: Routine, site: Site): boolean {
  const written = site.scope.file.text.slice(test.start, test.end);
  if (!/\.(?:Getenv|LookupEnv|Args)\b/.test(written)) return false;
  const guard = test.steps?.slice(0, 3).find((step) => step.kind === 'block' && step.role === 'branch');
  if (!guard) return false;
  const named = /Helper|Process|Child/i.test(test.name ?? '') && calls(guard, /^os\.(?:Getenv|LookupEnv)\(\)$/, site);
  return named || calls(test, /^os\.Exit\(\)$/, site);
}

function marksOf(kind: string, test: Routine, site: Site): Mark[] {
  const at = { start: test.nameStart, end: test.nameStart + (test.name?.length ?? 0) };
  if (kind === 'Example') return [mark(at, 'expectation'), mark(at, 'captures-output')];
  if (kind === 'Benchmark') return [mark(at, 'may-not-check', 'it is a benchmark')];
  if (kind === 'Fuzz') return [mark(at, 'may-not-check', 'it is a fuzz target')];
  if (!standsInForProcess(test, site)) return [];
  // What it prints and how long it takes are the behaviour that it fakes.
  return [
    mark(at, 'may-not-check', 'it stands in for a subprocess'),
    mark(at, 'captures-output'),
    mark(at, 'virtual-clock'),
  ];
}

function functionDeclaration(routine: Routine, name: string, site: Site): Declaration | undefined {
  const { file } = site.scope;
  const kind = COLLECTED.exec(name)?.[1];
  if (!kind || !isTestFile(file.path) || routine.modifiers.length) return undefined;
  const [handle, extra] = routine.parameters;
  const fits =
    kind === 'Example' ? !handle && hasOutput(routine, file) : !extra && HANDLES[kind]?.test(handle?.type ?? '');
  if (!fits) return undefined;
  return { role: 'test', name, nameStart: routine.nameStart, marks: marksOf(kind, routine, site) };
}

export function isTestifySuite(receiver: string, { scope, resolver }: Site): boolean {
  const type = resolver.lookup(receiver, scope);
  const bases = type?.kind === 'type' ? resolver.ancestry(type.scope).external : undefined;
  if (!bases) return receiver.endsWith('Suite');
  return bases.some((base) => base.endsWith('Suite') || (receiver.endsWith('Suite') && !base.startsWith('sync.')));
}

function methodDeclaration(routine: Routine, name: string, receiver: string, site: Site): Declaration | undefined {
  const hook = HOOKS.find(([pattern]) => pattern.test(name))?.[1];
  if (hook) return { role: hook, name, nameStart: routine.nameStart, marks: [] };
  if (!name.startsWith('Test') || routine.modifiers.includes('returns')) return undefined;
  const [, handle, extra] = routine.parameters;
  const fits = handle ? !extra && GOCHECK_HANDLE.test(handle.type ?? '') : isTestifySuite(receiver, site);
  if (!fits) return undefined;
  return { role: 'test', name, nameStart: routine.nameStart, marks: [], framework: handle ? 'gocheck' : 'testify' };
}

/** A suite's teardown methods. They may be promoted from an embedded type, or declared in another file. */
export function suiteTeardowns(test: Scope, resolver: Resolver): { scope: Scope; teardown: readonly Code[] }[] {
  const receiver = test.owner?.kind === 'routine' ? test.owner.receiver : undefined;
  const suite = receiver && test.parent ? resolver.lookup(receiver, test.parent) : undefined;
  if (suite?.kind !== 'type') return [];
  return ['TearDownTest', 'AfterTest'].flatMap((name) => {
    const found = resolver.member(suite, name);
    const scope = found?.kind === 'routine' ? found.scopes[0] : undefined;
    // One from another package is a guard that the whole suite shares.
    return scope && scope.file.facts.namespace === test.file.facts.namespace ? [{ scope, teardown: scope.steps }] : [];
  });
}

export function routineDeclaration(routine: Routine, site: Site): Declaration | undefined {
  const { name, receiver } = routine;
  if (!name || !routine.steps) return undefined;
  if (buildTags(site.scope.file).some(({ text }) => text === 'ignore')) return undefined;
  return receiver ? methodDeclaration(routine, name, receiver, site) : functionDeclaration(routine, name, site);
}
