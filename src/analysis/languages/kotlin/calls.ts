/** Calls, members, references and operators. */
import { type Code, INDEX, type Link } from '../../../model/code.js';
import { assignment, call, labelled, link, member, named, operation, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { noteIgnoredResult } from './dropped.js';
import { nameOf, type Reader } from './reading.js';

const SPELLINGS: Record<string, string> = { '===': '==', '!==': '!=' };

/** The arguments among a node's children, from this one on. */
export function argumentsOf(node: SyntaxNode, from: number, reader: Reader): Code[] {
  const args: Code[] = [];
  for (let index = from; index < node.children.length; index += 1) {
    const child = node.children[index];
    const next = node.children[index + 1];
    if (!child || child.kind === 'annotation') continue;
    if (next && child.kind === 'simple_identifier' && node.tokensBefore(index + 1).startsWith('=')) {
      args.push(labelled({ start: child.start, end: next.end }, nameOf(child, reader), reader.lower(next)));
      index += 1;
    } else args.push(reader.lower(child));
  }
  return args;
}

function typeArgumentsAt(offset: number, { original }: Reader): string[] | undefined {
  if (original[offset] !== '<') return undefined;
  let text = /^[^({]*/.exec(original.slice(offset + 1, offset + 200))?.[0] ?? '';
  while (/<[^<>]*>/.test(text)) text = text.replaceAll(/<[^<>]*>/g, '');
  return text.match(/[\w.]+/g) ?? undefined;
}

export function invocation(node: SyntaxNode, reader: Reader): Code {
  const first = node.children[0];
  if (!first) return other(node);
  const callee = reader.lower(first);
  const args = argumentsOf(node, 1, reader);
  const last = callee.kind === 'chain' ? callee.links.at(-1) : undefined;
  // The grammar reads `f(a) { }` as a call of what `f(a)` gives.
  const earlier = first.kind === 'call_expression' && !node.tokensBefore(1).startsWith('(') ? last?.args : undefined;
  if (last && earlier) last.args = undefined;
  else if (last && !last.args) last.typeArguments = typeArgumentsAt(first.end, reader);
  const chain = call(node, callee, earlier ? [...earlier, ...args] : args);
  noteIgnoredResult(chain);
  return chain;
}

/** Members, subscripts and references: `a.b[c]`, `a::b`, `A::class`. */
export function access(node: SyntaxNode, reader: Reader): Code {
  const first = node.children[0];
  if (!first) return other(node);
  let code = first.kind === 'type_identifier' ? named(first, nameOf(first, reader)) : reader.lower(first);
  for (const child of node.children.slice(1)) {
    const next: Link =
      child.kind === 'indexing_suffix'
        ? link(child, INDEX, reader.steps(child.children))
        : link(child, nameOf(child, reader));
    code = member({ start: node.start, end: child.end }, code, next);
  }
  if (!node.tokensBefore(node.children.length).endsWith('class')) return code;
  return member(node, code, link({ start: node.end - 'class'.length, end: node.end }, 'class'));
}

export function infix(node: SyntaxNode, reader: Reader): Code {
  const [left, name, right] = node.children;
  if (!left || !name || !right || node.children.length > 3) return other(node, reader.steps(node.children));
  const receiver = reader.lower(left);
  return member(
    node,
    receiver,
    link({ start: name.start, end: node.end }, nameOf(name, reader), [reader.lower(right)]),
  );
}

export function binary(node: SyntaxNode, reader: Reader): Code {
  const written = node.tokensBefore(1);
  const operands = reader.steps(node.children);
  const [left, right] = operands;
  // Only an overloaded operator takes a lambda, so it is a call.
  if (written === '-' && left && right?.kind === 'routine') return member(node, left, link(right, 'minus', [right]));
  if (written === '||' && left && right && reader.original[left.end + 1] === '=') return assignment(node, left, right);
  if (written === '!in') return operation(node, '!', [operation(node, 'in', operands)]);
  if (written === '?:' && left && right) return operation(node, '||', operands);
  return operation(node, SPELLINGS[written] ?? written, operands);
}

export function unary(node: SyntaxNode, reader: Reader): Code {
  const operand = node.children.at(-1);
  if (!operand) return other(node);
  const operator = node.tokensBefore(0) || node.tokensBefore(node.children.length);
  const value = reader.lower(operand);
  if (operator === '++' || operator === '--') return assignment(node, value, other(node));
  return operator === '!' || operator === '-' || operator === '+' ? operation(node, operator, [value]) : value;
}

export function assigned(node: SyntaxNode, reader: Reader): Code {
  const [target, value] = reader.steps(node.children);
  if (!target || !value) return other(node, target && [target]);
  return assignment(node, target, node.tokensBefore(1) === '=' ? value : other(value, [value]));
}
