/** Grammars that have no sound WebAssembly build come through ast-grep's prebuilt native ones. */
import { createRequire } from 'node:module';
import type * as AstGrep from '@ast-grep/napi';
import { parseWithStandIns, type PlainSyntax } from './stand-ins.js';
import { type Parse, type SyntaxTree, TreeBuilder, withoutNuls } from './tree.js';

const GRAMMARS = ['swift', 'kotlin', 'csharp'] as const;
const BRANCHES = 12;

interface NodeType {
  type: string;
  named: boolean;
  subtypes?: unknown[];
}

const require = createRequire(import.meta.url);
let binding: typeof AstGrep | undefined;

/** Registration takes effect once in a process, so it names every grammar. */
function register(): typeof AstGrep {
  const astGrep = require('@ast-grep/napi') as typeof AstGrep;
  astGrep.registerDynamicLanguage(
    Object.fromEntries(GRAMMARS.map((name) => [name, require(`@ast-grep/lang-${name}`)])),
  );
  return astGrep;
}

/** `any` tries its rules one by one, but first rules out a node by its kind, so a tree of them is a quick search. */
function anyOf(kinds: readonly string[]): AstGrep.NapiConfig['rule'] {
  if (kinds.length <= BRANCHES) return { any: kinds.map((kind) => ({ kind })) };
  const size = Math.ceil(kinds.length / BRANCHES);
  const starts = Array.from({ length: Math.ceil(kinds.length / size) }, (_, index) => index * size);
  return { any: starts.map((start) => anyOf(kinds.slice(start, start + size))) };
}

/** `ignored` are kinds that the front end has no use for. Their children take their place, and each one saves time. */
export function loadNativeParser(
  grammar: (typeof GRAMMARS)[number],
  ignored: readonly string[] = [],
  plain?: PlainSyntax,
): Parse {
  const astGrep = (binding ??= register());
  const types = require(`@ast-grep/lang-${grammar}/src/node-types.json`) as NodeType[];
  const kinds = types.filter(({ type, named, subtypes }) => named && !subtypes && !ignored.includes(type));
  const anyKind = { rule: anyOf([...kinds.map(({ type }) => type), 'ERROR']) };

  const parse = (shown: string, text: string): SyntaxTree => {
    const [root, ...nodes] = astGrep.parse(grammar, withoutNuls(shown)).root().findAll(anyKind);
    const builder = new TreeBuilder(String(root?.kind()), text);
    if (root?.kind() === 'ERROR') builder.tree.errors.push({ start: 0, end: text.length });
    for (const node of nodes) {
      // An edit is the cheapest way to learn a node's place: `range` makes three objects.
      const { startPos, endPos } = node.replace('');
      builder.add(String(node.kind()), startPos, endPos);
    }
    return builder.tree;
  };
  return (text) => (plain ? parseWithStandIns(text, plain, parse) : parse(text, text));
}
