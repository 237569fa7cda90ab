/** Who holds each created double, and the assignments that put one in a member's place. */
import type { DoubleUse, DoubleTable } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import { chainAt, linkAt } from '../../../model/chains.js';
import type { Assignment, Binding, Code } from '../../../model/code.js';
import type { Trace } from '../behaviour/trace.js';
import type { Linker } from '../linker.js';
import { isSelf } from '../names/scope.js';
import { type Creation, creationOf, doubleTableOf, NO_USES } from './uses.js';

export interface Store {
  code: Binding | Assignment;
  scope: Scope;
  value: Code;
  uses: readonly DoubleUse[];
  /** The variable or field, when the value is a new double. */
  holder: Code | undefined;
}

type UsesOfCalls = ReadonlyMap<Code, readonly DoubleUse[]>;

export function storesIn(linker: Linker, trace: Trace, start: Scope, calls: UsesOfCalls): Store[] {
  const stores: Store[] = [];
  const doubleTable = doubleTableOf(linker, start);
  for (const { code, scope } of trace.stores) {
    const store = isOnlyDeclared(scope, start) ? undefined : storeOf(linker, doubleTable, code, scope, calls);
    if (store) stores.push(store);
  }
  return stores;
}

/** Whether the scope is inside a type or a named function. */
function isOnlyDeclared(from: Scope, start: Scope): boolean {
  for (let scope: Scope | undefined = from; scope && scope !== start; scope = scope.parent) {
    if (scope.owner?.kind === 'type' || scope.owner?.name) return true;
  }
  return false;
}

function storeOf(
  linker: Linker,
  doubleTable: DoubleTable | undefined,
  code: Binding | Assignment,
  scope: Scope,
  calls: UsesOfCalls,
): Store | undefined {
  let value = code.value ?? code;
  while (value.kind === 'assignment') value = value.value;
  let created = createdBy(linker, value, scope, calls);
  if (code.kind === 'binding') {
    created ??= doubleTable?.ofBinding?.(code, scope, linker.names);
    return created && { code, scope, value, uses: [created], holder: nameChain(code.names[0]?.name ?? '', code.end) };
  }
  const replacement = doubleTable?.ofAssignment?.(code, scope, linker.names);
  if (replacement) return { code, scope, value, uses: replacement, holder: undefined };
  if (!isMember(code.target, scope)) return created && { code, scope, value, uses: [created], holder: code.target };
  const answer = created?.answer ?? (value.kind === 'routine' ? 'computed' : undefined);
  const uses: readonly DoubleUse[] = answer
    ? [{ does: 'replace', what: { on: code.target }, answer, family: created?.family }]
    : NO_USES;
  return { code, scope, value, uses, holder: undefined };
}

function createdBy(linker: Linker, value: Code, scope: Scope, calls: UsesOfCalls): Creation | undefined {
  const { kind } = value;
  if (kind === 'collection') return creationOf(linker, value, scope);
  if (kind === 'binding') return doubleTableOf(linker, scope)?.ofBinding?.(value, scope, linker.names);
  return kind === 'chain' && calls.size > 0 ? calls.get(value)?.find((use) => use.does === 'create') : undefined;
}

/** A member of another object, and not a variable or one of the test's own fields. */
function isMember(target: Code, scope: Scope): boolean {
  if (target.kind !== 'chain') return false;
  const { head, links } = target;
  return head !== undefined || links.length > 2 || (links.length === 2 && !isSelf(links[0]?.name ?? '', scope));
}

function nameChain(name: string, at: number): Code {
  return chainAt(at, at, undefined, [linkAt(at, at, name)]);
}
