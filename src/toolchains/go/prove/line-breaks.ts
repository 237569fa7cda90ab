/** The line-level breaks of a Go function. */
import { nodesOfKind, type SyntaxNode } from '../../../analysis/syntax/tree.js';
import type { BreakKind } from '../../../model/breaks.js';
import { statementsIn } from '../record/regions.js';
import { isMessage, onlyLogs } from './chores.js';
import { onOneLine, type Signature, signatureOf } from './signatures.js';
import { type Scope, TEXT } from './stand-ins.js';

/** A break, with what its switch needs. */
export interface Change {
  kind: BreakKind;
  start: number;
  end: number;
  replacement: string;
  /** The function's body, a boolean expression or a simple statement. Those can be switched whatever their types. */
  host: SyntaxNode;
  /** What runs in place of the host, on one line. */
  code: string;
  ifSeen?: string;
}

const BOUNDARIES: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const LOGICAL: Record<string, string> = { '==': '!=', '!=': '==', '&&': '||', '||': '&&' };
const ARITHMETIC: Record<string, string> = { '+': '-', '-': '+', '*': '/', '/': '*', '%': '*' };
const SIMPLE = /^(?:(?:expression|assignment|return|send|inc|dec)_statement|short_var_declaration)$/;
/** Only constants may stand there. */
const CONSTANT = /^(?:const_declaration|type_declaration|array_type)$/;
const HARMLESS_CALL = /^(?:len|cap|min|max|u?int\d*|float\d+|time\.Duration)$/;
/** Without these a program hangs or leaks, or does just the same. */
const KEPT_CALL =
  /(?:^|\.)(?:R?Lock|R?Unlock|Done|Wait|[cC]lose|cancel|Helper|Grow|Sleep|Gosched|KeepAlive|recover)$|\b(?:wg|\w*[gG]roup)\.Add$/;

function operatorOf(node: SyntaxNode): string {
  return node.kind === 'binary_expression' || node.kind === 'assignment_statement' ? node.tokensBefore(1) : '';
}

function isBoolean(node: SyntaxNode): boolean {
  const operator = operatorOf(node);
  return operator in BOUNDARIES || operator in LOGICAL;
}

function negationOf(node: SyntaxNode): string {
  const [left, right] = node.children;
  const operator = operatorOf(node);
  if (node.kind === 'true' || node.kind === 'false') return String(node.kind === 'false');
  if (node.kind === 'unary_expression' && node.text.startsWith('!')) return left!.text;
  if (operator === '==' || operator === '!=') return `${left!.text} ${LOGICAL[operator]} ${right!.text}`;
  return operator ? `!(${node.text})` : `!${node.text}`;
}

function namesIn(node: SyntaxNode): string[] {
  return nodesOfKind(node, 'identifier').map(({ text }) => text);
}

function conditionOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.kind === 'if_statement' ? node.children[node.children.indexOf(node.child('block')!) - 1] : undefined;
}

/** Its switch assigns a second time, so the value must have no effects, and not read a variable that it hides. */
function canRepeat({ children: [names, value] }: SyntaxNode): boolean {
  const calls = nodesOfKind(value!, 'call_expression');
  if (value!.text.includes('<-') || !calls.every(({ children }) => HARMLESS_CALL.test(children[0]!.text))) return false;
  return !namesIn(names!).some((name) => namesIn(value!).includes(name));
}

/** In `if a > b { b = a }` and `if a > b { return a }`, the boundary makes no difference. */
function picksOperand(comparison: SyntaxNode, statement: SyntaxNode | undefined): boolean {
  if (!statement || conditionOf(statement) !== comparison) return false;
  const [only, second] = statementsIn(statement.child('block')!);
  const [left, right] = comparison.children.map(({ text }) => text);
  const picks = [`${left} = ${right}`, `${right} = ${left}`, `return ${left}`, `return ${right}`];
  return !second && picks.includes(only?.text ?? '');
}

