import { type Code, type FileFacts, WILDCARD } from '../../../model/code.js';
import { imported } from '../../syntax/build.js';
import type { SyntaxNode, SyntaxTree } from '../../syntax/tree.js';
import { lowerStatement } from './statements.js';

/** The name that a package goes by, as far as its path tells: `gopkg.in/yaml.v3` is `yaml`. */
function assumedName(module: string): string {
  const last = module.replace(/[/.]v\d+$/, '').replace(/^.*\//, '');
  return last.replace(/^go-|[-.]go$/g, '').replaceAll('-', '');
}

function lowerImports(node: SyntaxNode): Code[] {
  if (node.kind !== 'import_spec') return node.children.flatMap(lowerImports);
  const module = node.children.at(-1)?.text.slice(1, -1) ?? '';
  const alias = node.children.length > 1 ? node.children[0]?.text : undefined;
  return [imported(node, alias === '.' ? WILDCARD : (alias ?? assumedName(module)), module)];
}

export function lowerFile({ root, comments, errors }: SyntaxTree): FileFacts {
  const steps = root.children.flatMap((node) => {
    if (node.kind === 'package_clause') return [];
    return node.kind === 'import_declaration' ? lowerImports(node) : lowerStatement(node);
  });
  return { steps, namespace: root.child('package_clause')?.children[0]?.text, comments, syntaxErrors: errors };
}
