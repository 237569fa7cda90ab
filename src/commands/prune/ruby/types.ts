/** The classes, modules and constants of one run. */
import type { CodeFile, Repository } from '../../../analysis/languages/contract/names.js';
import type { Code, TypeDefinition } from '../../../model/code.js';
import { basesOf, type Declared, declarationOf, methodsOf, readersOf } from './declarations.js';
import { type Closure, type Frame, type Instance, term, type Value } from './values.js';

interface Runner {
  frameFor(file: CodeFile): Frame;
  evaluate(code: Code, frame: Frame): Value;
}

type Part = { code: TypeDefinition; file: CodeFile };

export class Types {
  readonly #declared = new Map<string, Declared | undefined>();
  readonly #values = new Map<string, Value>();
  readonly #parts = new WeakMap<Instance, Part[]>();

  constructor(
    private readonly repository: Repository,
    private readonly opens: (path: string) => boolean,
    private readonly runner: Runner,
  ) {}

  constant(name: string, from: CodeFile): Value {
    const key = `${from.path} ${name}`;
    if (!this.#declared.has(key)) this.#declared.set(key, declarationOf(name, from, this.repository, this.opens));
    const declared = this.#declared.get(key);
    const [first] = declared?.parts ?? [];
    if (!declared || !first) return term(name);
    const identity = first.code.kind === 'type' ? declared.fullName : `${first.scope.file.path} ${declared.fullName}`;
    let value = this.#values.get(identity);
    if (!value) {
      // A constant that is defined by itself stays unknown.
      this.#values.set(identity, term(name));
      value =
        first.code.kind === 'type'
          ? this.#typeOf(declared)
          : this.runner.evaluate(first.code, this.runner.frameFor(first.scope.file));
      this.#values.set(identity, value);
    }
    return value;
  }

  isType(value: Value): value is Instance {
    return value.kind === 'instance' && this.#parts.has(value) && /^[A-Z]/.test(value.name);
  }

  /** An object of the class or module, on which `initialize` has not run. */
  instantiate(type: Instance): Instance {
    const parts = this.#parts.get(type) ?? [];
    const made: Instance = {
      kind: 'instance',
      name: `a ${type.name}`,
      fields: new Map(),
      method: (name) => this.#methodIn(parts, name, false, new Set()),
    };
    this.#parts.set(made, parts);
    return made;
  }

  hasReader(of: Instance, name: string, seen = new Set<Instance>()): boolean {
    if (seen.has(of)) return false;
    seen.add(of);
    const parts = this.#parts.get(of) ?? [];
    return (
      parts.some(({ code }) => readersOf(code).includes(name)) ||
      this.#bases(parts).some((base) => this.hasReader(base, name, seen))
    );
  }

  /** The method that `super` runs from within the given one. */
  inherited(of: Instance, name: string, running: ReadonlySet<unknown>): Closure | undefined {
    return this.#methodIn(this.#parts.get(of) ?? [], name, this.isType(of), new Set(), running);
  }

  #typeOf({ fullName, parts: placed }: Declared): Instance {
    const parts = placed.flatMap(({ code, scope }) => (code.kind === 'type' ? [{ code, file: scope.file }] : []));
    const type: Instance = {
      kind: 'instance',
      name: fullName,
      fields: new Map(),
      // `extend self` and `module_function` make any method of a module its own.
      method: (name) => this.#methodIn(parts, name, true, new Set()) ?? this.#methodIn(parts, name, false, new Set()),
    };
    this.#parts.set(type, parts);
    return type;
  }

  #bases(parts: readonly Part[]): Instance[] {
    return parts
      .flatMap(({ code, file }) => basesOf(code).map((base) => this.constant(base.links[0]?.name ?? '', file)))
      .filter((base) => this.isType(base));
  }

  #methodIn(
    parts: readonly Part[],
    name: string,
    isStatic: boolean,
    seen: Set<Instance>,
    passed?: ReadonlySet<unknown>,
  ): Closure | undefined {
    for (const { code, file } of parts) {
      const routine = methodsOf(code).findLast(
        (one) => one.name === name && one.modifiers.includes('static') === isStatic && !passed?.has(one),
      );
      if (routine) return { kind: 'closure', routine, frame: this.runner.frameFor(file) };
    }
    for (const base of this.#bases(parts)) {
      if (seen.has(base)) continue;
      seen.add(base);
      const found = this.#methodIn(this.#parts.get(base) ?? [], name, isStatic, seen, passed);
      if (found) return found;
    }
    return undefined;
  }
}
