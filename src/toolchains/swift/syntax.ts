import type { Layout } from '../../model/layout.js';
import { loadNativeParser } from '../../analysis/syntax/native-parser.js';
import type { Parse, SyntaxNode } from '../../analysis/syntax/tree.js';
import { reading, wholeText } from '../read.js';

let parse: Parse | undefined;

export function parseSwift(layout: Layout, path: string): SyntaxNode {
  parse ??= loadNativeParser('swift');
  return parse(reading(layout, path, wholeText)).root;
}

/** The nodes of one kind at any depth, in document order. */
export function nodesOfKind(node: SyntaxNode, kind: string): SyntaxNode[] {
  return [...(node.kind === kind ? [node] : []), ...node.children.flatMap((child) => nodesOfKind(child, kind))];
}
