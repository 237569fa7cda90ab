/**
 * What a front end keeps of a file: names, calls, simple values and the shape of control flow.
 * It knows no framework, and is the same in every language. Rules never see it.
 */

/** Offsets into the decoded text, in UTF-16 units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** The place alone, which keeps nothing else alive. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

export interface Edit extends Span {
  text: string;
}

export type Constant = string | number | boolean | null;

/** The link name of `this`, `self` and their like, and of `super` and `base`. */
export const SELF = 'this';
export const SUPER = 'super';
/** The link name of a subscript; the index is its argument. */
export const INDEX = '[]';
/** The `local` of an import that brings in every name. */
export const WILDCARD = '*';
/** Prefixes a name that importers see and the file itself does not, such as `export:default`. */
export const EXPORTED = 'export:';

/** A string with nothing interpolated, a symbol, a number, a boolean or null. */
export interface Literal extends Span {
  kind: 'literal';
  value: Constant;
}

/** One name of a chain. `start` is the name's, and `end` includes the arguments. */
export interface Link extends Span {
  /** Empty when a result is called directly, as the second call of `each(rows)(title)`. */
  name: string;
  /** Present when it is called. A trailing block or lambda is the last argument. */
  args?: Code[];
  typeArguments?: string[];
  /** Written with `new`. */
  constructs?: boolean;
}

/**
 * A name with its members and calls: `expect(x).not.toBe(1)` has three links.
 * A statement keyword that acts like a call is a link that starts with `@`: `@assert`, `@debugger`.
 */
export interface Chain extends Span {
  kind: 'chain';
  /** What the first link is a member of, where that is no name: `[1, 2].map(f)`, `(await x).y`. */
  head?: Code;
  links: Link[];
}

/** A named argument, or an entry of a record. */
export interface Labelled extends Span {
  kind: 'labelled';
  label: string;
  value: Code;
}

/**
 * Operators have one spelling: `==` `!=` `<` `<=` `>` `>=` `in` `!` `&&` `||` `+` `-` `*` `/` `await`,
 * `template` for an interpolated string (its text parts are literals) and `spread`.
 * Any other operator stands for "some value made from these operands". Casts and brackets are dropped.
 */
export interface Operation extends Span {
  kind: 'operation';
  operator: string;
  operands: Code[];
}

export interface Collection extends Span {
  kind: 'collection';
  shape: 'list' | 'tuple' | 'record';
  /** The type of a struct literal. */
  type?: string;
  items: Code[];
}

export interface Parameter {
  name: string;
  /** A type is a dotted name, without pointers, generics or nullability: `testing.T`. */
  type?: string;
  fallback?: Code;
  /** A receiver that has a name, such as Python's `self`. It takes no argument. */
  self?: boolean;
}

/** A function, method, lambda or macro. A named one among a scope's steps declares that name. */
export interface Routine extends Span {
  kind: 'routine';
  name?: string;
  nameStart: number;
  parameters: Parameter[];
  /** Missing when there is no body. `pass`, `...` and docstrings leave no step. */
  steps?: Code[];
  /** Decorators and attributes. */
  annotations: Chain[];
  /** The language's own keywords. The linker reads `async`, `may-await` (it awaits, and blocks its caller), `abstract`, `override` and `constructor`. */
  modifiers: string[];
  /** The type that it is a method or an extension of, when it is declared outside that type. */
  receiver?: string;
  returnType?: string;
  /** The value of the last step is the result, with no `return`. */
  returnsLast: boolean;
  /** Nothing uses the last step's value, but its type may become the return type of the routine around it. */
  typedByLast?: boolean;
}

/** A class, struct, interface, trait or inline module. */
export interface TypeDefinition extends Span {
  kind: 'type';
  name: string;
  nameStart: number;
  /** Base classes, interfaces, mix-ins and embedded structs. */
  bases: Chain[];
  annotations: Chain[];
  /** The linker reads `extension` (it adds to a type declared elsewhere), `partial`, `module` and `test-only`. */
  modifiers: string[];
  steps: Code[];
}

export interface BoundName {
  name: string;
  /** The members or positions that destructuring takes from the value. */
  path?: string[];
}

/** Declares variables or fields. With no names it is a deliberate discard: `_ = f()`. */
export interface Binding extends Span {
  kind: 'binding';
  names: BoundName[];
  value?: Code;
  type?: string;
  annotations?: Chain[];
}

export interface Assignment extends Span {
  kind: 'assignment';
  target: Code;
  value: Code;
}

export interface Exit extends Span {
  kind: 'exit';
  /** `jump` is `break`, `continue` or `goto`. */
  how: 'return' | 'throw' | 'jump';
  value?: Code;
}

/** Blocks do not hide names: what they declare belongs to the routine around them. */
export interface Block extends Span {
  kind: 'block';
  /**
   * `branch`: at most one arm runs. `loop` repeats while its heads hold; `each` visits a collection or a range.
   * `with` runs its arm inside its heads. `deferred` runs when the routine ends; `background` runs beside it.
   */
  role: 'plain' | 'branch' | 'loop' | 'each' | 'with' | 'deferred' | 'background';
  /** Conditions, loop variables and resources. */
  heads: Code[];
  arms: Code[][];
}

export interface Handler extends Span {
  /** The last names of the types that it catches; none when it names none. */
  types: string[];
  steps: Code[];
}

export interface Attempt extends Span {
  kind: 'attempt';
  steps: Code[];
  handlers: Handler[];
  /** What follows unguarded: `else`, `finally`. */
  after: Code[];
}

/** `from a.b import c as d` is local `d`, module `a.b`, names `[c]`. No names means the module itself. */
export interface Import extends Span {
  kind: 'import';
  local: string;
  module: string;
  names: string[];
}

export type Code =
  | Literal
  | Chain
  | Labelled
  | Operation
  | Collection
  | Routine
  | TypeDefinition
  | Binding
  | Assignment
  | Exit
  | Block
  | Attempt
  | Import;

export interface FileFacts {
  steps: Code[];
  /** The package or namespace that the file declares. */
  namespace?: string;
  /** In source order. */
  comments: Span[];
  syntaxErrors: Span[];
}
