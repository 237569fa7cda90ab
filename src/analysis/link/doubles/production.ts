/** Facts about the production code that a test calls. It is read only for the tests that need it. */
import type { Scope } from '../../languages/contract/names.js';
import { type Code, SELF } from '../../../model/code.js';
import { contains, unlabelled, walk } from '../../../model/traverse.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { routinesIn } from '../names/routines.js';
import { isTestCode, routineOf, walkScoped } from '../names/scope.js';
import type { Key } from './keys.js';
import { UNWRAPS } from './flow.js';
import type { Step } from './steps.js';

/** A name that more files declare than this says little about which is meant. */
const MOST_NAMESAKES = 6;

export const CALLBACK_NAME = /^on[A-Z]|(?:[cC]allback|[lL]istener)$/;

/** The production routines that a call may run: the one that it resolves to, else those of its name. */
export function sourcesOf(
  { linker: { names, sources }, test }: { linker: Linker; test: Runnable },
  { code, scope }: Step,
): Scope[] {
  if (code.kind !== 'chain') return [];
  const hop = names.thorough
    .call(code, scope)
    .hops.findLast(({ link }) => link.args && link.name && !UNWRAPS.test(link.name));
  // What hangs on a field that nothing declares, or on an object of a class that the runner supplies, is no library's.
  const mayBeOwn = hop?.path.startsWith(`${SELF}.`) || /^[a-z_]+\.new\(\)/.test(hop?.path ?? '');
  if (!hop || (hop.target.kind === 'external' && !mayBeOwn)) return [];
  if (hop.target.kind === 'routine') return hop.target.scopes.filter((routine) => !isTestCode(routine));
  // Every service object has a `call`: then it is that of the type which the chain or the suite names.
  const types = [...code.links.map(({ name }) => name), test.titles[0] ?? ''].filter((name) => /^[A-Z]/.test(name));
  return routinesNamed(sources, hop.link.name, scope, types);
}

/** The methods of a name in the production type that the suite is named for. */
export function methodsOfSubject({ sources }: Linker, { titles, scope }: Runnable, name: string): Scope[] {
  const homes = sources.filesDeclaring(titles[0] ?? '', scope.file);
  return homes.flatMap((path) => {
    const file = sources.layout.roleOf(path) === 'source' ? sources.file(path) : undefined;
    return (file && routinesIn(file).get(name)) ?? [];
  });
}

/** The production routines of a name. Where there are many, those in the files of these types. */
function routinesNamed(sources: Linker['sources'], name: string, scope: Scope, types: readonly string[]): Scope[] {
  const paths = sources.filesDeclaring(name, scope.file).filter((path) => sources.layout.roleOf(path) === 'source');
  const found: Scope[] = [];
  const homes = new Set(types.flatMap((type) => sources.filesDeclaring(type.split('::').at(-1) ?? '', scope.file)));
  for (const path of paths.length > MOST_NAMESAKES ? paths.filter((one) => homes.has(one)) : paths) {
    const file = sources.file(path);
    if (!file) continue;
    walkScoped(file.scope.steps, file.scope, (part, around) => {
      if (part.kind === 'routine' && part.name === name) found.push(around.enter(part));
    });
  }
  return found;
}

/** The arguments, as written, that the routines or their callees in the same file pass to the member that ends the key. */
export function dataPassed(linker: Linker, routines: readonly Scope[], key: Key): string | undefined {
  const bare = (name = ''): string => name.replace(/^[_@]+/, '').toLowerCase();
  const calls = routines.flatMap((routine) => callsOf(linker, routine, key.at(-1) ?? '', 1));
  // Several objects have a `send`, so a call on one that is named like the double comes first.
  const onOwner = calls.filter(({ owner }) => bare(owner) === bare(key.at(-2)));
  return (onOwner.length > 0 ? onOwner : calls).find(({ data }) => data)?.data;
}

/** Whether the member that ends the key takes nothing but callbacks, going by its calls in the routines or else by its declarations. */
export function carriesNoData(linker: Linker, routines: readonly Scope[], key: Key, from: Scope): boolean {
  const member = key.at(-1) ?? '';
  const calls = routines.flatMap((routine) => callsOf(linker, routine, member, 1));
  if (calls.length > 0) return calls.every(({ args }) => args.every((given) => unlabelled(given).kind === 'routine'));
  const declared = routinesNamed(linker.sources, member, from, []);
  const takesNoData = (routine: Scope): boolean =>
    routineOf(routine)?.parameters.every(({ name, self }) => self || CALLBACK_NAME.test(name)) ?? false;
  return declared.length > 0 && declared.every(takesNoData);
}

