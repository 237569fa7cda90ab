/** Facts about the production code that a test calls. It is read only for the tests that need it. */
import type { Scope } from '../../languages/contract/names.js';
import type { Code } from '../../model/code.js';
import { contains, unlabelled, walk } from '../../model/traverse.js';
import type { Linker } from '../linker.js';
import { isTestCode, routineOf, walkScoped } from '../names/scope.js';
import type { Beat } from './story.js';

/** A name that more files declare than this says little about which is meant. */
const MOST_NAMESAKES = 6;

/** The production routines that a call may run: the one that it resolves to, else those of its name. */
export function sourcesOf({ names, sources }: Linker, { code, scope }: Beat): Scope[] {
  if (code.kind !== 'chain') return [];
  const hop = names.thorough.call(code, scope).hops.findLast(({ link }) => link.args && link.name);
  if (!hop || hop.target.kind === 'external') return [];
  if (hop.target.kind === 'routine') return hop.target.scopes.filter((routine) => !isTestCode(routine));
  const paths = sources
    .filesDeclaring(hop.link.name, scope.file)
    .filter((path) => sources.layout.roleOf(path) === 'source');
  const found: Scope[] = [];
  for (const path of paths.length > MOST_NAMESAKES ? [] : paths) {
    const file = sources.file(path);
    if (!file) continue;
    walkScoped(file.scope.steps, file.scope, (part, around) => {
      if (part.kind === 'routine' && part.name === hop.link.name) found.push(around.enter(part));
    });
  }
  return found;
}

/** The arguments, as written, with which the routine or one that it calls in its own file calls the member. */
export function dataPassed(linker: Linker, routine: Scope, member: string, depth = 1): string | undefined {
  let data: string | undefined;
  const callees: Scope[] = [];
  walkScoped(routine.steps, routine, (code, scope) => {
    if (code.kind !== 'chain' || data) return;
    const given = code.links.find(({ name, args }) => name === member && args?.length)?.args?.filter(isData) ?? [];
    if (given.length > 0) data = given.map(({ start, end }) => scope.file.text.slice(start, end)).join(', ');
    const target =
      depth > 0 && code.links.length <= 2 && code.links.at(-1)?.args
        ? linker.names.call(code, scope).hops.at(-1)?.target
        : undefined;
    if (target?.kind === 'routine') callees.push(...target.scopes.filter(({ file }) => file === routine.file));
  });
  for (const callee of callees) data ??= dataPassed(linker, callee, member, depth - 1);
  return data;
}

/** Something that was worked out: no constant, no callback, and not just the caller itself. */
function isData(given: Code): boolean {
  const code = unlabelled(given);
  if (code.kind === 'literal' || code.kind === 'routine') return false;
  return contains(
    code,
    (part) =>
      part.kind === 'chain' &&
      !(part.links.length === 1 && /^(self|this|ctx|context)$/.test(part.links[0]?.name ?? '')),
  );
}

export function returnsAValue(routine: Scope): boolean {
  const { returnType, returnsLast } = routineOf(routine) ?? {};
  if (returnType) return !/^(void|None|Unit|Task|ValueTask|error|Void)$/.test(returnType);
  let returns = returnsLast === true && routine.steps.length === 1;
  for (const step of routine.steps) {
    walk(step, (code) => {
      returns ||=
        code.kind === 'exit' && code.how === 'return' && code.value !== undefined && code.value.kind !== 'literal';
      return code.kind !== 'routine';
    });
  }
  return returns;
}

export function callsMember(routine: Scope, member: string): boolean {
  return routine.steps.some((step) =>
    contains(step, (code) => code.kind === 'chain' && code.links.some(({ name }) => name === member)),
  );
}

/** The labels of the records that the routine writes out, and the types that it declares or makes. */
export function shapesMade(routine: Scope): { labels: Set<string>; types: Set<string> } {
  const labels = new Set<string>();
  const types = new Set(routineOf(routine)?.returnType?.split('.').slice(-1));
  for (const step of routine.steps) {
    walk(step, (code) => {
      if (code.kind !== 'collection') return;
      for (const item of code.items) if (item.kind === 'labelled') labels.add(item.label);
    });
  }
  return { labels, types };
}
