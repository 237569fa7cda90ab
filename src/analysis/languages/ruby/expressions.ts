/** Names, calls and operators. A constant's path such as `A::B` is one name, and `@x` is a member of `this`. */
import { type Code, INDEX, SELF, SUPER } from '../../../model/code.js';
import { exit, imported, link, literal, member, named, operation, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { closure } from './definitions.js';
import { lowerAll, type Lowerers, type Lowering, operatorBefore } from './lowering.js';

const SPELLINGS: Record<string, string> = { and: '&&', or: '||', not: '!' };
export const UNWRITTEN = /^\W*(?:todo|not (?:yet )?implemented|unimplemented)\b/i;

/** The local name of a `require`, which binds none. */
const REQUIRED = '@require';

function raising(node: SyntaxNode, args: Code[]): Code {
  const [first, ...rest] = args;
  const isClass = first?.kind === 'chain' && !first.links.at(-1)?.args;
  if (first?.kind === 'literal' && UNWRITTEN.test(String(first.value))) {
    return exit(node, 'throw', named(first, 'NotImplementedError'));
  }
  if (!first || rest.length === 0) return exit(node, 'throw', first);
  const given = { start: first.start, end: node.end };
  return exit(node, 'throw', isClass ? member(given, first, link(given, 'new', rest)) : other(given, args));
}

function bareCall(node: SyntaxNode, name: string, args: Code[]): Code {
  if (name === 'raise' || name === 'fail') return raising(node, args);
  const first = args[0];
  if (name === 'is_expected' && !first) return named(node, name, [named(node, 'subject', [])]);
  if ((name === 'require' || name === 'require_relative') && first?.kind === 'literal') {
    return imported(node, REQUIRED, `${name === 'require' ? '' : './'}${first.value}`);
  }
  return named(node, name, args);
}

function methodCall(node: SyntaxNode, cx: Lowering): Code {
  let first: SyntaxNode | undefined;
  let second: SyntaxNode | undefined;
  let list: SyntaxNode | undefined;
  let given: SyntaxNode | undefined;
  for (const part of node.children) {
    if (part.kind === 'argument_list') list ??= part;
    else if (part.kind === 'block' || part.kind === 'do_block') given ??= part;
    else if (first) second ??= part;
    else first = part;
  }
  if (!first) return other(node, lowerAll(node.children, cx));
  const hasReceiver = second !== undefined || /^&?\./.test(node.tokensBefore(1));
  const receiver = hasReceiver ? cx.lower(first) : undefined;
  const args = list ? lowerAll(list.children, cx) : [];
  if (given) args.push(closure(given, cx));
  if (!receiver) return first.kind === 'super' ? superCall(node, cx, args) : bareCall(node, first.text, args);
  if (!second) return member(node, receiver, link({ start: first.end, end: node.end }, 'call', args));
  return member(node, receiver, link({ start: second.start, end: node.end }, second.text, args));
}

function superCall(node: SyntaxNode, cx: Lowering, args: Code[]): Code {
  return member(node, named(node, SUPER), link(node, cx.locals.method ?? '', args));
}

function identifier(node: SyntaxNode, cx: Lowering): Code {
  const name = node.text;
  return cx.locals.has(name) || /^_\d$/.test(name) ? named(node, name) : bareCall(node, name, []);
}

function scoped(node: SyntaxNode, cx: Lowering): Code {
  const [scope, name] = node.children;
  if (!scope || !name || (/^[\w:]+$/.test(node.text) && /^[A-Z:]/.test(node.text))) {
    return named(node, node.text.replace(/^::/, ''));
  }
  return member(node, cx.lower(scope), link(name, name.text));
}

function binary(node: SyntaxNode, cx: Lowering): Code {
  const written = operatorBefore(node, 1);
  const operands = lowerAll(node.children, cx);
  const [left, right] = operands;
  const last = left?.kind === 'chain' ? left.links.at(-1) : undefined;
  // `x.should == 3` calls a method that checks.
  if (left && right && /^should(?:_not)?$/.test(last?.name ?? '') && /^[=!<>]/.test(written)) {
    return member(node, left, link({ start: left.end, end: node.end }, written, [right]));
  }
  return operation(node, SPELLINGS[written] ?? written, operands);
}

function unary(node: SyntaxNode, cx: Lowering): Code {
  const written = operatorBefore(node, 0);
  const operands = lowerAll(node.children, cx);
  const [only] = operands;
  if (written === '-' && only?.kind === 'literal' && typeof only.value === 'number') return literal(node, -only.value);
  // `defined?` does not run its operand, and `+''` makes a string that can change.
  if (written === 'defined?') return other(node);
  return written === '+' ? other(node, operands) : operation(node, SPELLINGS[written] ?? written, operands);
}

function subscript(node: SyntaxNode, cx: Lowering): Code {
  const [receiver, ...args] = lowerAll(node.children, cx);
  return receiver ? member(node, receiver, link({ start: receiver.end, end: node.end }, INDEX, args)) : other(node);
}

function operatorOf(operator: string): Lowerers[string] {
  return (node, cx) => operation(node, operator, lowerAll(node.children, cx));
}

function field(node: SyntaxNode): Code {
  return member(node, named(node, SELF), link(node, node.text));
}

export const expressions: Lowerers = {
  call: methodCall,
  identifier,
  constant: (node) => named(node, node.text),
  global_variable: (node) => named(node, node.text),
  scope_resolution: scoped,
  instance_variable: field,
  class_variable: field,
  self: (node) => named(node, SELF),
  super: (node, cx) => superCall(node, cx, []),
  yield: (node, cx) => named(node, '@yield', lowerAll(node.children[0]?.children ?? [], cx)),
  binary,
  unary,
  element_reference: subscript,
  splat_argument: operatorOf('spread'),
  hash_splat_argument: operatorOf('spread'),
  block_argument: operatorOf('block'),
  range: operatorOf('range'),
};
