import type { Code } from '../../../model/code.js';
import { literal, named, operation } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { nameOf, type Reader } from './reading.js';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b' };

function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replaceAll(/\\(u[\da-fA-F]{4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

export function number(node: SyntaxNode, reader: Reader): Code {
  const digits = nameOf(node, reader).replaceAll('_', '');
  return literal(node, Number(digits.replace(/^0x/i.test(digits) ? /[uUL]+$/ : /[uULfF]+$/, '')));
}

export function character(node: SyntaxNode, { original }: Reader): Code {
  const end = original.indexOf("'", node.start + (original[node.start + 1] === '\\' ? 3 : 2));
  return literal({ start: node.start, end: end + 1 }, unescaped(original.slice(node.start + 1, end)));
}

export function string(node: SyntaxNode, reader: Reader): Code {
  const quote = node.source.startsWith('"""', node.start) ? 3 : 1;
  const textOf = (start: number, end: number): string =>
    quote === 1 ? unescaped(reader.original.slice(start, end)) : reader.original.slice(start, end);
  if (node.children.length === 0) return literal(node, textOf(node.start + quote, node.end - quote));
  const textPart = (start: number, end: number): Code => literal({ start, end }, textOf(start, end));
  const parts: Code[] = [];
  let from = node.start + quote;
  for (const child of node.children) {
    const isName = child.kind === 'interpolated_identifier';
    parts.push(textPart(from, node.source.lastIndexOf('$', child.start)));
    parts.push(isName ? named(child, nameOf(child, reader)) : reader.lower(child));
    from = isName ? child.end : node.source.indexOf('}', child.end) + 1;
  }
  return operation(node, 'template', [...parts, textPart(from, node.end - quote)]);
}
