/** Gives each object and member one spelling, so that a stub, a call and a verification of it can be matched. */
import type { Reference } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import { type Code, type Import, INDEX, type Link, SELF } from '../../../model/code.js';
import type { Linker } from '../linker.js';
import { assignedValues, isSelf, routineOf, type Scoped } from '../names/scope.js';
import { doubleTableOf, usesOf } from './uses.js';

export type Key = readonly string[];

const DEEPEST_ALIAS = 4;

export function startsWith(key: Key, prefix: Key): boolean {
  return prefix.length > 0 && prefix.length <= key.length && prefix.every((name, index) => key[index] === name);
}

/** Each start of the key as one string, the whole key last. */
export function prefixesOf(key: Key): string[] {
  let prefix = '';
  return key.map((name) => (prefix += `${name.length}:${name}`));
}

/** The end of a key, which is enough for a person. */
export function spell(key: Key): string {
  return key
    .filter((name) => key.length === 1 || !name.includes('/'))
    .slice(-3)
    .join('.')
    .replaceAll(`.${INDEX}`, '[…]');
}

export function keyOfReference(linker: Linker, { on, module, members = [] }: Reference, scope: Scope, depth = 0): Key {
  const owner = on ? keyOf(linker, on, scope, depth) : module ? keyOfModule(linker, module, scope) : [];
  if (members.length === 0) return owner;
  const transparent = doubleTableOf(linker, scope)?.transparent;
  return owner.concat(members.filter((name) => !transparent?.includes(name)));
}

export function keyOf(linker: Linker, code: Code, scope: Scope, depth = 0): Key {
  if (code.kind === 'operation' && code.operator === 'await' && code.operands[0])
    return keyOf(linker, code.operands[0], scope, depth);
  if (code.kind === 'import') return keyOfImport(linker, code, scope);
  if (code.kind !== 'chain') return [];
  const { head, links } = code;
  if (head) return withMembers(linker, keyOf(linker, head, scope, depth), links, 0, scope);
  const first = namedFrom(links, 0);
  const second = namedFrom(links, first + 1);
  // A field is the same thing with and without `this`.
  const isField = second < links.length && isSelf(links[first]?.name ?? '', scope);
  const at = isField ? second : first;
  const root = links[at]?.name ?? '';
  const origin = depth < DEEPEST_ALIAS ? originOf(linker, root, scope, isField, code.start) : undefined;
  return withMembers(linker, (origin && aliasedKey(linker, origin, depth + 1)) ?? [root], links, at + 1, scope);
}

/** The index of the next link that has a name. */
function namedFrom(links: readonly Link[], start: number): number {
  let index = start;
  while (index < links.length && !links[index]?.name) index += 1;
  return index;
}

function withMembers(linker: Linker, owner: Key, links: readonly Link[], start: number, scope: Scope): Key {
  if (start >= links.length) return owner;
  const transparent = doubleTableOf(linker, scope)?.transparent;
  const key = owner.slice();
  for (let index = start; index < links.length; index += 1) {
    const name = links[index]?.name;
    if (name && !transparent?.includes(name)) key.push(name);
  }
  return key;
}

/** The last name of the code's key, where that shows without following a variable. */
export function writtenEndOf(linker: Linker, code: Code, scope: Scope): string | undefined {
  if (code.kind !== 'chain') return undefined;
  const { head, links } = code;
  const first = links[0]?.name;
  const last = links.at(-1)?.name;
  const isMember = head !== undefined || (first && links.length > 1 && !isSelf(first, scope));
  return isMember && last && !doubleTableOf(linker, scope)?.transparent?.includes(last) ? last : undefined;
}

/** The code that gives a variable or a field its value. */
export function originOf(
  linker: Linker,
  name: string,
  from: Scope,
  isField: boolean,
  at = Infinity,
): Scoped | undefined {
  const { doubleTable } = linker.sources.frontEnd(from.file);
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const routine = routineOf(scope);
    if (!isField && scope.parent && routine?.parameters.some((parameter) => parameter.name === name)) {
      const decorator = doubleTable?.decoratorFor?.(name, routine, scope.parent, linker.names);
      return decorator && { code: decorator, scope: scope.parent };
    }
    const all = isField && scope.owner?.kind !== 'type' ? [] : scope.declarations(name);
    if (all.length === 0 && !isField) continue;
    const declared = all.findLast((code) => code.end <= at) ?? all.at(-1);
    if (declared?.kind === 'import') return { code: declared, scope };
    if (declared?.kind === 'routine') {
      const [only, second] = declared.parameters.length === 0 && declared.returnsLast ? (declared.steps ?? []) : [];
      return only && !second ? { code: only, scope: scope.enter(declared) } : undefined;
    }
    if (declared?.kind === 'binding') {
      const isWhole = declared.names.length === 1 && !declared.names[0]?.path;
      const value = declared.value?.kind === 'literal' ? undefined : declared.value;
      return value
        ? isWhole
          ? { code: value, scope }
          : undefined
        : (firstAssigned(scope, name) ?? { code: declared, scope });
    }
    const field = isField && (scope.owner?.kind === 'type' || !scope.parent) ? firstAssigned(scope, name) : undefined;
    if (declared || field) return field;
  }
  return undefined;
}

function firstAssigned(scope: Scope, name: string): Scoped | undefined {
  return assignedValues(scope, `${SELF}.${name}`)[0] ?? assignedValues(scope, name)[0];
}

/** A variable stands for what it was imported as, what it names, or what its value replaces. */
function aliasedKey(linker: Linker, { code, scope }: Scoped, depth: number): Key | undefined {
  if (code.kind === 'import') return keyOfImport(linker, code, scope);
  if (code.kind === 'assignment') return keyOf(linker, code.target, scope, depth);
  if (code.kind !== 'chain') return undefined;
  if (!code.links.some(({ args }) => args)) return keyOf(linker, code, scope, depth);
  const uses = usesOf(linker, linker.names.call(code, scope));
  const meant =
    uses.find((use) => use.does === 'replace')?.what ?? uses.find((use) => use.does === 'nothing')?.standsFor;
  const key = meant && keyOfReference(linker, meant, scope, depth);
  return key?.length ? key : undefined;
}

function keyOfImport(linker: Linker, { module, names }: Import, scope: Scope): Key {
  return [...keyOfModule(linker, module, scope), ...names.filter((name) => name !== 'default')];
}

function keyOfModule({ sources }: Linker, module: string, { file }: Scope): Key {
  const { naming } = sources.frontEnd(file);
  if (naming.submodule || !naming.forwards) return module.split('.').filter(Boolean);
  // Where modules are paths, several spellings lead to one file.
  return [naming.moduleFiles(module, undefined, file, sources)[0] ?? module.replace(/^node:/, '')];
}
