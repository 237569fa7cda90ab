import { loadNativeParser } from '../../analysis/syntax/native-parser.js';
import type { Parse, SyntaxNode } from '../../analysis/syntax/tree.js';

let parse: Parse | undefined;

export function parseSwift(text: string): SyntaxNode {
  parse ??= loadNativeParser('swift');
  return parse(text).root;
}
