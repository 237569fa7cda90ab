/** Tells the Go statements that may leave a value in a package variable, where a later test finds it. */
import { nodesOfKind, type SyntaxNode } from '../../../analysis/syntax/tree.js';

const STORES = /\.(?:Store|LoadOrStore|Swap|CompareAndSwap|Set|Put|Add)$/;

export function packageVariablesIn(root: SyntaxNode): string[] {
  return root
    .childrenOf('var_declaration')
    .flatMap((declaration) => (declaration.child('var_spec_list') ?? declaration).childrenOf('var_spec'))
    .flatMap((spec) => spec.childrenOf('identifier').map(({ text }) => text))
    .filter((name) => name !== '_');
}

/** A literal is computed by nothing. A test mostly sets a switch and sets it back, so there only a call's result counts. */
export function keepsValue(node: SyntaxNode, variables: ReadonlySet<string>, isInTest: boolean): boolean {
  const isAssignment = node.kind === 'assignment_statement';
  if (!isAssignment && !(node.kind === 'call_expression' && STORES.test(node.children[0]!.text))) return false;
  const [place, value] = [node.children[0]!, node.children.at(-1)!];
  const isShared = ({ text }: SyntaxNode): boolean => variables.has(/[\p{L}\p{N}_]+/u.exec(text)?.[0] ?? '');
  if (!(isAssignment ? place.children : [place]).some(isShared)) return false;
  return ['call_expression', ...(isInTest ? [] : ['identifier'])].some((kind) => nodesOfKind(value, kind).length > 0);
}
