import type { Code } from '../../../model/code.js';
import { collection, labelled, literal, named, operation, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { lowerAll, type Lowerers, type Lowering } from './lowering.js';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', s: ' ', e: '\u001B', '0': '\0', '\n': '' };

function unescaped(sequence: string): string {
  const code = /^\\(?:u\{?|x)([\da-f]{1,5})\}?$/i.exec(sequence)?.[1];
  if (code) return String.fromCodePoint(Number.parseInt(code, 16));
  return sequence.length === 2 ? (ESCAPES[sequence.slice(1)] ?? sequence.slice(1)) : sequence;
}

function partsOf(node: SyntaxNode, cx: Lowering): Code[] {
  return node.children.flatMap((part): Code[] => {
    if (part.kind === 'heredoc_end') return [];
    if (part.kind === 'string') return partsOf(part, cx);
    if (part.kind === 'interpolation') return lowerAll(part.children, cx);
    if (part.kind === 'escape_sequence') return [literal(part, unescaped(part.text))];
    return [literal(part, node.source[node.start] === "'" ? part.text.replaceAll(/\\(['\\])/g, '$1') : part.text)];
  });
}

function text(at: SyntaxNode, parts: Code[]): Code {
  const pieces = parts.flatMap((part) => (part.kind === 'literal' ? [part.value] : []));
  return pieces.length === parts.length ? literal(at, pieces.join('')) : operation(at, 'template', parts);
}

function string(node: SyntaxNode, cx: Lowering): Code {
  const only = node.children.length === 1 ? node.children[0] : undefined;
  const plain = only?.kind === 'string_content' ? only.text : undefined;
  if (plain !== undefined && !plain.includes('\\')) return literal(node, plain);
  return text(node, partsOf(node, cx));
}

function heredoc(node: SyntaxNode, cx: Lowering): Code {
  const body = cx.heredocs.get(node);
  if (!body) return other(node);
  const indents = node.text.startsWith('<<~') ? body.text.trimEnd().match(/\n[ \t]*(?=\S.*\n)/g) : undefined;
  const width = indents?.reduce((least, indent) => Math.min(least, indent.length - 1), Infinity) ?? 0;
  const margin = new RegExp(`\n[ \t]{0,${width}}`, 'g');
  const parts = partsOf(body, cx);
  for (const [index, part] of parts.entries()) {
    if (part.kind !== 'literal' || typeof part.value !== 'string') continue;
    let value = part.value.replaceAll(margin, '\n');
    if (index === parts.length - 1) value = value.replace(/\n[ \t]*$/, '\n');
    part.value = index === 0 ? value.replace(/^\r?\n/, '') : value;
  }
  return text(node, parts);
}

function number(node: SyntaxNode): Code {
  const value = Number(node.text.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  // A larger integer would compare equal to its neighbours.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? literal(node, value) : other(node);
}

function pair(node: SyntaxNode, cx: Lowering): Code {
  const keyNode = node.children[0];
  const valueNode = node.children[1];
  if (!keyNode) return other(node);
  const key = cx.lower(keyNode);
  const name = keyNode.text;
  const value = valueNode ? cx.lower(valueNode) : named(keyNode, name, cx.locals.has(name) ? undefined : []);
  return key.kind === 'literal' ? labelled(node, String(key.value), value) : operation(node, '=>', [key, value]);
}

function list(node: SyntaxNode, cx: Lowering): Code {
  return collection(node, 'list', lowerAll(node.children, cx));
}

export const literals: Lowerers = {
  string,
  bare_string: string,
  bare_symbol: string,
  chained_string: string,
  delimited_symbol: string,
  heredoc_beginning: heredoc,
  regex: (node, cx) => operation(node, 'regex', partsOf(node, cx)),
  subshell: (node, cx) => named(node, '@shell', [string(node, cx)]),
  simple_symbol: (node) => literal(node, node.text.slice(1)),
  hash_key_symbol: (node) => literal(node, node.text),
  character: (node) => literal(node, node.text.slice(1)),
  integer: number,
  float: number,
  true: (node) => literal(node, true),
  false: (node) => literal(node, false),
  nil: (node) => literal(node, null),
  array: list,
  string_array: list,
  symbol_array: list,
  right_assignment_list: list,
  hash: (node, cx) => collection(node, 'record', lowerAll(node.children, cx)),
  pair,
};
