import type { Parse, SyntaxNode } from '../../analysis/syntax/tree.js';
import { loadedWasmParser, loadWasmParser } from '../../analysis/syntax/wasm-parser.js';
import { readBinary } from '../../host/binary.js';

let parse: Parse | undefined;

/** Comes before whatever reads a Package.swift or the ids of tests. Swift's front end loads the grammar too. */
export async function loadSwiftGrammar(): Promise<void> {
  await loadWasmParser('swift', readBinary);
}

export function parseSwift(text: string): SyntaxNode {
  parse ??= loadedWasmParser('swift', { keepsErrors: true });
  return parse(text).root;
}
