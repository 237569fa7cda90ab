import type { SyntaxNode } from '../../syntax/tree.js';

/** The dotted name of a type, without pointers and type arguments. Slices, maps and functions have none. */
export function typeName(node: SyntaxNode | undefined): string | undefined {
  switch (node?.kind) {
    case 'type_identifier':
    case 'identifier':
    case 'qualified_type':
    case 'selector_expression':
      return node.text;
    case 'pointer_type':
    case 'generic_type':
    case 'parenthesized_type':
    case 'type_elem':
      return typeName(node.children[0]);
    default:
      return undefined;
  }
}

/** The type of the elements of a slice, an array or a map. */
export function elementType(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node && /^(?:slice|map|(?:implicit_length_)?array)_type$/.test(node.kind) ? node.children.at(-1) : undefined;
}
