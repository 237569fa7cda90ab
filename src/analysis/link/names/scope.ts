import type { CodeFile, Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import { type Code, type Parameter, type Routine, SELF, type TypeDefinition, WILDCARD } from '../../../model/code.js';
import { append } from '../../../model/group.js';
import { forEachPart } from '../../../model/traverse.js';

/** A piece of code, with the scope that its names are read in. */
export interface Scoped<T extends Code = Code> {
  code: T;
  scope: Scope;
}

const NONE: readonly never[] = [];

export class CodeScope implements Scope {
  readonly notes: unknown[] = [];
  /** Null when it declares nothing. */
  #declared: Map<string, Code[]> | null | undefined;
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
    if (this.#declared === undefined) {
      this.#declared = null;
      for (let index = 0; index < this.steps.length; index += 1) this.#declare(this.steps[index]!);
    }
    return this.#declared?.get(name) ?? NONE;
  }

  #declare(code: Code): void {
    const { kind } = code;
    if (kind === 'chain') return;
    if (kind === 'routine' || kind === 'type') {
      if (code.name) this.#add(code.name, code);
    } else if (kind === 'import') {
      this.#add(code.local, code);
    } else if (kind === 'binding') {
      for (const { name } of code.names) if (name !== WILDCARD) this.#add(name, code);
      if (code.value && code.value.kind !== 'routine' && code.value.kind !== 'chain') this.#declare(code.value);
    } else if (kind === 'block' || kind === 'attempt') {
      forEachPart(code, (part) => this.#declare(part));
    }
  }

  #add(name: string, code: Code): void {
    append((this.#declared ??= new Map()), name, code);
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

const assignments = new PerScope<Map<string, Scoped[]>>();

function assignmentsIn(outer: Scope): Map<string, Scoped[]> {
  const found = new Map<string, Scoped[]>();
  let scope = outer;
  const visit = (code: Code): void => {
    const { kind } = code;
    if (kind === 'literal') return;
    if (kind === 'assignment' && code.target.kind === 'chain' && !code.target.head) {
      const [first, second, third] = code.target.links;
      const value = { code: code.value, scope };
      if (first && !second) append(found, first.name, value);
      else if (first && second && !third && isSelf(first.name, scope)) append(found, `${SELF}.${second.name}`, value);
    }
    const around = scope;
    if (kind === 'routine' || kind === 'type') scope = scope.enter(code);
    forEachPart(code, visit);
    scope = around;
  };
  outer.steps.forEach(visit);
  return found;
}

/** The values that anything in the scope assigns to a variable, or as `this.name` to a field. */
export function assignedValues(scope: Scope, name: string): readonly Scoped[] {
  let index = assignments.get(scope);
  if (!index) {
    index = assignmentsIn(scope);
    assignments.set(scope, index);
  }
  return index.get(name) ?? NONE;
}

/** Whether the name stands for the object that the code is a method of. */
export function isSelf(name: string, from: Scope): boolean {
  if (name === SELF) return true;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const parameter = parameterOf(scope, name);
    if (parameter) return parameter.self === true;
  }
  return false;
}

export function routineOf(scope: Scope): Routine | undefined {
  return scope.owner?.kind === 'routine' ? scope.owner : undefined;
}

export function parameterOf({ owner }: Scope, name: string): Parameter | undefined {
  if (owner?.kind !== 'routine') return undefined;
  const { parameters } = owner;
  for (let index = 0; index < parameters.length; index += 1)
    if (parameters[index]!.name === name) return parameters[index];
  return undefined;
}

/** Whether the scope is test code, in which the language's own `assert` is a check. */
export function isTestCode(from: Scope): boolean {
  if (from.file.role === 'test' || from.file.role === 'support') return true;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.owner?.modifiers.includes('test-only')) return true;
  }
  return false;
}
