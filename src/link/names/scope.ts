import type { CodeFile, Scope } from '../../languages/contract/names.js';
import { type Code, type Routine, SELF, type TypeDefinition, WILDCARD } from '../../model/code.js';
import { forEachPart } from '../../model/traverse.js';

/** A piece of code, with the scope that its names are read in. */
export interface Scoped<T extends Code = Code> {
  code: T;
  scope: Scope;
}

const NONE: readonly never[] = [];

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export class CodeScope implements Scope {
  #declared: Map<string, Code[]> | undefined;
  #inner: Map<Code, CodeScope> | undefined;

  constructor(
    readonly file: CodeFile,
    readonly owner: Routine | TypeDefinition | undefined,
    readonly parent: Scope | undefined,
    readonly steps: readonly Code[],
  ) {}

  enter(owner: Routine | TypeDefinition): Scope {
    this.#inner ??= new Map();
    let scope = this.#inner.get(owner);
    if (!scope) this.#inner.set(owner, (scope = new CodeScope(this.file, owner, this, owner.steps ?? NONE)));
    return scope;
  }

  declarations(name: string): readonly Code[] {
    if (!this.#declared) {
      const declared = (this.#declared = new Map());
      for (const step of this.steps) declare(step, declared);
    }
    return this.#declared.get(name) ?? NONE;
  }
}

function declare(code: Code, declared: Map<string, Code[]>): void {
  if (code.kind === 'routine' || code.kind === 'type') {
    if (code.name) append(declared, code.name, code);
  } else if (code.kind === 'import') {
    append(declared, code.local, code);
  } else if (code.kind === 'binding') {
    for (const { name } of code.names) if (name !== WILDCARD) append(declared, name, code);
    if (code.value && code.value.kind !== 'routine' && code.value.kind !== 'chain') declare(code.value, declared);
  } else if (code.kind === 'block' || code.kind === 'attempt') {
    forEachPart(code, (part) => declare(part, declared));
  }
}

/** Visits all code in a scope, nested routines and types included, each with the scope that it is written in. */
export function walkScoped(steps: readonly Code[], scope: Scope, visit: (code: Code, scope: Scope) => void): void {
  const step = (code: Code): void => {
    visit(code, scope);
    if (code.kind === 'routine' || code.kind === 'type') walkScoped(code.steps ?? NONE, scope.enter(code), visit);
    else forEachPart(code, step);
  };
  steps.forEach(step);
}

const assignments = new WeakMap<Scope, Map<string, Scoped[]>>();

/** The values that anything in the scope assigns to a variable, or as `this.name` to a field. */
export function assignedValues(scope: Scope, name: string): readonly Scoped[] {
  let index = assignments.get(scope);
  if (!index) {
    const found = (index = new Map<string, Scoped[]>());
    walkScoped(scope.steps, scope, (code, inner) => {
      if (code.kind !== 'assignment' || code.target.kind !== 'chain' || code.target.head) return;
      const [first, second, third] = code.target.links;
      if (!first || third) return;
      const value = { code: code.value, scope: inner };
      if (!second) append(found, first.name, value);
      else if (isSelf(first.name, inner)) append(found, `${SELF}.${second.name}`, value);
    });
    assignments.set(scope, index);
  }
  return index.get(name) ?? NONE;
}

/** Whether the name stands for the object that the code is a method of. */
export function isSelf(name: string, from: Scope): boolean {
  if (name === SELF) return true;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const parameter = routineOf(scope)?.parameters.find((candidate) => candidate.name === name);
    if (parameter) return parameter.self === true;
  }
  return false;
}

export function routineOf(scope: Scope): Routine | undefined {
  return scope.owner?.kind === 'routine' ? scope.owner : undefined;
}

/** Whether the scope is test code, in which the language's own `assert` is a check. */
export function isTestCode(from: Scope): boolean {
  if (from.file.role === 'test' || from.file.role === 'support') return true;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.owner?.modifiers.includes('test-only')) return true;
  }
  return false;
}
