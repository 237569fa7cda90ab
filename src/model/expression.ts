/** A piece of code by its meaning: without layout, and with each variable replaced by its value. */
import type { Constant, Span } from './code.js';

export interface Expression {
  /** A `member` is a name, called or not, with its `owner` where it has one. An `entry` is a labelled value. */
  kind: 'literal' | 'pattern' | 'member' | 'list' | 'record' | 'entry' | 'operation' | 'block';
  name: string;
  value?: Constant;
  owner?: Expression;
  /** Arguments, items, operands or steps. */
  parts: readonly Expression[];
  isCalled?: boolean;
  /** Equal for two that mean the same. */
  key: string;
  /** As `key`, with variables left as they are. */
  written: string;
  /** The variable that it is the value of. */
  variable?: string;
  /** Where it stands, if that is in the test's own file. */
  at?: Span;
}

type Given = Omit<Expression, 'key' | 'written' | 'parts'> & Partial<Pick<Expression, 'parts'>>;

const LONGEST_KEY = 160;

/** Values that are used many times would otherwise make keys grow without bound. */
function shortened(text: string): string {
  if (text.length <= LONGEST_KEY) return text;
  let [low, high] = [5381, 52_711];
  for (let index = 0; index < text.length; index += 1) {
    low = Math.imul(low, 33) ^ text.charCodeAt(index);
    high = Math.imul(high, 31) + text.charCodeAt(index);
  }
  return `#${low}${high}`;
}

export function expression({ parts = [], ...given }: Given): Expression {
  const { kind, name, owner, value } = given;
  const spelled = (side: 'key' | 'written'): string => {
    if (kind === 'literal') return shortened(typeof value === 'string' ? JSON.stringify(value) : String(value));
    const inner = parts.map((part) => part[side]);
    const listed = kind === 'record' ? inner.toSorted() : inner;
    const head = kind === 'member' ? `${owner ? `${owner[side]}.` : ''}${name}` : `${kind} ${name}`;
    return shortened(listed.length > 0 ? `${head}(${listed.join(',')})` : head);
  };
  return { ...given, parts, key: spelled('key'), written: spelled('written') };
}

export function constant(value: Constant): Expression {
  return expression({ kind: 'literal', name: '', value });
}

export function member(owner: Expression | undefined, name: string): Expression {
  return expression({ kind: 'member', name, owner });
}

export function listOf(parts: readonly Expression[]): Expression {
  return expression({ kind: 'list', name: '', parts });
}

/** The members from the first name to this one. */
export function linksOf(last: Expression): Expression[] {
  const links: Expression[] = [];
  for (let link: Expression | undefined = last; link?.kind === 'member'; link = link.owner) links.unshift(link);
  return links;
}

/** Itself and all that it is made of, each once. */
export function allIn(...roots: readonly (Expression | undefined)[]): Expression[] {
  const found = new Set(roots.filter((root) => root !== undefined));
  for (const { owner, parts } of found) for (const part of owner ? [owner, ...parts] : parts) found.add(part);
  return [...found];
}

/** The keys of the texts and numbers in it. */
export function literalsIn(...roots: readonly (Expression | undefined)[]): Set<string> {
  const isTelling = ({ kind, value }: Expression): boolean =>
    kind === 'pattern' || (kind === 'literal' && value !== null && typeof value !== 'boolean');
  return new Set(
    allIn(...roots)
      .filter(isTelling)
      .map(({ key }) => key),
  );
}

export function isSame(one: Expression | undefined, other: Expression | undefined): boolean {
  return one && other ? one.key === other.key || one.written === other.written : one === other;
}
