import type { SyntaxNode } from '../../syntax/tree.js';

export function identifierOf(node: SyntaxNode): string {
  const { text } = node.kind === 'generic_name' ? (node.children[0] ?? node) : node;
  return text.startsWith('@') ? text.slice(1) : text;
}

/** The dotted name of a type, without nullability and type arguments. Arrays, tuples, `var` and `void` have none. */
export function typeName(node: SyntaxNode | undefined): string | undefined {
  switch (node?.kind) {
    case 'identifier':
    case 'generic_name':
      return identifierOf(node);
    case 'predefined_type':
      return node.text === 'void' ? undefined : node.text;
    case 'qualified_name':
      return node.children.map(typeName).join('.');
    case 'alias_qualified_name':
      return typeName(node.children[1]);
    case 'nullable_type':
    case 'ref_type':
    case 'scoped_type':
    case 'primary_constructor_base_type':
      return typeName(node.children[0]);
    default:
      return undefined;
  }
}

export function typeArgumentsOf(node: SyntaxNode): string[] | undefined {
  const last = node.kind === 'qualified_name' ? node.children.at(-1) : node;
  return last?.child('type_argument_list')?.children.map((given) => typeName(given) ?? given.text);
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf('.') + 1).replace('~', '');
}
