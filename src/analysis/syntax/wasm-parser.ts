import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import type { Span } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';
import { type Parse, type SyntaxTree, TreeBuilder, withoutNuls } from './tree.js';
import { nodeReader, type Shape } from './wasm-nodes.js';
import { type Grammar, type GrammarName, type ReadBinary, type Runtime, startRuntime } from './wasm-runtime.js';

let runtime: Promise<Runtime> | undefined;
const grammars = new Map<GrammarName, Grammar>();

/** Where the parser skipped text or made up a token. */
function errorsIn(root: TreeSitter.Node): Span[] {
  const spans: Span[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isError || node.isMissing) spans.push({ start: node.startIndex, end: node.endIndex });
    else for (const child of node.children) if (child?.hasError) pending.push(child);
  }
  return spans;
}

export interface WasmParse extends Parse {
  /** Gives up at the first syntax error: recovering from one takes many times as long as parsing. */
  ifSound(text: string): SyntaxTree | undefined;
}

export async function loadWasmParser(name: GrammarName, read: ReadBinary, shape: Shape = {}): Promise<WasmParse> {
  if (!grammars.has(name)) grammars.set(name, await (await (runtime ??= startRuntime(read))).loadGrammar(name));
  return loadedWasmParser(name, shape);
}

/** For code that cannot wait. `loadWasmParser` must have finished for this grammar. */
export function loadedWasmParser(name: GrammarName, shape: Shape): WasmParse {
  const grammar = grammars.get(name);
  if (!grammar) throw new Error(`the ${name} grammar is not loaded`);
  const addNodes = nodeReader(grammar, shape);

  const copyOf = (root: TreeSitter.Node, text: string): SyntaxTree => {
    const builder = new TreeBuilder(root.type, text);
    addNodes(root, builder);
    return builder.tree;
  };
  const parse: Parse = (text) => {
    const parsed = grammar.parse(withoutNuls(text));
    if (!parsed) throw new UnreadableError('the parser gave up');
    try {
      const root = parsed.rootNode;
      const tree = copyOf(root, text);
      if (!shape.keepsErrors && root.hasError) tree.errors.push(...errorsIn(root));
      if (shape.keepsErrors && root.isError) tree.errors.unshift({ start: 0, end: text.length });
      return tree;
    } finally {
      parsed.delete();
    }
  };
  const ifSound = (text: string): SyntaxTree | undefined => {
    const parsed = grammar.parse(withoutNuls(text), 'stop-at-error');
    try {
      const root = parsed?.rootNode;
      return root && !root.hasError ? copyOf(root, text) : undefined;
    } finally {
      parsed?.delete();
    }
  };
  return Object.assign(parse, { ifSound });
}
