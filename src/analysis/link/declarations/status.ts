/** Whether a test runs, from its marks and its body. */
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import type { Span } from '../../../model/code.js';
import type { Mark, TestCase, TestStatus } from '../../../model/tests.js';
import { bareName } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import { marksIn } from '../behaviour/body-marks.js';
import { traceOf } from '../behaviour/trace.js';
import { traitsOf } from '../behaviour/traits.js';
import { explainsAnEmptyBody } from '../behaviour/wording.js';
import type { Linker } from '../linker.js';
import { typeMember } from '../names/types.js';
import type { FoundTest, Group, Runnable } from './found.js';

const TODO_REASON = /^\W*(todo|tbd|to do|not (yet )?implemented( yet)?|unimplemented|implement me)\W*$/i;
const TODO_LEAD = /^\W*(todo|tbd)\b/i;
const TODO_COMMENT = /\b(TODO|FIXME|TBD)\b|\btodo:/i;
const EXISTS = /(?<!not (to )?)\b(not (to )?(be )?(null|nil|none)|be defined)$/;

export function bodyOf(test: FoundTest, file: CodeFile): TestCase['body'] {
  if (file.facts.syntaxErrors.some((error) => error.start <= test.end && test.start <= error.end)) return 'unparsed';
  if (!test.scope) return test.declaration.body ? 'elsewhere' : 'missing';
  return test.scope.steps.length > 0 ? 'code' : 'empty';
}

/** The marks of the declaration, and those that the body amounts to. */
export function marksOfTest(linker: Linker, test: FoundTest, body: TestCase['body'], comments: Span[]): Mark[] {
  const { declaration, scope } = test;
  const marks = [...declaration.marks];
  const atName = { start: declaration.nameStart, end: declaration.nameStart };
  const isOff = marks.some(({ kind }) => kind === 'skip' || kind === 'todo');
  if (body === 'missing' && !isOff) marks.push({ kind: 'todo', ...atName });
  if (scope && body === 'code' && !isOff) marks.push(...marksIn(linker, traceOf(linker, scope)));
  if (scope && body === 'empty' && !isOff) {
    const remarks = comments.map(({ start, end }) => scope.file.text.slice(start, end));
    const isPlanned = remarks.some((remark) => TODO_COMMENT.test(remark));
    if (overridesATest(linker, test)) marks.push({ kind: 'skip', ...atName, text: 'an empty override turns it off' });
    else if (isPlanned) marks.push({ kind: 'todo', ...atName });
    else if (remarks.some(explainsAnEmptyBody)) marks.push({ kind: 'may-not-check', ...atName });
  }
  if (marks.length === 0) return marks;
  // "TODO: fix the race" on a written test is a reason to skip it, and no placeholder.
  const isUnwritten = !scope || holdsOnly(scope, marks);
  const isTodo = (text: string): boolean => TODO_REASON.test(text) || (isUnwritten && TODO_LEAD.test(text));
  return marks.map((mark) => (mark.kind === 'skip' && isTodo(mark.text ?? '') ? { ...mark, kind: 'todo' } : mark));
}

function holdsOnly({ steps }: Scope, marks: readonly Mark[]): boolean {
  return steps.every((step) => marks.some(({ start }) => step.start <= start && start < step.end));
}

/** Its one step asserts that a variable from its set-up is not null. */
function onlyChecksItsFixture(linker: Linker, scope: Scope): boolean {
  const [only, second] = traceOf(linker, scope).events;
  if (!only?.call || second || scope.steps.length > 1 || only.meaning?.is !== 'check') return false;
  const { links } = only.call.chain;
  const [given, more] = links.flatMap(({ args }) => args ?? []);
  return !more && bareName(given) !== undefined && EXISTS.test(wordsOf(links.map(({ name }) => name).join(' ')));
}

export function natureOfSkipped(linker: Linker, test: Runnable): TestCase['whenSkipped'] {
  if (holdsOnly(test.scope, test.marks) || onlyChecksItsFixture(linker, test.scope)) return 'placeholder';
  if (linker.sources.frontEnd(test.scope.file).conventions.isOptIn?.(test.scope, linker.names)) return 'opt-in';
  const setUp = test.hooks.filter(({ role }) => role.startsWith('before')).map(({ scope }) => scope);
  return traitsOf(linker, test, setUp, false).some(({ kind }) => kind === 'network') ? 'network' : undefined;
}

function overridesATest({ names }: Linker, { group, scope }: FoundTest): boolean {
  const name = scope?.owner?.name;
  if (!name || !group.type) return false;
  const inherited = typeMember(names, names.ancestry(group.type).types.slice(1), name);
  if (inherited?.kind === 'routine') return inherited.scopes.some((routine) => routine.steps.length > 0);
  return scope.owner?.modifiers.includes('override') ?? false;
}

/** A skip in a hook that runs before its tests is a mark on the group. */
export function marksOfGroup(linker: Linker, group: Group, file: CodeFile): Mark[] {
  if (group.hooks.length === 0) return group.marks;
  const isWithin = ({ start }: Span): boolean => group.start <= start && start < group.end;
  const fromHooks = group.hooks
    .filter(({ role, scope }) => role.startsWith('before') && scope.file === file)
    .flatMap(({ scope }) => marksIn(linker, traceOf(linker, scope)))
    .filter((mark) => mark.kind !== 'todo' && isWithin(mark));
  return [...group.marks, ...fromHooks];
}

export function statusOf(marks: readonly Mark[]): TestStatus {
  if (marks.length === 0) return 'active';
  const has = (kind: Mark['kind']): boolean => marks.some((mark) => mark.kind === kind);
  if (has('todo')) return 'todo';
  if (has('skip')) return 'skipped';
  return has('conditional-skip') || has('expected-failure') ? 'conditional' : 'active';
}
