import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import type { Span } from '../model/code.js';
import { UnreadableError } from '../model/errors.js';
import { type Parse, TreeBuilder, withoutNuls } from './tree.js';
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

export async function loadWasmParser(
  name: 'python' | 'go' | 'rust' | 'java' | 'ruby',
  read: ReadBinary,
): Promise<Parse> {
  const grammar = await (await (runtime ??= startRuntime(read))).loadGrammar(name);
  const addNodes = nodeReader(grammar);

  return (text) => {
    const parsed = grammar.parse(withoutNuls(text));
    if (!parsed) throw new UnreadableError('the parser gave up');
    try {
      const root = parsed.rootNode;
      const builder = new TreeBuilder(root.type, text);
      addNodes(root, builder);
      if (root.hasError) builder.tree.errors.push(...errorsIn(root));
      return builder.tree;
    } finally {
      parsed.delete();
    }
  };
}
