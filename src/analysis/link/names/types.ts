/** Types: their base types, extensions and members. */
import type { Scope, Target } from '../../languages/contract/names.js';
import { type Code, SELF } from '../../../model/code.js';
import { chainAt, linkAt } from '../../../model/chains.js';
import { neighbourFiles } from './modules.js';
import type { Lineage, Names } from './parts.js';
import { assignedValues, routineOf } from './scope.js';
import { isOpaque, UNKNOWN } from './targets.js';

/** Past the end of every file, and still a small integer, as every other offset is. */
const ANYWHERE = 2 ** 30 - 1;

export function typeNamed(names: Names, name: string, scope: Scope): Target {
  const links = name.split('.').map((part) => linkAt(ANYWHERE, ANYWHERE, part === 'Self' ? SELF : part));
  return names.target(chainAt(ANYWHERE, ANYWHERE, undefined, links), scope);
}

/** The type whose method the scope is, or is written in. */
export function selfType(names: Names, from: Scope): Target | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.owner?.kind === 'type') return { kind: 'type', scope };
    const receiver = routineOf(scope)?.receiver;
    if (receiver && scope.parent) return typeNamed(names, receiver, scope.parent);
  }
  return undefined;
}

/** What is declared under the name beside a type: in its own scope, and at the top of its package's files. */
function beside(names: Names, type: Scope, name: string, paths: readonly string[]): { code: Code; scope: Scope }[] {
  const scopes = [type.parent, ...paths.map((path) => names.sources.file(path)?.scope)];
  return scopes.flatMap((scope) => scope?.declarations(name).map((code) => ({ code, scope })) ?? []);
}

function partsOf(names: Names, type: Scope): Scope[] {
  const own = type.owner;
  const { naming } = names.sources.frontEnd(type.file);
  if (!own?.name || naming.wholeTypes) return [type];
  const isPart = (modifiers: string[]): boolean => modifiers.includes('extension') || modifiers.includes('partial');
  const { name } = own;
  const isWanted = (path: string): boolean =>
    names.opens(path) && (isPart(own.modifiers) || (naming.mayHoldPart?.(path, name, names.sources) ?? true));
  const parts = beside(names, type, name, neighbourFiles(names, name, type.file).filter(isWanted)).flatMap(
    ({ code, scope }) =>
      code.kind === 'type' && code !== own && (isPart(own.modifiers) || isPart(code.modifiers))
        ? [scope.enter(code)]
        : [],
  );
  return [type, ...parts];
}

/** Fills in the lineage, which is handed in so that a type that names itself as a base finds it. */
export function traceLineage(names: Names, type: Scope, lineage: Lineage): Lineage {
  const add = (scope: Scope): void => {
    if (!lineage.types.some((known) => known.owner === scope.owner)) lineage.types.push(scope);
  };
  const parts = partsOf(names, type);
  parts.forEach(add);
  for (const part of parts) {
    if (part.owner?.kind !== 'type' || !part.parent) continue;
    for (const base of part.owner.bases) {
      const { target, path } = names.call(base, part.parent);
      if (target.kind === 'type') {
        const inherited = names.ancestry(target.scope);
        inherited.types.slice().forEach(add);
        lineage.external.push(...inherited.external);
        lineage.production ||= inherited.production;
      } else {
        lineage.external.push(path);
        lineage.production ||= target.kind === 'production';
      }
    }
  }
  return lineage;
}

export function typeMember(names: Names, types: readonly Scope[], name: string, called = false): Target | undefined {
  const overloads: Scope[] = [];
  for (const type of types) {
    const { naming } = names.sources.frontEnd(type.file);
    const found = names.declared(name, type, Infinity, called) ?? outsideMethod(names, type, name);
    if (found?.kind === 'routine' && naming.overloads) overloads.push(...found.scopes);
    else if (found && overloads.length === 0) return isOpaque(found) ? (field(names, types, name) ?? found) : found;
  }
  return overloads.length > 0 ? { kind: 'routine', scopes: overloads } : field(names, types, name);
}

function outsideMethod(names: Names, type: Scope, name: string): Target | undefined {
  const paths = neighbourFiles(names, name, type.file, type.owner?.name).filter(
    (path) => names.opens(path) && names.sources.mayExtend(path, name),
  );
  const scopes = beside(names, type, name, paths).flatMap(({ code, scope }) =>
    code.kind === 'routine' && code.receiver && code.receiver === type.owner?.name ? [scope.enter(code)] : [],
  );
  return scopes.length > 0 ? { kind: 'routine', scopes } : undefined;
}

/** A field that exists because a method assigns it. */
function field(names: Names, types: readonly Scope[], name: string): Target | undefined {
  const values = types.flatMap((type) => assignedValues(type, `${SELF}.${name}`));
  if (values.length === 0) return undefined;
  const found = names.firstKnown(values);
  // One of several assignments is no constant.
  return values.length > 1 && found.kind === 'value' ? UNKNOWN : found;
}

export function constructorsOf(names: Names, type: Scope): Scope[] {
  return names
    .ancestry(type)
    .types.flatMap((part) =>
      part.steps.flatMap((step) =>
        step.kind === 'routine' && step.modifiers.includes('constructor') ? [part.enter(step)] : [],
      ),
    );
}
