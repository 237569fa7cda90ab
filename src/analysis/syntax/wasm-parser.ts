import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import type { Span } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';
import { type Parse, type SyntaxTree, TreeBuilder, withoutNuls } from './tree.js';
import { nodeReader } from './wasm-nodes.js';
import { type ReadBinary, type Runtime, startRuntime } from './wasm-runtime.js';

let runtime: Promise<Runtime> | undefined;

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

export async function loadWasmParser(
  name: 'python' | 'go' | 'rust' | 'java' | 'ruby',
  read: ReadBinary,
): Promise<WasmParse> {
  const grammar = await (await (runtime ??= startRuntime(read))).loadGrammar(name);
  const addNodes = nodeReader(grammar);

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
      if (root.hasError) tree.errors.push(...errorsIn(root));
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
