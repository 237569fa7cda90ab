/** What both the search for subjects and that for line-level breaks ask of Python's syntax. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import type { Break } from '../../../model/breaks.js';

/** A break before it has an id. */
export type Edit = Pick<Break, 'kind' | 'replacement' | 'ifSeen'> & { start: number; end: number };

const SCOPES = new Set(['function_definition', 'class_definition', 'decorated_definition']);
const LOGS =
  /(?:^|[._])(?:log|logger|logging|LOG|LOGGER|(?:get_?[lL]ogger|bind)\(.*\))\.(?:trace|debug|info|success|warn|warning|error|exception|critical|fatal|log)$|^(?:p?print|traceback\.print_\w+)$/s;
const WARNS = /^(?:warnings\.)?warn(?:_explicit)?$|deprecat\w*$/i;

/** Without the insides of the functions and classes that it defines. */
export function ownNodes(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap((child) => (SCOPES.has(child.kind) ? [] : [child, ...ownNodes(child)]));
}

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  return node.kind === 'parenthesized_expression' && node.children[0] ? withoutParentheses(node.children[0]) : node;
}

export function partsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter(({ kind }) => kind !== 'line_continuation');
}

/** The call that a statement consists of, awaited or not. */
export function callIn(statement: SyntaxNode): SyntaxNode | undefined {
  if (!/^(?:expression|return)_statement$/.test(statement.kind) || statement.children.length !== 1) return undefined;
  const value = statement.children[0]!;
  const call = value.kind === 'await' ? value.children[0] : value;
  return call?.kind === 'call' ? call : undefined;
}

export function warns(call: SyntaxNode): boolean {
  return WARNS.test(call.children[0]!.text);
}

export function logs(call: SyntaxNode): boolean {
  return LOGS.test(call.children[0]!.text) || warns(call);
}

/** Also under a condition or in a loop. */
export function onlyLogs(statement: SyntaxNode): boolean {
  if (statement.kind === 'print_statement') return true;
  if (/^(?:if|for)_statement$|^(?:elif|else)_clause$|^block$/.test(statement.kind)) {
    const inner =
      statement.kind === 'block' ? statement.children : statement.childrenOf('block', 'elif_clause', 'else_clause');
    return inner.every(onlyLogs);
  }
  const call = callIn(statement);
  return call !== undefined && logs(call);
}

export function isForTypeCheckers(node: SyntaxNode): boolean {
  return node.kind === 'if_statement' && /^(?:\w+\.)?TYPE_CHECKING$/.test(node.children[0]!.text);
}
