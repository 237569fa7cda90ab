import { type Code, INDEX, type Span } from '../../../model/code.js';
import { call, dotted, labelled, link, member, named, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { nest, type Operator, type Piece } from './operators.js';
import { isType, NAME, nameOf, type Reader, spanning, tokensBefore, typeName } from './reading.js';

const INFIX = new Set([
  ...'additive multiplicative comparison equality conjunction disjunction nil_coalescing range infix ternary'
    .split(' ')
    .map((kind) => `${kind}_expression`),
  'bitwise_operation',
]);
const AFFIXED = new Set('call navigation postfix prefix await as check'.split(' ').map((kind) => `${kind}_expression`));

export function isExpression({ kind }: SyntaxNode): boolean {
  return INFIX.has(kind) || AFFIXED.has(kind);
}

export function lowerExpression(node: SyntaxNode, reader: Reader): Code {
  const pieces: Piece[] = [];
  flatten(node, pieces, reader);
  return nest(node, pieces);
}

/** The values among the nodes. One that follows `name:` is labelled. */
export function labelledValues(node: SyntaxNode, from: number, reader: Reader): Code[] {
  const values: Code[] = [];
  const { children } = node;
  for (let index = from; index < children.length; index += 1) {
    const child = children[index];
    const next = children[index + 1];
    if (!child) break;
    if (child.kind === 'value_arguments') {
      for (const argument of child.children) values.push(argumentOf(argument, reader));
    } else if (child.kind === NAME && next && node.tokensBefore(index + 1).startsWith(':')) {
      values.push(labelled(spanning(child, next), nameOf(child, reader), reader.lower(next)));
      index += 1;
    } else if (child.kind !== 'type_arguments') values.push(reader.lower(child));
  }
  return values;
}

function argumentOf(node: SyntaxNode, reader: Reader): Code {
  if (node.kind !== 'value_argument') return reader.lower(node);
  const first = node.children[0];
  const last = node.children.at(-1);
  const value = last && last.kind !== 'value_argument_label' ? reader.lower(last) : other(node);
  return first?.kind === 'value_argument_label' ? labelled(node, nameOf(first, reader), value) : value;
}

/** `Type<T>(…)` and `#macro(…)`. */
export function lowerInvocation(node: SyntaxNode, reader: Reader): Code {
  const [callee] = node.children;
  const suffix = node.child('call_suffix', 'constructor_suffix');
  if (!callee) return other(node);
  const at = spanning(node, callee);
  const target = callee.kind === NAME ? named(at, `#${callee.text}`) : dotted(at, typeName(callee) ?? 'Array');
  return call(node, target, suffix ? labelledValues(suffix, 0, reader) : []);
}

function operator(kind: Operator['kind'], { start, end }: Span, symbol: string): Operator {
  return { kind, start, end, symbol };
}

function flatten(node: SyntaxNode, pieces: Piece[], reader: Reader): void {
  const first = node.children[0];
  if (!first || !isExpression(node)) pieces.push(isExpression(node) ? other(node) : operandOf(node, reader));
  else if (INFIX.has(node.kind)) flattenInfix(node, pieces, reader);
  else if (node.kind === 'prefix_expression' || node.kind === 'await_expression') flattenPrefix(node, pieces, reader);
  else {
    flatten(first, pieces, reader);
    for (const suffix of node.children.slice(1)) pieces.push(withSuffix(pieces.pop() as Code, suffix, node, reader));
  }
}

function operandOf(node: SyntaxNode, reader: Reader): Code {
  return isType(node) ? dotted(node, typeName(node) ?? 'Array') : reader.lower(node);
}

function flattenInfix(node: SyntaxNode, pieces: Piece[], reader: Reader): void {
  for (const [index, child] of node.children.entries()) {
    if (child.kind === 'custom_operator') {
      pieces.push(operator('infix', child, child.text));
      continue;
    }
    const previous = node.children[index - 1];
    if (previous && previous.kind !== 'custom_operator') {
      const symbol = tokensBefore(node, index)
        .replace(/try[?!]?$/, '')
        .trimEnd();
      pieces.push(operator('infix', { start: previous.end, end: child.start }, symbol));
    }
    flatten(child, pieces, reader);
  }
}

function flattenPrefix(node: SyntaxNode, pieces: Piece[], reader: Reader): void {
  const operand = node.children.at(-1) ?? node;
  const symbol = node.kind === 'await_expression' ? 'await' : node.source.slice(node.start, operand.start).trim();
  const at = pieces.length;
  if (symbol !== '.') pieces.push(operator('prefix', node, symbol));
  flatten(operand, pieces, reader);
  // A member of an inferred type keeps its dot, so that it is never taken for a name in scope.
  const inferred = symbol === '.' ? pieces[at] : undefined;
  if (inferred?.kind === 'chain' && inferred.links[0]) {
    inferred.links[0].name = `.${inferred.links[0].name}`;
    inferred.links[0].start = node.start;
    inferred.start = node.start;
  }
}

function withSuffix(operand: Code, suffix: SyntaxNode, whole: SyntaxNode, reader: Reader): Code {
  const at = spanning(operand, suffix);
  if (suffix.kind === 'navigation_suffix') {
    const name = { start: suffix.start + 1, end: suffix.end };
    return member(at, operand, link(name, nameOf(name, reader).trim()));
  }
  if (suffix.kind !== 'call_suffix') {
    if (whole.kind === 'check_expression') return other(at, [operand]);
    return suffix.kind === 'ERROR' ? other(at, [operand, reader.lower(suffix)]) : operand;
  }
  const args = labelledValues(suffix, 0, reader);
  const opener = suffix.source[suffix.start];
  if (opener === '[') return member(at, operand, link(suffix, INDEX, args));
  // A trailing closure sometimes comes as a second call.
  const last = operand.kind === 'chain' && opener === '{' ? operand.links.at(-1) : undefined;
  if (last?.args) {
    args.unshift(...last.args);
    last.args = undefined;
  }
  return call(at, operand, args);
}
