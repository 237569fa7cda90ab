/** What the parts of the lowering share. */
import type { Code } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

export interface Reader {
  /** The file as it is written. A node's own text is the prepared one. */
  original: string;
  lower(node: SyntaxNode): Code;
  steps(nodes: readonly SyntaxNode[]): Code[];
}

export const TYPES = ['user_type', 'function_type'];

export function nameOf(node: SyntaxNode | undefined, { original }: Reader): string {
  const name = node ? original.slice(node.start, node.end) : '';
  return name.includes('`') ? name.replaceAll('`', '') : name;
}

/** Follows the receiver in the type of a function that has one: `Robot.()`. */
export const WITH_RECEIVER = '.()';

export function typeName(node: SyntaxNode | undefined): string | undefined {
  if (node?.kind === 'user_type') return node.text.replaceAll(/[\s`]/g, '');
  const receiver = node && /^(\w+)\s*\.\(/.exec(node.text)?.[1];
  return receiver && receiver.replaceAll(/(?<=.)_(?=[A-Z])/g, '.') + WITH_RECEIVER;
}