export function lineBreaksOf(owner: SyntaxNode, scope: Scope): Change[] {
  const changes: Change[] = [];
  const { source } = owner;
  const path: SyntaxNode[] = [];
  // Equal items may be sorted either way.
  const isOrder = owner.child('field_identifier')?.text === 'Less';
  const locals = new Set(
    [
      ...['short_var_declaration', 'range_clause', 'receive_statement', 'type_switch_statement']
        .flatMap((kind) => nodesOfKind(owner, kind))
        .flatMap((node) => node.child('expression_list')?.children ?? []),
      ...nodesOfKind(owner, 'var_spec').flatMap((spec) => spec.childrenOf('identifier')),
    ].map(({ text }) => text),
  );
  const { parameters, results } = signatureOf(owner);
  const numbers = new Set(
    [...parameters, ...results].flatMap(({ name, type }) =>
      name && scope.kindOf(type.text) === 'number' ? name.text : [],
    ),
  );

  function isNumber(node: SyntaxNode): boolean {
    if (/^(?:int|float)_literal$/.test(node.kind) || numbers.has(node.text)) return true;
    if (node.kind === 'call_expression') return /^(?:len|cap|u?int\d*|float\d+)$/.test(node.children[0]!.text);
    if (node.kind === 'binary_expression' && operatorOf(node) !== '+') return operatorOf(node) in ARITHMETIC;
    return (
      /^(?:binary_expression|parenthesized_expression|expression_list)$/.test(node.kind) && node.children.some(isNumber)
    );
  }

  function nearestHost(): SyntaxNode | undefined {
    const index = path.findLastIndex(
      (node) =>
        isBoolean(node) ||
        (/_(?:statement|declaration|list)$/.test(node.kind) && !/^(?:expression|argument)_list$/.test(node.kind)),
    );
    const host = path[index];
    if (!host || isBoolean(host)) return host;
    if (!SIMPLE.test(host.kind) || path[index - 1]!.kind !== 'statement_list') return undefined;
    return host.kind !== 'short_var_declaration' || canRepeat(host) ? host : undefined;
  }

  function add(
    kind: BreakKind,
    { start, end }: { start: number; end: number },
    replacement: string,
    host = nearestHost(),
  ): void {
    if (!host) return;
    const code =
      kind === 'call' ? '' : onOneLine(source.slice(host.start, start) + replacement + source.slice(end, host.end));
    if (code !== undefined) changes.push({ kind, start, end, replacement, host, code });
  }

  function swap(kind: BreakKind, node: SyntaxNode, operator: string): void {
    const start = source.indexOf(operatorOf(node), node.children[0]!.end);
    add(kind, { start, end: start + operatorOf(node).length }, operator);
  }

  function breakOperator(node: SyntaxNode, parent: SyntaxNode, isReturnedNumber: boolean): void {
    const operator = operatorOf(node);
    const right = node.children[1]!;
    if (operator in BOUNDARIES) {
      if (!isOrder && !picksOperand(node, parent)) swap('boundary', node, BOUNDARIES[operator]!);
    } else if (operator in LOGICAL) {
      // A whole condition is negated anyway. In a chain, another operator would bind other operands.
      const isChained = [parent, ...node.children].some((one) => /^(?:&&|\|\|)$/.test(operatorOf(one)));
      if (operator.endsWith('=')) {
        if (conditionOf(parent) !== node) swap('operator', node, LOGICAL[operator]!);
      } else if (!isChained) swap('operator', node, LOGICAL[operator]!);
      else
        add(
          'operator',
          node,
          `(${node.children.map((one) => (operatorOf(one) === '||' ? `(${one.text})` : one.text)).join(` ${LOGICAL[operator]} `)})`,
        );
    } else {
      const [, sign = '', assigns = ''] = /^([-+*/%])(=?)$/.exec(operator) ?? [];
      // `+` also joins strings.
      if (!sign || right.text === '0' || (right.text === '1' && /[*/]/.test(sign))) return;
      if (sign !== '+' || isReturnedNumber || node.children.some(isNumber))
        swap('operator', node, ARITHMETIC[sign] + assigns);
    }
  }

  /** Go refuses a variable that nothing reads. */
  function staysRead(node: SyntaxNode): boolean {
    const tested = new Set(path.flatMap((one) => conditionOf(one) ?? []).flatMap(namesIn));
    return namesIn(node).every((name) => !locals.has(name) || tested.has(name));
  }

  function breakReturn(node: SyntaxNode, signature: Signature): void {
    const values = node.children[0]?.children ?? [];
    if (values.length !== signature.results.length) return;
    const kinds = signature.results.map(({ type }) => scope.kindOf(type.text));
    const last = values.at(-1);
    if (last && kinds.at(-1) === 'error' && last.kind !== 'nil') {
      // What comes with an error is not meant to be read.
      if ((last.kind !== 'call_expression' || isMessage(last)) && staysRead(last)) add('return', last, 'nil');
      return;
    }
    const index = kinds.findLastIndex((kind) => kind === 'bool');
    const value = values[Math.max(index, 0)];
    if (!value) return;
    const operand = value.kind === 'binary_expression' ? `(${value.text})` : value.text;
    if (index >= 0) {
      if (!operatorOf(value).endsWith('=') || operatorOf(value) in BOUNDARIES) add('return', value, negationOf(value));
    } else if (kinds[0] === 'number') add('return', value, value.text === '0' ? '1' : `${operand} + 1`);
    else if (kinds[0] === 'string') add('return', value, value.text === '""' ? TEXT : `${operand} + ${TEXT}`);
  }

  function walk(node: SyntaxNode, outer: Signature): void {
    if (CONSTANT.test(node.kind) || isMessage(node) || onlyLogs(node)) return;
    const signature = node.kind === 'func_literal' ? signatureOf(node) : outer;
    const parent = path.at(-1) ?? owner;
    // A stand-in does the same to a function of one statement.
    const isAll = path.length === 2 && parent.children.length === 1;
    path.push(node);
    const condition = conditionOf(node);
    const callee = node.children[0]?.kind === 'call_expression' ? node.children[0].children[0]! : undefined;
    if (condition) add('condition', condition, negationOf(condition), condition);
    else if (operatorOf(node)) {
      const returned = path.at(-3)?.kind === 'return_statement' && signature.results[parent.children.indexOf(node)];
      breakOperator(node, parent, !!returned && scope.kindOf(returned.type.text) === 'number');
    } else if (node.kind === 'return_statement' && !isAll) breakReturn(node, signature);
    else if (node.kind === 'expression_statement' && callee && !isAll) {
      const isKept = isMessage(node.children[0]!) || KEPT_CALL.test(callee.text) || callee.kind === 'func_literal';
      if (!isKept) add('call', node, staysRead(node) ? '' : `if false { ${node.text} }`);
    }
    // The room that `make` reserves changes nothing.
    const reserves = node.kind === 'argument_list' && parent.children[0]!.text === 'make';
    for (const child of reserves
      ? node.children.slice(0, node.children[0]!.kind === 'map_type' ? 1 : 2)
      : node.children)
      walk(child, signature);
    path.pop();
  }

  walk(owner.child('block')!, signatureOf(owner));
  return changes;
}
