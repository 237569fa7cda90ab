import type { Scope } from './names.js';

let slots = 0;

/**
 * A map from scopes that keeps each value on its scope. A `WeakMap` whose values lead back to their keys would keep
 * every file alive until a full garbage collection. Make these at the top of a module only.
 */
export class PerScope<Value> {
  readonly #slot = slots++;

  get(scope: Scope): Value | undefined {
    const { notes } = scope;
    return this.#slot < notes.length ? (notes[this.#slot] as Value | undefined) : undefined;
  }

  set(scope: Scope, value: Value): Value {
    const { notes } = scope;
    while (notes.length < this.#slot) notes.push(undefined);
    notes[this.#slot] = value;
    return value;
  }
}
