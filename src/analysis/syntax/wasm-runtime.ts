/** Starts tree-sitter's WebAssembly runtime, with its memory in reach. */
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { UnreadableError } from '../../model/errors.js';

export type ReadBinary = (absolutePath: string) => Uint8Array;

export type GrammarName = 'python' | 'go' | 'rust' | 'java' | 'ruby' | 'c-sharp' | 'kotlin' | 'swift';

export interface Runtime {
  loadGrammar(name: GrammarName): Promise<Grammar>;
}

export interface Grammar {
  language: TreeSitter.Language;
  /** Null when it stopped. It may also get to the end in spite of an error. */
  parse(text: string, mode?: 'stop-at-error'): TreeSitter.Tree | null;
  /** The runtime's memory. A parse may replace it with a larger one. */
  memory(): DataView;
}

interface Imports {
  env: { memory: { buffer: ArrayBuffer }; tree_sitter_parse_callback: unknown; abort?: () => never };
}

/** Node's types leave it out. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: Imports) => object;
};

/** The UTF-16 units that the runtime's input buffer takes at once. */
const CHUNK = 5119;

const STOP_AT_ERROR: TreeSitter.ParseOptions = { progressCallback: ({ hasError }) => hasError };

const require = createRequire(import.meta.url);

/** The runtime's package lacks these, so scripts/bundle copies them from another. */
function isCopied(name: GrammarName): boolean {
  return name === 'swift' || name === 'kotlin';
}

export function grammarFile(name: GrammarName): string {
  return isCopied(name)
    ? fileURLToPath(new URL(`../../grammars/tree-sitter-${name}.wasm`, import.meta.url))
    : require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
}

/**
 * Swift's lexer and Kotlin's are each one huge function. Optimising Swift's takes V8 seconds, and 3 GB on Node 24,
 * which is far more than it saves. V8 has no such setting for one module alone.
 */
function stopOptimising(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // In this order, or another thread could start to optimise everything in between.
  for (const flag of ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering']) setFlagsFromString(flag);
}

/** The package starts one runtime for all its users, and whoever comes second could not reach its memory. */
function ownCopy(): typeof TreeSitter {
  const path = require.resolve('@vscode/tree-sitter-wasm');
  const shared = require.cache[path];
  delete require.cache[path];
  const copy = require(path) as typeof TreeSitter;
  if (shared) require.cache[path] = shared;
  else delete require.cache[path];
  return copy;
}

export async function startRuntime(read: ReadBinary): Promise<Runtime> {
  const { Language, Parser } = ownCopy();
  let heap = { buffer: new ArrayBuffer(0) };
  let view = new DataView(heap.buffer);
  let bytes = Buffer.from(heap.buffer);
  let input = '';

  const memory = (): DataView => {
    // Growth empties the old buffer.
    if (bytes.length === 0) [view, bytes] = [new DataView(heap.buffer), Buffer.from(heap.buffer)];
    return view;
  };
  // The library's own callback copies the text one character at a time.
  const feed = (target: number, index: number, _row: number, _column: number, lengthAddress: number): void => {
    const chunk = input.slice(index, index + CHUNK);
    memory().setUint32(lengthAddress, chunk.length, true);
    bytes.write(chunk, target, 'utf16le');
  };
  const instantiateWasm = (imports: Imports, receive: (instance: object, module: object) => object): object => {
    heap = imports.env.memory;
    imports.env.tree_sitter_parse_callback = feed;
    // Kotlin's scanner calls it when strings nest too deeply.
    imports.env.abort = () => {
      throw new UnreadableError('the parser gave up');
    };
    const module = new WebAssembly.Module(read(require.resolve('@vscode/tree-sitter-wasm/wasm/tree-sitter.wasm')));
    return receive(new WebAssembly.Instance(module, imports), module);
  };
  await Parser.init({ instantiateWasm } as never);

  return {
    async loadGrammar(name): Promise<Grammar> {
      if (isCopied(name)) stopOptimising();
      const language = await Language.load(read(grammarFile(name)));
      const parser = new Parser().setLanguage(language);
      const parse: Grammar['parse'] = (text, mode) => {
        let tree: TreeSitter.Tree | null = null;
        try {
          return (tree = parser.parse((input = text), null, mode && STOP_AT_ERROR));
        } finally {
          // Or the next parse would go on where this one stopped.
          if (!tree) parser.reset();
        }
      };
      return { language, memory, parse };
    },
  };
}
