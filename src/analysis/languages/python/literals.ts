import type { Code, Constant } from '../../../model/code.js';
import { literal, operation, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '', '\\': '\\', "'": "'", '"': '"' };

export function lowerNumber(node: SyntaxNode): Code {
  const value = Number(node.text.replaceAll('_', ''));
  return Number.isFinite(value) ? literal(node, value) : other(node);
}

function contentOf(node: SyntaxNode, raw: boolean): Constant {
  if (raw || node.children.length === 0) return node.text;
  return node.text.replaceAll(/\\(.)/gs, (written, letter: string) => ESCAPES[letter] ?? written);
}

/** One string, or several that stand side by side. */
export function lowerString(node: SyntaxNode, lower: (node: SyntaxNode) => Code): Code {
  const { 0: opening, 1: content, length } = node.children;
  if (length === 3 && content?.kind === 'string_content' && opening?.kind === 'string_start') {
    return literal(node, contentOf(content, content.children.length > 0 && /r/i.test(opening.text)));
  }
  const parts: Code[] = [];
  let interpolated = false;
  for (const piece of node.kind === 'string' ? [node] : node.childrenOf('string')) {
    const raw = /r/i.test(piece.child('string_start')?.text ?? '');
    for (const part of piece.children) {
      if (part.kind === 'string_content') parts.push(literal(part, contentOf(part, raw)));
      if (part.kind === 'interpolation' && part.children[0]) {
        parts.push(lower(part.children[0]));
        interpolated = true;
      }
    }
  }
  if (interpolated) return operation(node, 'template', parts);
  return literal(node, parts.map((part) => (part.kind === 'literal' ? part.value : '')).join(''));
}