function callsOf(
  linker: Linker,
  routine: Scope,
  member: string,
  depth: number,
): { owner?: string; args: Code[]; data: string }[] {
  const calls: ReturnType<typeof callsOf> = [];
  const callees: Scope[] = [];
  walkScoped(routine.steps, routine, (code, scope) => {
    if (code.kind !== 'chain') return;
    const index = code.links.findIndex(({ name, args }) => name === member && args);
    const args = code.links[index]?.args;
    const given = args?.filter(isData).map(({ start, end }) => scope.file.text.slice(start, end));
    if (args && given) calls.push({ owner: code.links[index - 1]?.name, args, data: given.join(', ') });
    const mayBeOwn = depth > 0 && code.links.length <= 2 && code.links.at(-1)?.args;
    const target = mayBeOwn ? linker.names.call(code, scope).hops.at(-1)?.target : undefined;
    if (target?.kind === 'routine') callees.push(...target.scopes.filter(({ file }) => file === routine.file));
  });
  return [...calls, ...callees.flatMap((callee) => callsOf(linker, callee, member, depth - 1))];
}

/** Something that was worked out: no constant, no callback, and not just the caller itself. */
function isData(given: Code): boolean {
  const code = unlabelled(given);
  const isNamedConstant = code.kind === 'chain' && /^[A-Z][A-Z\d_]+$/.test(code.links.at(-1)?.name ?? '');
  if (code.kind === 'literal' || code.kind === 'routine' || isNamedConstant) return false;
  return contains(
    code,
    (part) =>
      part.kind === 'chain' &&
      !(part.links.length === 1 && /^(self|this|ctx|cx|context|ct|cancellationToken)$/.test(part.links[0]?.name ?? '')),
  );
}

export function returnsAValue(routine: Scope): boolean {
  const { returnType, returnsLast } = routineOf(routine) ?? {};
  if (returnType) return !/^(void|None|Unit|Task|ValueTask|error|Void)$/.test(returnType);
  let returns = returnsLast === true && routine.steps.length === 1;
  for (const statement of routine.steps) {
    walk(statement, (code) => {
      returns ||=
        code.kind === 'exit' && code.how === 'return' && code.value !== undefined && code.value.kind !== 'literal';
      return code.kind !== 'routine';
    });
  }
  return returns;
}

/** Whether the routine calls the member other than as a statement of its own. */
export function usesAnswerOf(routine: Scope, member: string): boolean {
  const result = routineOf(routine)?.returnsLast ? routine.steps.at(-1) : undefined;
  const dropped = new Set<Code | undefined>();
  const drop = (step: Code): void => {
    if (step.kind === 'block') step.arms.flat().forEach(drop);
    else if (step.kind === 'attempt')
      [step.steps, ...step.handlers.map(({ steps }) => steps), step.after].flat().forEach(drop);
    else dropped.add(step.kind === 'operation' && step.operator === 'await' ? step.operands[0] : step);
  };
  routine.steps.filter((step) => step !== result).forEach(drop);
  const usesIt = (code: Code): boolean =>
    code.kind === 'chain' &&
    code.links.slice(0, dropped.has(code) ? -1 : undefined).some(({ name }) => name === member);
  return routine.steps.some((statement) => contains(statement, usesIt));
}

export function callsMember(routine: Scope, member: string): boolean {
  return routine.steps.some((statement) =>
    contains(statement, (code) => code.kind === 'chain' && code.links.some(({ name }) => name === member)),
  );
}

/** The labels of the records that the routine writes out, and the types that it declares or makes. */
export function shapesMade(routine: Scope): { labels: Set<string>; types: Set<string> } {
  const labels = new Set<string>();
  const types = new Set(routineOf(routine)?.returnType?.split('.').slice(-1));
  for (const statement of routine.steps) {
    walk(statement, (code) => {
      if (code.kind !== 'collection') return;
      for (const item of code.items) if (item.kind === 'labelled') labels.add(item.label);
    });
  }
  return { labels, types };
}
