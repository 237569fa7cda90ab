/** Line-level breaks. Each replaces a whole expression or statement, so that Python's own tree has a node at its place. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import type { BreakKind } from '../../../model/breaks.js';
import { declaredType, TEXT } from './stand-ins.js';
import { callIn, type Edit, isForTypeCheckers, logs, onlyLogs, partsOf, withoutParentheses } from './syntax.js';

const BOUNDARIES: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  is: 'is not',
  'is not': 'is',
  in: 'not in',
  'not in': 'in',
};
const ARITHMETIC: Record<string, string> = { '+': '-', '-': '+', '*': '/', '/': '*', '//': '*', '%': '//' };
const LEFT_ALONE =
  /^(?:(?:function|class|decorated)_definition|(?:raise|assert|print|type_alias)_statement|type|string|case_pattern|lambda_parameters)$/;
/** Another operator would only crash on these. */
const NO_NUMBER = /^(?:string|concatenated_string|list|tuple|list_comprehension)$/;
const MESSAGE = /^_?(?:msg|message|err(?:or)?_(?:msg|message))$/;
const ERROR = /(?:Error|Exception|Warning)$/;

function edit(kind: BreakKind, { start, end }: SyntaxNode, replacement: string): Edit {
  return { kind, start, end, replacement };
}

