import { type Code, INDEX, SUPER } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import * as build from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { lowerNumber, lowerString } from './literals.js';
import { lowerParameters, partsOf, store, typeName } from './patterns.js';

const SPELLINGS: Record<string, string> = { and: '&&', or: '||', is: '==', isnot: '!=', '<>': '!=' };

export function lowerAll(node: SyntaxNode): Code[] {
  return partsOf(node).map((part) => lowerExpression(part));
}

function lowerInfix(node: SyntaxNode): Code {
  const { 0: left, 1: right, 2: third } = partsOf(node);
  if (!left || !right || third) return build.other(node, lowerAll(node));
  const written = node.source.slice(left.end, right.start).replaceAll(/#.*|[\s\\]/g, '');
  const operands = [lowerExpression(left), lowerExpression(right)];
  if (written === 'notin') return build.operation(node, '!', [build.operation(node, 'in', operands)]);
  return build.operation(node, SPELLINGS[written] ?? written, operands);
}

function lowerSigned(node: SyntaxNode): Code {
  const operands = lowerAll(node);
  const [only] = operands;
  const negated = node.source[node.start] === '-' && only?.kind === 'literal' ? only.value : undefined;
  return typeof negated === 'number' ? build.literal(node, -negated) : build.other(node, operands);
}

function lowerCall(node: SyntaxNode): Code {
  const { 0: callee, 1: list } = partsOf(node);
  if (!callee || !list) return build.other(node, lowerAll(node));
  const lowered = lowerExpression(callee);
  const name = bareName(lowered);
  if (name === 'super') return build.named(node, SUPER);
  const module = name === '__import__' ? lowerAll(list)[0] : undefined;
  if (module?.kind === 'literal' && /^\w+$/.test(String(module.value)))
    return build.imported(node, '', String(module.value));
  return build.call(node, lowered, list.kind === 'argument_list' ? lowerAll(list) : [lowerExpression(list)]);
}

function lowerAccess(node: SyntaxNode): Code {
  const parts = partsOf(node);
  const { 0: receiver, 1: first } = parts;
  if (!receiver || !first) return build.other(node, lowerAll(node));
  const next =
    node.kind === 'attribute'
      ? build.link(first, first.text)
      : build.link({ start: receiver.end, end: node.end }, INDEX, parts.slice(1).map(lowerExpression));
  return build.member(node, lowerExpression(receiver), next);
}

function lowerEntry(node: SyntaxNode): Code {
  const { 0: key, 1: value } = partsOf(node);
  if (!key || !value) return build.other(node, lowerAll(node));
  if (node.kind === 'keyword_argument') return build.labelled(node, key.text, lowerExpression(value));
  const label = lowerExpression(key);
  const lowered = lowerExpression(value);
  if (label.kind === 'literal') return build.labelled(node, String(label.value), lowered);
  return build.other(node, [label, lowered]);
}

/** The heads of a `for`: what is visited, then the variables, whose values are not known. */
export function loopHeads(target: SyntaxNode, sources: SyntaxNode[]): Code[] {
  return [...sources.map(lowerExpression), store(target, target, undefined, lowerExpression)];
}

function lowerComprehension(node: SyntaxNode): Code {
  const [element, ...clauses] = partsOf(node);
  const heads = clauses.flatMap((clause) => {
    const [target, ...sources] = partsOf(clause);
    return clause.kind === 'for_in_clause' && target ? loopHeads(target, sources) : lowerAll(clause);
  });
  // The element is kept, so it must not look like a statement whose value is dropped.
  const arm = element ? [build.other(element, [lowerExpression(element)])] : [];
  return build.other(node, [build.block(node, 'each', heads, [arm])]);
}

function lowerLambda(node: SyntaxNode): Code {
  const body = node.children.at(-1);
  return build.routine(node, {
    parameters: lowerParameters(node.child('lambda_parameters'), lowerExpression),
    steps: body ? [lowerExpression(body)] : [],
    returnsLast: true,
  });
}

/** A kept `partial(f, a)` is a function that calls `f(a)`. */
function withoutPartial(value: Code): Code {
  if (value.kind !== 'chain' || value.links.at(-1)?.name !== 'partial') return value;
  const isPartial = /^(?:functools\.)?partial$/.test(value.links.map(({ name }) => name).join('.'));
  const [callee, ...given] = (isPartial && value.links.at(-1)?.args) || [];
  if (callee?.kind !== 'chain') return value;
  return build.routine(value, {
    parameters: [],
    steps: [build.exit(value, 'return', build.call(value, callee, given))],
  });
}

function lowerAssignment(node: SyntaxNode): Code {
  const parts = partsOf(node);
  const target = parts[0];
  if (!target) return build.other(node);
  const last = parts.length > 1 ? parts.at(-1) : undefined;
  const value = last && last.kind !== 'type' ? withoutPartial(lowerExpression(last)) : undefined;
  if (node.kind !== 'augmented_assignment') {
    return store(node, target, value, lowerExpression, typeName(node.child('type')));
  }
  return store(node, target, build.other(node, value ? [value] : []), lowerExpression);
}

export function lowerExpression(node: SyntaxNode): Code {
  switch (node.kind) {
    case 'identifier':
      return build.named(node, node.text);
    case 'attribute':
    case 'subscript':
      return lowerAccess(node);
    case 'call':
      return lowerCall(node);
    case 'string':
    case 'concatenated_string':
      return lowerString(node, lowerExpression);
    case 'integer':
    case 'float':
      return lowerNumber(node);
    case 'true':
    case 'false':
      return build.literal(node, node.kind === 'true');
    case 'none':
      return build.literal(node, null);
    case 'keyword_argument':
    case 'pair':
      return lowerEntry(node);
    case 'comparison_operator':
    case 'boolean_operator':
    case 'binary_operator':
      return lowerInfix(node);
    case 'unary_operator':
      return lowerSigned(node);
    case 'not_operator':
      return build.operation(node, '!', lowerAll(node));
    case 'await':
    case 'yield':
      return build.operation(node, node.kind, lowerAll(node));
    case 'conditional_expression':
      return build.operation(node, 'choice', lowerAll(node));
    case 'list_splat':
    case 'dictionary_splat':
      return build.operation(node, 'spread', lowerAll(node));
    case 'parenthesized_expression': {
      const parts = lowerAll(node);
      return parts.length === 1 && parts[0] ? parts[0] : build.other(node, parts);
    }
    case 'list':
    case 'set':
      return build.collection(node, 'list', lowerAll(node));
    case 'tuple':
    case 'expression_list':
      return build.collection(node, 'tuple', lowerAll(node));
    case 'dictionary':
      return build.collection(node, 'record', lowerAll(node));
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return lowerComprehension(node);
    case 'lambda':
      return lowerLambda(node);
    case 'assignment':
    case 'augmented_assignment':
    case 'named_expression':
      return lowerAssignment(node);
    case 'as_pattern': {
      const [value, target] = partsOf(node);
      if (value && target) return store(node, target, lowerExpression(value), lowerExpression);
      return build.other(node, lowerAll(node));
    }
    default:
      return build.other(node, lowerAll(node));
  }
}
