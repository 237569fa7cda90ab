/** Names, types and constants, as the grammar writes them. */
import type { Code, Constant, Parameter } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

/** The recursion, handed to each part of the lowering. */
export interface Lowering {
  value(node: SyntaxNode): Code;
  steps(node: SyntaxNode | undefined): Code[];
}

const ESCAPE = /\\(?:u+([\da-fA-F]{4})|([0-3]?[0-7]{1,2})|([^]))/g;
const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', s: ' ', t: '\t', '\n': '' };

export function isType({ kind }: SyntaxNode): boolean {
  return kind.endsWith('_type') || kind.endsWith('type_identifier');
}

/** Without type arguments and annotations. */
export function dottedName(node: SyntaxNode | undefined): string {
  if (!node || node.children.length === 0) return node?.text ?? '';
  return node.children
    .filter((part) => isType(part) || part.kind.endsWith('identifier'))
    .map(dottedName)
    .join('.');
}

/** The type that a declaration states; missing for `void` and `var`. An array has none of its element's members. */
export function typeIn(node: SyntaxNode): string | undefined {
  const type = node.children.find(isType);
  if (!type || type.kind === 'void_type' || type.text === 'var') return undefined;
  return type.kind === 'array_type' ? 'Array' : dottedName(type);
}

export function parametersOf(list: SyntaxNode | undefined): Parameter[] {
  if (!list) return [];
  return (list.kind === 'identifier' ? [list] : list.children).flatMap((node) => {
    if (node.kind === 'receiver_parameter') return [];
    const name = (node.child('variable_declarator') ?? node).child('identifier') ?? node;
    return [{ name: name.text, type: node.kind === 'spread_parameter' ? 'Array' : typeIn(node) }];
  });
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, hex?: string, octal?: string, letter: string = '') => {
    if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
    return octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (CONTROLS[letter] ?? letter);
  });
}

/** The value of a literal; missing for any other node. */
export function constantOf(node: SyntaxNode): Constant | undefined {
  switch (node.kind) {
    case 'string_literal':
    case 'character_literal':
      return unescaped(node.text.startsWith('"""') ? node.text.slice(3, -3).trim() : node.text.slice(1, -1));
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'binary_integer_literal':
      return Number(node.text.replaceAll(/[_lL]/g, ''));
    case 'octal_integer_literal':
      return Number.parseInt(node.text.replaceAll('_', ''), 8);
    case 'decimal_floating_point_literal':
      return Number.parseFloat(node.text.replaceAll('_', ''));
    case 'true':
    case 'false':
      return node.kind === 'true';
    case 'null_literal':
      return null;
    default:
      return undefined;
  }
}