function operatorOf(node: SyntaxNode): string {
  const [left, right] = partsOf(node);
  const between = node.source.slice(left!.end, right!.start);
  return between
    .replaceAll(/#.*|\\/g, '')
    .trim()
    .replaceAll(/\s+/g, ' ');
}

/** The text between the two operands, with another operator. */
function joint(node: SyntaxNode, operator: string): string {
  const [left, right] = partsOf(node);
  const between = node.source.slice(left!.end, right!.start);
  if (/[\n\r]/.test(between)) return between.replace(/^((?:\s|\\|#.*)*)[^\s\\#]+(?:\s+(?:not|in)\b)?/, `$1${operator}`);
  return ` ${operator} `;
}

function withOperator(node: SyntaxNode, operator: string): string {
  const [left, right] = partsOf(node);
  return left!.text + joint(node, operator) + right!.text;
}

/** `a and b and c` is one node to Python. */
function chainWith(node: SyntaxNode, from: string, to: string): string {
  if (node.kind !== 'boolean_operator' || operatorOf(node) !== from) return node.text;
  const [left, right] = partsOf(node);
  return chainWith(left!, from, to) + joint(node, to) + chainWith(right!, from, to);
}

function isTruth(node: SyntaxNode): boolean {
  if (node.kind === 'boolean_operator') return partsOf(node).map(withoutParentheses).every(isTruth);
  return node.kind === 'comparison_operator' || node.kind === 'not_operator';
}

function negated(node: SyntaxNode): string {
  if (node.kind === 'not_operator') return partsOf(node)[0]!.text;
  return /^(?:identifier|attribute|call|subscript)$/.test(node.kind) ? `not ${node.text}` : `not (${node.text})`;
}

function conditionOf(node: SyntaxNode): SyntaxNode | undefined {
  const isFirst = /^(?:if_statement|elif_clause|while_statement|if_clause)$/.test(node.kind);
  const condition = isFirst ? partsOf(node)[0] : node.kind === 'conditional_expression' ? partsOf(node)[1] : undefined;
  return condition && withoutParentheses(condition);
}

/** In `if a > b: a = b` and `a if a > b else b`, equal operands give the same either way. */
function picksOneOf(comparison: SyntaxNode, owner: SyntaxNode): boolean {
  const operands = new Set(partsOf(comparison).map(({ text }) => text));
  const only = owner
    .childrenOf('block')
    .flatMap(({ children }) => (children.length === 1 ? children[0]!.children : []));
  const [assignment] = only.filter(({ kind }) => kind === 'assignment');
  const picked = owner.kind === 'conditional_expression' ? partsOf(owner).toSpliced(1, 1) : assignment?.children;
  return picked?.length === 2 && picked.every(({ text }) => operands.has(text));
}

function arithmetic(node: SyntaxNode): Edit[] {
  const ending = node.kind === 'augmented_assignment' ? '=' : '';
  const from = operatorOf(node).replace(/=$/, '');
  const isNumeric = (part: SyntaxNode): boolean =>
    part.kind === 'binary_operator' ? partsOf(part).every(isNumeric) : !NO_NUMBER.test(part.kind);
  const isNeutral = partsOf(node)[1]!.text === (/[+-]/.test(from) ? '0' : '1');
  if (!ARITHMETIC[from] || isNeutral || !partsOf(node).every(isNumeric)) return [];
  return [edit('operator', node, withOperator(node, ARITHMETIC[from] + ending))];
}

function perturbed(value: SyntaxNode, type: string): string | undefined {
  if (value.kind === 'true' || value.kind === 'false') return value.kind === 'true' ? 'False' : 'True';
  if (value.kind === 'none' || value.text === 'NotImplemented' || /\byield\b/.test(value.text)) return undefined;
  if (isTruth(value) || type === 'bool') return negated(value);
  if (/^(?:integer|float)$/.test(value.kind)) return `${value.text} + 1`;
  if (type === 'int' || type === 'float') return `(${value.text}) + 1`;
  return type === 'str' || value.kind === 'string' ? TEXT : 'None';
}

function isLeftAlone(node: SyntaxNode): boolean {
  if (LEFT_ALONE.test(node.kind) || isForTypeCheckers(node)) return true;
  if (node.kind === 'call') return logs(node) || ERROR.test(node.children[0]!.text);
  if (node.kind.endsWith('assignment')) return MESSAGE.test(node.children[0]!.text);
  return node.kind.endsWith('_statement') && onlyLogs(node);
}

export function lineEditsOf(definition: SyntaxNode, statements: readonly SyntaxNode[]): Edit[] {
  const annotation = definition.child('type')?.text ?? '';
  const type = /None|Optional/.test(annotation) ? '' : declaredType(annotation).name;
  const edits: Edit[] = [];
  /** The expressions of which only the truth counts, and those that another break already negates or takes in. */
  const [tested, covered] = [new Set<SyntaxNode>(), new Set<SyntaxNode>()];
  /** A break of these would change nothing, or lie within a chain. */
  const spared = new Set<SyntaxNode>();

  function compare(node: SyntaxNode): void {
    const from = operatorOf(node);
    if (BOUNDARIES[from] && !spared.has(node)) edits.push(edit('boundary', node, withOperator(node, BOUNDARIES[from])));
    if (OPPOSITES[from] && !covered.has(node)) edits.push(edit('operator', node, withOperator(node, OPPOSITES[from])));
  }

  /** `name or "default"` is left, as its break could give an empty path. */
  function combine(node: SyntaxNode): void {
    const from = operatorOf(node);
    const operands = partsOf(node);
    for (const part of operands) if (part.kind === node.kind && operatorOf(part) === from) spared.add(part);
    if (!tested.has(node) && !isTruth(node)) return;
    for (const part of operands) tested.add(withoutParentheses(part));
    if (!spared.has(node)) edits.push(edit('operator', node, chainWith(node, from, from === 'and' ? 'or' : 'and')));
  }

  function giveBack(statement: SyntaxNode): void {
    const value = withoutParentheses(partsOf(statement)[0]!);
    const replacement = perturbed(value, type);
    if (type === 'bool') tested.add(value);
    const isStandIn = statements.length === 1 && statements[0] === statement && !/^not |\+ 1$/.test(replacement ?? '');
    if (!replacement || isStandIn || replacement === value.text) return;
    covered.add(value);
    edits.push(edit('return', value, replacement));
  }

  function visit(node: SyntaxNode): void {
    if (isLeftAlone(node)) return;
    const { kind } = node;
    const condition = conditionOf(node);
    if (condition && !/^(?:true|false|integer)$/.test(condition.kind)) {
      edits.push(edit('condition', condition, negated(condition)));
      tested.add(condition);
      covered.add(condition);
      if (condition.kind === 'comparison_operator' && picksOneOf(condition, node)) spared.add(condition);
    }
    if (kind === 'not_operator') tested.add(withoutParentheses(partsOf(node)[0]!));
    else if (kind === 'comparison_operator' && partsOf(node).length === 2) compare(node);
    else if (kind === 'boolean_operator') combine(node);
    else if (kind === 'binary_operator' || kind === 'augmented_assignment') edits.push(...arithmetic(node));
    else if (kind === 'return_statement' && node.children.length > 0) giveBack(node);
    else if (kind === 'expression_statement' && callIn(node) && (statements.length > 1 || statements[0] !== node)) {
      edits.push(edit('call', node, 'pass'));
    }
    node.children.forEach(visit);
  }

  statements.forEach(visit);
  return edits;
}
