/** The line-level breaks. */
import type { Node } from 'oxc-parser';
import type * as Syntax from 'oxc-parser';
import { SWITCH } from '../preload/prove/sites.cjs';
import { around, type Draft } from './edits.js';
import { bare, calleeOf, callOf, isNothing, onlyLogs, ownNodes, sourceOf, statementsOf } from './syntax.js';

const SHIFTED: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const CHANGED: Record<string, string> = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
  '+': '-',
  '-': '+',
  '*': '/',
  '/': '*',
  '%': '*',
  '&&': '||',
  '||': '&&',
};
const BETWEEN_OPERANDS = /(?:[\s)]|\/\*[^]*?\*\/|\/\/.*)*/y;

type Operation = Syntax.BinaryExpression | Syntax.LogicalExpression;

/** Nothing below it is worth a break: a log, an error's message, or what a compiler reads. */
export function isQuiet(node: Node, text: string): boolean {
  if (/^(?:ThrowStatement|ImportExpression|Decorator|TSEnumDeclaration)$/.test(node.type)) return true;
  if (node.type === 'NewExpression' || node.type === 'CallExpression') {
    if (/(?:Error|Exception|^require)$/.test(calleeOf(node, text))) return true;
  }
  return /^(?:ExpressionStatement|IfStatement|CallExpression)$/.test(node.type) && onlyLogs(node, text);
}

function negated(node: Node, text: string): string {
  if (node.type === 'UnaryExpression' && node.operator === '!') return text.slice(node.start + 1, node.end);
  const source = sourceOf(node, text);
  return /^(?:Identifier|(?:Member|Call|Chain)Expression)$/.test(node.type) ? `!${source}` : `!(${source})`;
}

function conditionBreak(test: Node, text: string): Draft {
  const { start, end } = test;
  const edits: Draft['edits'] = (site) => around(test, `${SWITCH}(${site})===!(`, ')');
  return { start, end, kind: 'condition', replacement: negated(test, text), edits };
}

/** As in `a < b ? a : b` and `if (a > most) most = a`, where equal values come to the same. */
function picksAnOperand(node: Operation, above: Node, text: string): boolean {
  const operands = [node.left, node.right].map((one) => sourceOf(one, text));
  const areOperands = (...nodes: (Node | null)[]): boolean =>
    nodes.every((one) => one && operands.includes(sourceOf(one, text)));
  if (above.type === 'ConditionalExpression') return areOperands(above.consequent, above.alternate);
  const [only, other] = above.type === 'IfStatement' ? statementsOf(above.consequent) : [];
  if (!only || other) return false;
  if (only.type === 'ReturnStatement') return areOperands(only.argument);
  const change = only.type === 'ExpressionStatement' ? only.expression : only;
  return change.type === 'AssignmentExpression' && areOperands(change.left, change.right);
}

function joinsText(node: Node): boolean {
  if (node.type === 'BinaryExpression') return node.operator === '+' && (joinsText(node.left) || joinsText(node.right));
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}

function isTelling(node: Operation, above: Node, text: string): boolean {
  const { operator, right } = node;
  if (operator in SHIFTED) return above.type !== 'ForStatement' && !picksAnOperand(node, above, text);
  // The negated condition is the same break.
  if (/^[!=]=/.test(operator)) return !/^(?:IfStatement|ConditionalExpression)$/.test(above.type);
  // The right side goes into a function.
  if (node.type === 'LogicalExpression')
    return !ownNodes(right).some(({ type }) => type === 'AwaitExpression' || type === 'YieldExpression');
  return !joinsText(node) && !(right.type === 'Literal' && right.value === (/[+-]/.test(operator) ? 0 : 1));
}

function operatorBreak(node: Operation, above: Node, text: string): Draft | undefined {
  const { operator } = node;
  const other = SHIFTED[operator] ?? CHANGED[operator];
  if (!other || !isTelling(node, above, text)) return undefined;
  BETWEEN_OPERANDS.lastIndex = node.left.end;
  const start = node.left.end + BETWEEN_OPERANDS.exec(text)![0].length;
  if (!text.startsWith(operator, start)) return undefined;
  const end = start + operator.length;
  const isLazy = node.type === 'LogicalExpression';
  const right = isLazy ? 'b()' : 'b';
  const edits: Draft['edits'] = (site) => [
    ...around(node, `((a,b)=>${SWITCH}(${site})?a ${other} ${right}:a ${operator} ${right})(`, isLazy ? '))' : ')'),
    { offset: start, text: isLazy ? ',()=>(' : ',', removes: operator.length },
  ];
  const kind = operator in SHIFTED ? 'boundary' : 'operator';
  // `&&` binds more tightly than `||`, so a chain of them needs brackets to stay as the switch has it.
  if (!isLazy || ![above, node.left, node.right].some(({ type }) => type === 'LogicalExpression'))
    return { start, end, kind, replacement: other, edits };
  const sides = [text.slice(node.start, start), text.slice(end, node.end)].map((side, index) =>
    [node.left, node.right][index]!.type === 'LogicalExpression' ? `(${side.trim()})` : side.trim(),
  );
  const whole = sides.join(` ${other} `);
  const replacement = above.type === 'LogicalExpression' ? `(${whole})` : whole;
  return { start: node.start, end: node.end, kind, replacement, edits };
}

function returnBreak(value: Node, text: string): Draft | undefined {
  if (isNothing(value, text)) return undefined;
  const inner = bare(value);
  const literal = inner.type === 'Literal' ? inner.value : undefined;
  const perturbed = typeof literal === 'boolean' ? !literal : typeof literal === 'number' ? literal + 1 : undefined;
  // `undefined` would do for a falsy value, and for a comparison that is false.
  if (inner.type === 'BinaryExpression' && /^[!=<>]|^in/.test(inner.operator)) return undefined;
  const replacement = inner.type.startsWith('JSX') ? 'null' : String(perturbed);
  const edits: Draft['edits'] = (site) => around(value, `${SWITCH}(${site})?${replacement}:(`, ')');
  return { start: value.start, end: value.end, kind: 'return', replacement, edits };
}

function callBreak(node: Syntax.ExpressionStatement): Draft | undefined {
  const call = callOf(node);
  if (!call || call.callee.type === 'Super') return undefined;
  const edits: Draft['edits'] = (site) => around(node.expression, `${SWITCH}(${site})||(`, ')');
  return { start: node.start, end: node.end, kind: 'call', replacement: ';', edits };
}

/** `path` leads from the program to the node. `body` is that of the subject. */
export function lineBreakOf(node: Node, path: readonly Node[], body: Node, text: string): Draft | undefined {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') return conditionBreak(node.test, text);
  if (node.type === 'BinaryExpression' || node.type === 'LogicalExpression') {
    // A bracket at the start of a statement would continue the line before.
    const leads = path.some(({ type, start }) => type === 'ExpressionStatement' && start === node.start);
    return leads ? undefined : operatorBreak(node as Operation, path.at(-1)!, text);
  }
  if (node.type !== 'ReturnStatement' && node.type !== 'ExpressionStatement') return undefined;
  // The body's own breaks do the same.
  if (path.at(-1) === body && statementsOf(body).length === 1) return undefined;
  if (node.type === 'ExpressionStatement') return callBreak(node);
  return node.argument && !isQuiet(node.argument, text) ? returnBreak(node.argument, text) : undefined;
}
