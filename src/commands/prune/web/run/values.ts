/** What code gives, as far as can be told without running it. */
import type { Scope } from '../../../../analysis/languages/contract/names.js';
import type { Constant, Span } from '../../../../model/code.js';

/** Stands in a text for a part that is known only at run time. */
export const HOLE = '…';
const LONGEST_QUOTE = 140;

/** A way into something that is not followed, one name at a time: `cy`, `.get('a')`, `.click()`. */
export interface Trail {
  kind: 'trail';
  name: string;
  from?: Trail;
  args?: Value[];
  /** Of a first name. `lost` is the project's test code that could not be followed. */
  origin?: 'library' | 'production' | 'lost';
}

export interface Frame {
  scope: Scope;
  variables: Map<string, Value>;
  outer: Frame | undefined;
}

export interface Fields {
  kind: 'record';
  fields: Map<string, Value>;
  /** The class that it is an instance of. */
  type?: Scope;
}

export interface Closure {
  kind: 'function';
  scope: Scope;
  outer: Frame | undefined;
  self?: Value;
}

export type Value =
  | { kind: 'constant'; value: Constant }
  | { kind: 'pattern'; source: string }
  | { kind: 'list'; items: Value[] }
  | { kind: 'class'; scope: Scope }
  | Fields
  | Closure
  | Trail;

export interface Written extends Span {
  /** The whole file's. */
  text: string;
}

/** A call that leaves the test's own code, or with `helper` one that enters a helper. */
export interface Call {
  trail: Trail;
  helper: boolean;
  /** What it runs under, where that could not be decided. */
  conditions: Value[];
  /** The elements that `within` has narrowed it to. */
  within: Trail[];
  setUp: boolean;
  /** The helpers that it is made in, from the outside in. */
  via: string[];
  /** The code that makes it, as the test has it: for a call inside a helper, the call of that helper. */
  written: Written;
  /** What its callbacks call and return, where they handle a request or an event. */
  handled: Call[];
  results: Value[];
}

export function constant(value: Constant): Value {
  return { kind: 'constant', value };
}

export function unknown(name = '', args?: Value[]): Trail {
  return { kind: 'trail', name, args };
}

export function step(from: Trail, name: string, args?: Value[]): Trail {
  return { kind: 'trail', name, from, args };
}

export function stepsOf(trail: Trail): Trail[] {
  const steps: Trail[] = [];
  for (let at: Trail | undefined = trail; at; at = at.from) steps.push(at);
  return steps.reverse();
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === 'constant' && typeof value.value === 'string' ? value.value : undefined;
}

/** With a hole for whatever is not known. A pattern keeps its slashes. */
export function textOf(value: Value | undefined): string {
  if (value?.kind === 'pattern') return `/${value.source}/`;
  return value?.kind === 'constant' && value.value !== null ? String(value.value) : HOLE;
}

/** As it would be written in code. */
export function spell(value: Value, depth = 0): string {
  if (value.kind === 'constant') return JSON.stringify(value.value);
  if (depth > 3) return HOLE;
  if (value.kind === 'list') return `[${value.items.map((item) => spell(item, depth + 1)).join(', ')}]`;
  if (value.kind !== 'record') return textOf(value);
  return `{${[...value.fields].map(([key, field]) => `${key}: ${spell(field, depth + 1)}`).join(', ')}}`;
}

export function lineOf({ text, start }: Written): number {
  return text.slice(0, start).split('\n').length;
}

/** Code that is too long to quote is named by its line. */
export function quote({ text, start, end }: Written): string {
  const code = text
    .slice(start, end)
    .replaceAll(/\s*\n\s*(?=[.)])|(?<=[(.])\s*\n\s*/g, '')
    .replaceAll(/,(?=\))/g, '')
    .replaceAll(/\s+/g, ' ');
  // On one line, a text of several would no longer be the same.
  const hasLines = text
    .slice(start, end)
    .split('`')
    .some((part, at) => at % 2 === 1 && part.includes('\n'));
  if (hasLines || code.length > LONGEST_QUOTE) return `the code at line ${lineOf({ text, start, end })}`;
  return code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``;
}

