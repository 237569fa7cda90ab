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

/** The expression that the node stores in one of the variables. */
export function storedBy(node: SyntaxNode, variables: ReadonlySet<string>): SyntaxNode | undefined {
  const isAssignment = node.kind === 'assignment_statement';
  if (!isAssignment && !(node.kind === 'call_expression' && STORES.test(node.children[0]!.text))) return undefined;
  const place = node.children[0]!;
  const isShared = ({ text }: SyntaxNode): boolean => variables.has(/[\p{L}\p{N}_]+/u.exec(text)?.[0] ?? '');
  return (isAssignment ? place.children : [place]).some(isShared) ? node.children.at(-1) : undefined;
}

function namesIn(node: SyntaxNode): string[] {
  return nodesOfKind(node, 'identifier').map(({ text }) => text);
}

function hasCall(node: SyntaxNode): boolean {
  return nodesOfKind(node, 'call_expression').length > 0;
}

/** Test code mostly sets a switch and sets it back, so there only the result of a call counts. */
export function isComputed(value: SyntaxNode, holder: SyntaxNode, isTestCode: boolean): boolean {
  const names = namesIn(value);
  if (hasCall(value) || !isTestCode) return names.length > 0;
  return ['short_var_declaration', 'assignment_statement']
    .flatMap((kind) => nodesOfKind(holder, kind))
    .some((node) => hasCall(node) && namesIn(node.children[0]!).some((name) => names.includes(name)));
}
