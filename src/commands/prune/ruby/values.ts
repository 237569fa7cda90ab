/** What Ruby code gives when it is run without Ruby. Whatever is not known stays as the call that made it. */
import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import type { Constant, Routine } from '../../../model/code.js';

/** A string, a symbol, a number, a boolean or nil. */
export interface Plain {
  kind: 'plain';
  value: Constant;
}

/** A string with unknown parts. */
export interface Template {
  kind: 'template';
  parts: Value[];
}

export interface Pattern {
  kind: 'pattern';
  parts: Value[];
  ignoresCase: boolean;
}

export interface List {
  kind: 'list';
  items: Value[];
}

export interface Hash {
  kind: 'hash';
  entries: Map<string, Value>;
  /** It may have other entries too. */
  open?: boolean;
}

/** A block, a lambda or a method, with the place where it was written. */
export interface Closure {
  kind: 'closure';
  routine: Routine;
  frame: Frame;
}

/** Something whose methods can be run: a module, a class, an instance of one, or the main object. */
export interface Instance {
  kind: 'instance';
  name: string;
  fields: Map<string, Value>;
  method(name: string): Closure | undefined;
}

/** A call that was not followed, or a constant. An operator is a call on its first operand. */
export interface Term extends Invocation {
  kind: 'term';
  /** It is known to be an object, and not nil. */
  exists?: boolean;
}

export type Value = Plain | Template | Pattern | List | Hash | Closure | Instance | Term;

export interface Invocation {
  /** Missing for a bare call and a constant. */
  receiver?: Value;
  /** A setter ends in `=`; a subscript is `[]` or `[]=`. */
  name: string;
  /** Named arguments are one hash at the end. */
  args: Value[];
  block?: Closure;
}

export interface Frame {
  file: CodeFile;
  self: Instance;
  locals: Map<string, Value>;
  /** The frame that a block was written in. */
  outer?: Frame;
  /** The block that `yield` runs. */
  block?: Closure;
}

export const NIL: Plain = { kind: 'plain', value: null };

export function plain(value: Constant): Plain {
  return { kind: 'plain', value };
}

export function term(name: string, receiver?: Value, args: Value[] = []): Term {
  return { kind: 'term', name, receiver, args };
}

/** Joins the parts into a string, as far as they are known. */
export function joined(parts: readonly Value[]): Plain | Template {
  const flat: Value[] = [];
  for (const part of parts.flatMap((one) => (one.kind === 'template' ? one.parts : [one]))) {
    const last = flat.at(-1);
    if (part.kind !== 'plain') flat.push(part);
    else if (last?.kind === 'plain') flat[flat.length - 1] = plain(`${last.value}${part.value ?? ''}`);
    else flat.push(plain(String(part.value ?? '')));
  }
  const [only = plain(''), second] = flat;
  return only.kind === 'plain' && !second ? only : { kind: 'template', parts: flat };
}

/** The text of a string, a symbol or a number. */
export function textOf(value: Value | undefined): string | undefined {
  const known = value?.kind === 'plain' ? value.value : undefined;
  return typeof known === 'string' || typeof known === 'number' ? String(known) : undefined;
}

/** Stands for an unknown part of a string. */
export const HOLE = '\uFFFC';

/** A string's text, with a `HOLE` for each unknown part. */
export function outlineOf(value: Value): string {
  if (value.kind === 'template' || value.kind === 'pattern') return value.parts.map(outlineOf).join('');
  return value.kind === 'plain' ? String(value.value ?? '') : HOLE;
}

/** The named arguments of a call. */
export function optionsOf({ args }: Invocation): Map<string, Value> {
  const last = args.at(-1);
  return last?.kind === 'hash' ? last.entries : new Map();
}

export function positionalOf({ args }: Invocation): Value[] {
  return args.at(-1)?.kind === 'hash' ? args.slice(0, -1) : args;
}

/** Undefined where it cannot be told. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'term') return value.exists;
  return value.kind !== 'plain' || (value.value !== null && value.value !== false);
}

/** The calls of a chain, first to last: `a.b.c` gives the terms `a`, `a.b` and `a.b.c`. */
export function callsOf(value: Value | undefined): Term[] {
  return value?.kind === 'term' ? [...callsOf(value.receiver), value] : [];
}
