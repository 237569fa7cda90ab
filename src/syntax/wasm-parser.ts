import { createRequire } from 'node:module';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import type { Span } from '../model/code.js';
import { UnreadableError } from '../model/errors.js';
import { type Parse, TreeBuilder, withoutNuls } from './tree.js';

const require = createRequire(import.meta.url);
let runtime: Promise<typeof TreeSitter> | undefined;

async function startRuntime(): Promise<typeof TreeSitter> {
  const treeSitter = require('@vscode/tree-sitter-wasm') as typeof TreeSitter;
  await treeSitter.Parser.init();
  return treeSitter;
}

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

export async function loadWasmParser(grammar: 'python' | 'go' | 'rust' | 'java' | 'ruby'): Promise<Parse> {
  const { Language, Parser } = await (runtime ??= startRuntime());
  const language = await Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`));
  const parser = new Parser().setLanguage(language);
  const kinds = [...new Set(language.types.filter((_, id) => language.nodeTypeIsNamed(id)))];

  return (text) => {
    const parsed = parser.parse(withoutNuls(text));
    if (!parsed) throw new UnreadableError('the parser gave up');
    try {
      const root = parsed.rootNode;
      const builder = new TreeBuilder(root.type, text);
      for (const node of root.descendantsOfType(kinds)) {
        if (node && node.id !== root.id && node.isNamed) builder.add(node.type, node.startIndex, node.endIndex);
      }
      if (root.hasError) builder.tree.errors.push(...errorsIn(root));
      return builder.tree;
    } finally {
      parsed.delete();
    }
  };
}
