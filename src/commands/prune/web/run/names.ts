/** The values of names in one run of a test. What the run has not bound, the linker resolves. */
import type { Scope, Target } from '../../../../analysis/languages/contract/names.js';
import type { Names } from '../../../../analysis/link/names/parts.js';
import { routineOf } from '../../../../analysis/link/names/scope.js';
import { type Binding, type Code, SELF, SUPER } from '../../../../model/code.js';
import { constant, type Fields, type Frame, step, type Trail, unknown, type Value } from './values.js';

export abstract class Environment {
  readonly #frames = new Map<Scope, Frame>();
  readonly #instances = new Map<Scope, Fields>();
  readonly #modules = new Map<Trail, Target>();
  /** Mocha's `this`, which hooks and tests share. */
  protected readonly context: Fields = { kind: 'record', fields: new Map() };

  constructor(protected readonly names: Names) {}

  /** The value of code that ran before the test did, so its calls are not the test's. */
  abstract quietly(code: Code, frame: Frame): Value;
  protected abstract construct(type: Scope, args: Value[]): Fields;

  /** The frame of a file, a group or anything else that the run did not enter itself. */
  frameOf(scope: Scope): Frame {
    let frame = this.#frames.get(scope);
    if (!frame) {
      frame = { scope, variables: new Map(), outer: scope.parent && this.frameOf(scope.parent) };
      this.#frames.set(scope, frame);
    }
    return frame;
  }

  protected closure(scope: Scope, self?: Value): Value {
    return { kind: 'function', scope, outer: scope.parent && this.frameOf(scope.parent), self };
  }

  protected holderOf(name: string, from: Frame): Frame | undefined {
    for (let frame: Frame | undefined = from; frame; frame = frame.outer) {
      const { scope, variables } = frame;
      if (variables.has(name)) return frame;
      if (scope.owner?.kind === 'type') continue;
      if (scope.declarations(name).length > 0) return frame;
      if (routineOf(scope)?.parameters.some((parameter) => parameter.name === name)) return frame;
    }
    return undefined;
  }

  protected lookup(name: string, from: Frame): Value {
    const frame = this.holderOf(name === SUPER ? SELF : name, from);
    if (name === SELF || name === SUPER) return frame?.variables.get(SELF) ?? this.context;
    if (!frame) return this.#fromTarget(this.names.lookup(name, from.scope), name);
    if (!frame.variables.has(name)) {
      // Bound first, so that a name that is made from itself ends.
      frame.variables.set(name, unknown(name));
      const declared = frame.scope.declarations(name).at(-1);
      if (declared?.kind === 'binding') {
        if (declared.value) this.bind(declared, this.quietly(declared.value, frame), frame);
      } else if (declared?.kind === 'import') frame.variables.set(name, this.#imported(name, frame.scope));
      else if (declared) frame.variables.set(name, this.quietly(declared, frame));
    }
    return frame.variables.get(name) ?? unknown(name);
  }

  bind({ names }: Binding, value: Value, frame: Frame): void {
    for (const { name, path = [] } of names) {
      const part = path.reduce((whole, key) => this.member(whole, key), value);
      frame.variables.set(name, part);
    }
  }

  #imported(name: string, scope: Scope): Value {
    const target = this.names.lookup(name, scope);
    const opened = target?.kind === 'production' ? this.names.thorough.lookup(name, scope) : undefined;
    if (target?.kind === 'unknown') return { ...unknown(name), origin: 'lost' };
    const value = this.#fromTarget(opened?.kind === 'value' ? opened : target, name);
    return value.kind === 'trail' && target?.kind === 'production' ? { ...unknown(name), origin: 'production' } : value;
  }

  #fromTarget(target: Target | undefined, name: string): Value {
    if (target?.kind === 'routine' && target.scopes[0]) return this.closure(target.scopes[0]);
    if (target?.kind === 'type') return { kind: 'class', scope: target.scope };
    if (target?.kind === 'value') return this.quietly(target.code, this.frameOf(target.scope));
    if (target?.kind === 'production') return { ...unknown(name), origin: 'production' };
    if (target?.kind === 'external') {
      // `expect` is still itself when a project extends it and passes it on.
      const path = name === 'expect' ? name : target.path;
      return { ...unknown(path.replace(/^.*\.(?=(?:expect|assert|screen|request|within)$)/, '')), origin: 'library' };
    }
    const trail = unknown(name);
    if (target?.kind === 'module') this.#modules.set(trail, target);
    return trail;
  }

  protected member(of: Value, name: string): Value {
    switch (of.kind) {
      case 'trail': {
        const module = this.#modules.get(of);
        return module ? this.#fromTarget(this.names.member(module, name), name) : step(of, name);
      }
      case 'record':
        return of.fields.get(name) ?? (of.type && this.method(of, of.type, name)) ?? unknown(name);
      case 'list':
        return name === 'length' ? constant(of.items.length) : (of.items[Number(name)] ?? unknown(name));
      case 'class':
        return this.member(this.#instance(of.scope), name);
      default:
        return unknown(name);
    }
  }

  /** The linker does not tell an exported instance from its class, and static members need a home too. */
  #instance(type: Scope): Fields {
    if (!this.#instances.has(type)) {
      this.#instances.set(type, { kind: 'record', fields: new Map(), type });
      this.#instances.set(type, this.construct(type, []));
    }
    return this.#instances.get(type) ?? this.context;
  }

  protected method(self: Value, type: Scope, name: string, skipped = 0): Value | undefined {
    for (const part of this.names.ancestry(type).types.slice(skipped)) {
      const routine = part.declarations(name).find((code) => code.kind === 'routine');
      if (routine) return this.closure(part.enter(routine), self);
    }
    return undefined;
  }
}