export function fieldOf(value: Value | undefined, key: string): Value | undefined {
  return value?.kind === 'record' ? value.fields.get(key) : undefined;
}

/** Every step that the values are made of, those in arguments included. */
export function trailsIn(values: readonly Value[]): Trail[] {
  const found = new Set<Trail>();
  const visit = (value: Value | undefined): void => {
    if (value?.kind !== 'trail' || found.has(value)) return;
    found.add(value);
    visit(value.from);
    value.args?.forEach(visit);
  };
  values.forEach(visit);
  return [...found];
}

/** The address in `process.env.URL ?? 'http://localhost:8025'`. */
function defaultAddressOf(value: Value): string | undefined {
  const fallback = value.kind === 'trail' && /^(?:\?\?|\|\|)$/.test(value.name) ? stringOf(value.args?.[1]) : undefined;
  return fallback?.startsWith('http') ? fallback : undefined;
}

export function operate(operator: string, operands: Value[]): Value {
  const [first, second] = operands;
  if (operator === 'await') return first ?? unknown();
  if (operator === 'template' || (operator === '+' && operands.some((one) => stringOf(one) !== undefined))) {
    return constant(operands.map((one) => defaultAddressOf(one) ?? textOf(one)).join(''));
  }
  const truth = truthOf(first);
  if (operator === '!' && truth !== undefined) return constant(!truth);
  if (first && second && truth !== undefined) {
    if (operator === '&&') return truth ? second : first;
    if (operator === '||') return truth ? first : second;
    if (operator === '??') return first.kind === 'constant' && first.value === null ? second : first;
  }
  if (first?.kind === 'constant' && second?.kind === 'constant' && !`${first.value}${second.value}`.includes(HOLE)) {
    const [a, b] = [first.value, second.value];
    if (operator === '==' || operator === '!=') return constant((a === b) === (operator === '=='));
    if (typeof a === 'number' && typeof b === 'number' && (operator === '+' || operator === '-')) {
      return constant(operator === '+' ? a + b : a - b);
    }
  }
  return unknown(operator, operands);
}

/** With each spread list's items in its place. Nothing when a spread is not known. */
export function spreadOut(values: Value[]): Value[] | undefined {
  const parts = values.map((value) => {
    const spread = spreadIn(value);
    return spread ? (spread.kind === 'list' ? spread.items : undefined) : [value];
  });
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

export function spreadIn(value: Value): Value | undefined {
  return value.kind === 'trail' && value.name === 'spread' && !value.from ? value.args?.[0] : undefined;
}

export function truthOf(value: Value | undefined): boolean | undefined {
  if (!value || value.kind === 'trail' || stringOf(value) === HOLE) return undefined;
  return value.kind === 'constant' ? Boolean(value.value) : true;
}

/** The entries that a loop visits, as the arguments of its callback. */
export function entriesOf(value: Value | undefined): Value[][] | undefined {
  if (value?.kind === 'list') return value.items.map((item, index) => [item, constant(index)]);
  return value?.kind === 'record' ? [...value.fields].map(([key, field]) => [field, constant(key)]) : undefined;
}

/** The language's own functions that only pass a value on. */
export function builtIn(path: string, [first]: Value[]): Value | undefined {
  if (/^(?:Promise\.(?:all|resolve)|JSON\.(?:stringify|parse)|Object\.freeze|encodeURI\w*|(?:\S+\.)?gql)$/.test(path)) {
    return first;
  }
  if (path === 'RegExp' && stringOf(first)) return { kind: 'pattern', source: textOf(first) };
  const entries = /^Object\.(?:keys|values|entries)$/.test(path) ? entriesOf(first) : undefined;
  const items = entries?.map(([field = unknown(), key = unknown()]): Value => {
    if (path === 'Object.entries') return { kind: 'list', items: [key, field] };
    return path === 'Object.keys' ? key : field;
  });
  return items && { kind: 'list', items };
}
