/** Grammars that have no sound WebAssembly build come through ast-grep's prebuilt native ones. */
import { createRequire } from 'node:module';
import type * as AstGrep from '@ast-grep/napi';
import { type Parse, TreeBuilder, withoutNuls } from './tree.js';

const GRAMMARS = ['swift', 'kotlin', 'csharp'] as const;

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

/** `ignored` are kinds that the front end has no use for. Their children take their place, and each one saves time. */
export function loadNativeParser(grammar: (typeof GRAMMARS)[number], ignored: readonly string[] = []): Parse {
  const astGrep = (binding ??= register());
  // The rule is compiled anew for each file, and this form of it compiles fastest. `$_` is any named node.
  const anyKind = { rule: { pattern: '$_', ...(ignored.length > 0 && { not: { kind: ignored.join(', ') } }) } };

  return (text) => {
    const nodes = astGrep.parse(grammar, withoutNuls(text)).root().findAll(anyKind);
    const root = nodes.shift();
    const builder = new TreeBuilder(String(root?.kind()), text);
    if (root?.kind() === 'ERROR') builder.tree.errors.push({ start: 0, end: text.length });
    for (const node of nodes) {
      // An edit is the cheapest way to learn a node's place: `range` makes three objects.
      const { startPos, endPos } = node.replace('');
      builder.add(String(node.kind()), startPos, endPos);
    }
    return builder.tree;
  };
}
