import { loadNativeParser } from '../../analysis/syntax/native-parser.js';
import type { Parse, SyntaxNode } from '../../analysis/syntax/tree.js';

let parse: Parse | undefined;

export function parseSwift(text: string): SyntaxNode {
  parse ??= loadNativeParser('swift');
  return parse(text).root;
}

/** The nodes of one kind at any depth, in document order. */
export function nodesOfKind(node: SyntaxNode, kind: string): SyntaxNode[] {
  return [...(node.kind === kind ? [node] : []), ...node.children.flatMap((child) => nodesOfKind(child, kind))];
}
