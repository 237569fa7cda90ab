/** What the parts of the lowering share. */
import type { Code, Span } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

export interface Reader {
  lower(node: SyntaxNode): Code;
  /** The steps of the node's own statement list. */
  body(node: SyntaxNode | undefined): Code[];
  /** The text as the author wrote it. */
  written(at: Span): string;
}

export const NAME = 'simple_identifier';

export function nameOf(node: Span | undefined, reader: Reader): string {
  const name = node ? reader.written(node) : '';
  return name.includes('`') ? name.replaceAll('`', '') : name;
}

export function tokensBefore(node: SyntaxNode, index: number): string {
  const tokens = node.tokensBefore(index);
  return tokens.includes('/') ? tokens.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, '').trim() : tokens;
}

export function isType({ kind }: SyntaxNode): boolean {
  return kind.endsWith('_type') || kind === 'metatype';
}

/** The dotted name of a type. Collections, tuples and functions have none. */
export function typeName(node: SyntaxNode | undefined): string | undefined {
  if (node?.kind !== 'user_type') return undefined;
  let name = node.text;
  for (let before = ''; before !== name;) [before, name] = [name, name.replaceAll(/<[^<>]*>|\s/g, '')];
  return name;
}

export function spanning(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}
