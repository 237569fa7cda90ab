import type { Constant } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|.)/g;
const CONTROLS: Record<string, string> = { a: '\u0007', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function unescaped(escape: string): string {
  const letter = escape.charAt(1);
  if (escape.length === 2) return CONTROLS[letter] ?? letter;
  const point = /\d/.test(letter) ? Number.parseInt(escape.slice(1), 8) : Number.parseInt(escape.slice(2), 16);
  return point > 0x10ffff ? escape : String.fromCodePoint(point);
}

function numberOf(text: string): number | undefined {
  const digits = text.replaceAll('_', '');
  const value = /^0\d+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  return Number.isNaN(value) ? undefined : value;
}

/** The value of a literal; missing for any other node. */
export function constantOf(node: SyntaxNode): Constant | undefined {
  switch (node.kind) {
    case 'interpreted_string_literal':
      return node.text.slice(1, -1).replace(ESCAPE, unescaped);
    case 'raw_string_literal':
      return node.text.slice(1, -1);
    case 'rune_literal':
      return node.text.slice(1, -1).replace(ESCAPE, unescaped).codePointAt(0);
    case 'int_literal':
    case 'float_literal':
      return numberOf(node.text);
    case 'true':
    case 'false':
      return node.kind === 'true';
    case 'nil':
      return null;
    default:
      return undefined;
  }
}
