import type { BoundName } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const POINTERS = new Set(['Box', 'Arc', 'Rc', 'Pin']);

/** A field and a method may share a name, so a field's is marked. */
export function fieldName(name: string): string {
  return /^\d/.test(name) ? name : `#${name}`;
}

export function isType({ kind }: SyntaxNode): boolean {
  return kind.endsWith('_type') || kind.endsWith('type_identifier');
}

/** The names of a path, without its type arguments. `<A as B>::c` is `A`, `c`. */
export function segmentsOf(node: SyntaxNode): SyntaxNode[] {
  const first = node.children[0];
  if (!first) return [node];
  if (!node.kind.startsWith('scoped_')) return segmentsOf(node.children.find(isType) ?? first);
  const segments = segmentsOf(first);
  for (let index = 1; index < node.children.length; index += 1) segments.push(...segmentsOf(node.children[index]!));
  return segments;
}

export function typeName(node: SyntaxNode | undefined): string | undefined {
  if (!node) return undefined;
  if (node.kind === 'type_identifier') return node.text;
  if (node.kind === 'reference_type') return typeName(node.children.at(-1));
  if (node.kind === 'tuple_type' || node.kind === 'array_type') return 'tuple';
  const names = segmentsOf(node).map(({ text }) => text);
  const pointee = POINTERS.has(names.at(-1) ?? '') ? node.child('type_arguments')?.children[0] : undefined;
  return pointee ? typeName(pointee) : names.join('.');
}

/** The variables that a pattern binds. A capital starts a constant or a variant. */
export function boundNames(pattern: SyntaxNode, path?: string[]): BoundName[] {
  const { kind, children } = pattern;
  if (kind === 'identifier' || kind === 'shorthand_field_identifier') {
    return /^[A-Z]/.test(pattern.text) ? [] : [{ name: pattern.text, path }];
  }
  if (!kind.endsWith('_pattern')) return [];
  const isWhole = kind === 'mut_pattern' || kind === 'ref_pattern' || kind === 'reference_pattern';
  return children.flatMap((child) => boundNames(child, isWhole ? path : ['part']));
}
