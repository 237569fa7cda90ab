/**
 * A module is spelt from where its file is found: `crate`, `self` (this file), `super` (the file above) or a crate's
 * name, then `::` and each file module below. `path:` starts one that a `#[path]` attribute places.
 */
import { type Chain, type Code, type Span, WILDCARD } from '../../../model/code.js';
import { imported } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { attributesOf, firstString } from './attributes.js';
import type { Context } from './context.js';
import { segmentsOf } from './types.js';

function importOf(at: Span, local: string, path: string[], { modules, moduleNames }: Context): Code[] {
  const [first = ''] = path;
  const isRelative = first === 'self' || first === 'super' || (moduleNames.has(first) && path.length > 1);
  if (!isRelative) return [imported(at, local, first.replace('$', ''), path.slice(1))];
  const rest = path.filter((name) => name !== 'self' && name !== 'super');
  const depth = modules.length - path.filter((name) => name === 'super').length;
  if (depth < 0) return [imported(at, local, Array.from({ length: -depth }, () => 'super').join('::'), rest)];
  // The linker already looks in the inline modules around a name.
  if (rest.length === 0 || (rest.length === 1 && rest[0] === local)) return [];
  return [imported(at, local, 'self', [...modules.slice(0, depth), ...rest])];
}

export function lowerUse(node: SyntaxNode | undefined, prefix: string[], context: Context): Code[] {
  if (!node) return [];
  const below = (path: SyntaxNode | undefined): string[] => {
    const names = path ? segmentsOf(path).map(({ text }) => text) : [];
    return [...prefix, ...names].filter((name, index) => name !== 'self' || index === 0);
  };
  const [first, second] = node.children;
  switch (node.kind) {
    case 'use_list':
      return node.children.flatMap((child) => lowerUse(child, prefix, context));
    case 'scoped_use_list':
      return lowerUse(second ?? first, second ? below(first) : prefix, context);
    case 'use_wildcard':
      return importOf(node, WILDCARD, below(first), context);
    case 'use_as_clause':
      return importOf(node, second?.text ?? '_', below(first), context);
    default:
      return importOf(node, below(node).at(-1) ?? '_', below(node), context);
  }
}

/** `mod name;` */
export function lowerFileModule(at: Span, name: string, annotations: Chain[], { modules }: Context): Code {
  const placed = attributesOf(annotations).find(({ path }) => path === 'path');
  const file = placed && firstString(placed.input);
  return imported(at, name, file ? `path:${[...modules, file].join('/')}` : ['self', ...modules, name].join('::'));
}
