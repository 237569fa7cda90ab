/** Finds the functions and branch arms of a Go file. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import { Lines } from '../../../model/lines.js';
import type { Region } from '../../../model/reach.js';

/** A region, with its place in the syntax. */
export interface Site {
  region: Region;
  /** The index of the site around it. The module's is its own. */
  parent: number;
  /** The function, or the statement or case that the arm belongs to. */
  node: SyntaxNode;
  statements: SyntaxNode[];
  /** The offset at which a statement would run first. */
  entry: number;
}

const FUNCTIONS = new Set(['function_declaration', 'method_declaration', 'func_literal']);
const CASES = new Set(['expression_case', 'type_case', 'communication_case', 'default_case']);
const BRANCHING = new Set(['if_statement', 'for_statement']);

export function statementsIn(node: SyntaxNode): SyntaxNode[] {
  return node.child('statement_list')?.children ?? [];
}

export function nameOf(node: SyntaxNode): string | undefined {
  if (node.kind !== 'method_declaration') return node.child('identifier')?.text;
  const receiver = node.children[0]!.children[0]?.children.at(-1)?.text ?? '';
  return `${receiver.replaceAll(/\[[^]*|[\s*()]/g, '')}.${node.child('field_identifier')?.text}`;
}

/** Calls `visit` for each node too, with the index of the innermost site. */
export function sitesOf(root: SyntaxNode, visit: (node: SyntaxNode, site: number) => void): Site[] {
  const lines = new Lines(root.source);
  const spanOf = (first: SyntaxNode, last = first): Pick<Region, 'line' | 'endLine'> => ({
    line: lines.lineAt(first.start),
    endLine: lines.lineAt(last.start + last.text.trimEnd().length - 1),
  });
  const sites: Site[] = [
    { region: { kind: 'module', ...spanOf(root) }, parent: 0, node: root, statements: [], entry: 0 },
  ];

  function addFunction(node: SyntaxNode, block: SyntaxNode, parent: number): number {
    const { line, endLine } = spanOf(block);
    const name = nameOf(node);
    const region: Region = { kind: 'function', ...(name && { name }), ...spanOf(node) };
    if (endLine - line > 1) region.body = [line + 1, endLine - 1];
    return sites.push({ region, parent, node, statements: statementsIn(block), entry: block.start + 1 }) - 1;
  }

  function addArm(node: SyntaxNode, arm: SyntaxNode, parent: number): number {
    const statements = statementsIn(arm);
    const region: Region = { kind: 'branch', ...spanOf(statements[0] ?? arm, statements.at(-1)) };
    const entry = arm.kind === 'block' ? arm.start + 1 : (statements[0]?.start ?? arm.end);
    return sites.push({ region, parent, node, statements, entry }) - 1;
  }

  function walk(node: SyntaxNode, site: number): void {
    visit(node, site);
    for (const child of node.children) {
      const isBlock = child.kind === 'block';
      if (isBlock && FUNCTIONS.has(node.kind)) walk(child, addFunction(node, child, site));
      else if (isBlock && BRANCHING.has(node.kind)) walk(child, addArm(node, child, site));
      // A case's own expressions run whether or not it is taken.
      else if (child.kind === 'statement_list' && CASES.has(node.kind)) walk(child, addArm(node, node, site));
      else walk(child, site);
    }
  }

  walk(root, 0);
  return sites;
}
