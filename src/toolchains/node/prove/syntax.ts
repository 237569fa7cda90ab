/** What the search for breaks asks of a syntax tree. */
import { type Node, visitorKeys } from 'oxc-parser';
import type * as Syntax from 'oxc-parser';

export type FunctionNode = Syntax.Function | Syntax.ArrowFunctionExpression;

const LOGGING =
  /^(?:this\.)?(?:console\.\w+|#?_?(?:debug|log|trace|warn|warning|deprecate)|(?:.*\.)?#?_?(?:\w*[lL]ogger|log|LOG|LOGGER|consola|winston|pino)(?:\(\))?\.(?:log|trace|debug|verbose|silly|info|http|notice|success|warn|warning|error|fatal)|process\.emitWarning)$/;

export function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  return (visitorKeys[node.type] ?? []).flatMap((key) => fields[key]).filter((child) => !!child);
}

export function isFunction(node: Node): node is FunctionNode {
  return /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type);
}

/** The node and all below it, outside inner functions. */
export function ownNodes(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  if (!isFunction(node)) for (const child of childrenOf(node)) ownNodes(child, found);
  return found;
}

/** Without casts and the like. */
export function bare(node: Node): Node {
  return /^(?:TS(?:As|Satisfies|NonNull)Expression|TSTypeAssertion|ChainExpression)$/.test(node.type)
    ? bare((node as Syntax.TSAsExpression).expression)
    : node;
}

export function sourceOf({ start, end }: Syntax.Span, text: string): string {
  return text.slice(start, end);
}

export function statementsOf(node: Node): Node[] {
  if (node.type !== 'BlockStatement') return [node];
  return node.body.filter((one) => one.type !== 'EmptyStatement' && !isDirective(one));
}

export function isDirective(node: Node): boolean {
  return 'directive' in node && typeof node.directive === 'string';
}

/** The call that a statement or an expression is. */
export function callOf(node: Node): Syntax.CallExpression | undefined {
  const inner = bare(node);
  if (inner.type === 'ExpressionStatement') return callOf(inner.expression);
  if (inner.type === 'AwaitExpression' || (inner.type === 'UnaryExpression' && inner.operator === 'void'))
    return callOf(inner.argument);
  return inner.type === 'CallExpression' ? inner : undefined;
}

/** The end of what it calls, as written. */
export function calleeOf({ callee }: { callee: Syntax.Span }, text: string): string {
  return text.slice(Math.max(callee.start, callee.end - 80), callee.end).replaceAll(/[\s?!]/g, '');
}

export function onlyLogs(node: Node, text: string): boolean {
  if (node.type === 'BlockStatement') return node.body.length > 0 && node.body.every((one) => onlyLogs(one, text));
  if (node.type === 'IfStatement')
    return onlyLogs(node.consequent, text) && (!node.alternate || onlyLogs(node.alternate, text));
  const call = callOf(node);
  return call !== undefined && LOGGING.test(calleeOf(call, text));
}

export function isNothing(node: Node, text: string): boolean {
  return node.end - node.start < 40 && /^(?:undefined|null|void 0)$/.test(sourceOf(bare(node), text));
}
