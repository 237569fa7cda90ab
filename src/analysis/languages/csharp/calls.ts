/** Members, calls and `new`. */
import { type Chain, type Code, INDEX, type Link, SELF, SUPER } from '../../../model/code.js';
import {
  assignment,
  call,
  collection,
  dotted,
  labelled,
  link,
  member,
  named,
  operation,
  other,
} from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { identifierOf, typeArgumentsOf, typeName } from './types.js';

/** Lowers any node. `expected` is the declared type that a bare `new()` takes. */
export type Lower = (node: SyntaxNode, expected?: SyntaxNode) => Code;

/** `this` and `base` are no nodes, so an operand that is missing is one of them. */
export function lowerOperand(node: SyntaxNode | undefined, parent: SyntaxNode, lower: Lower): Code {
  if (node) return lower(node);
  const keyword = /\b(?:this|base)\b/.exec(parent.text);
  if (!keyword) return other(parent);
  const start = parent.start + keyword.index;
  return named({ start, end: start + keyword[0].length }, keyword[0] === 'base' ? SUPER : SELF);
}

export function linkOf(name: SyntaxNode): Link {
  const made = link(name, identifierOf(name));
  if (name.kind === 'generic_name') made.typeArguments = typeArgumentsOf(name);
  return made;
}

function lowerArgument(node: SyntaxNode, lower: Lower): Code {
  const [first, second] = node.children;
  if (first && second) return labelled(node, identifierOf(first), lower(second));
  if (node.kind === 'attribute_argument' && first) return lowerEntry(first, lower);
  const value = lowerOperand(first, node, lower);
  // What is passed by reference may change, so it is no constant.
  const isWritten = first && first.start > node.start && value.kind === 'chain' && /^(?:ref|out)\b/.test(node.text);
  return isWritten ? assignment(node, value, other(node)) : value;
}

export function lowerArguments(list: SyntaxNode | undefined, lower: Lower): Code[] {
  return (
    list?.children.map((node) => (node.kind.endsWith('argument') ? lowerArgument(node, lower) : lower(node))) ?? []
  );
}

/** `Name = value` in an initializer or an attribute. */
function lowerEntry(node: SyntaxNode, lower: Lower): Code {
  const [name, value] = node.children;
  if (node.kind !== 'assignment_expression' || name?.kind !== 'identifier') return lower(node);
  return labelled(node, identifierOf(name), lowerOperand(value, node, lower));
}

export function lowerInitializer(node: SyntaxNode, lower: Lower): Code {
  const items = node.children.map((item) => lowerEntry(item, lower));
  return collection(node, items[0]?.kind === 'labelled' ? 'record' : 'list', items);
}

export function lowerAccess(node: SyntaxNode, lower: Lower): Code {
  const last = node.children.at(-1);
  if (!last) return other(node);
  const receiver = lowerOperand(node.children.at(-2), node, lower);
  if (last.kind === 'bracketed_argument_list' || last.kind === 'element_binding_expression') {
    return member(node, receiver, link(last, INDEX, lowerArguments(last, lower)));
  }
  return member(node, receiver, linkOf(last.kind === 'member_binding_expression' ? (last.children[0] ?? last) : last));
}

/** The chain without its last links; missing when nothing would be left. */
export function receiverOf({ start, head, links }: Chain, dropped: number): Code | undefined {
  const kept = links.slice(0, -dropped);
  const last = kept.at(-1);
  return last ? { kind: 'chain', start, end: last.end, head, links: kept } : head;
}

/** `ConfigureAwait` gives its task back, and blocking on a task is as good as awaiting it. */
function withoutTaskPlumbing(node: SyntaxNode, chain: Chain): Code {
  const last = chain.links.at(-1);
  const previous = chain.links.at(-2);
  if (last?.name === 'ConfigureAwait') return receiverOf(chain, 1) ?? chain;
  const isWait = last?.name === 'Wait' && last.args?.length === 0 && previous?.args;
  const isResult = last?.name === 'GetResult' && previous?.name === 'GetAwaiter';
  const task = isWait || isResult ? receiverOf(chain, isWait ? 1 : 2) : undefined;
  return task ? operation(node, 'await', [task]) : chain;
}

/** As a statement, `a.Equals(b)` is as idle as `a == b`. */
export function asComparison(node: SyntaxNode, step: Code): Code {
  if (step.kind !== 'chain' || step.links.at(-1)?.name !== 'Equals' || node.source[node.end] !== ';') return step;
  const args = step.links.at(-1)?.args ?? [];
  const receiver = receiverOf(step, 1);
  const isOnACheck = step.links.some(({ name }) => /Should|Assert|Received|Receive$|That/.test(name));
  return receiver && args.length === 1 && !isOnACheck ? operation(node, '==', [receiver, ...args]) : step;
}

export function lowerInvocation(node: SyntaxNode, lower: Lower): Code {
  const callee = lowerOperand(node.children.at(-2), node, lower);
  return withoutTaskPlumbing(node, call(node, callee, lowerArguments(node.children.at(-1), lower)));
}

/** An initializer's entries follow the constructor's arguments. */
export function lowerCreation(node: SyntaxNode, type: SyntaxNode | undefined, lower: Lower): Code {
  const args = lowerArguments(node.child('argument_list'), lower);
  const initializer = node.child('initializer_expression');
  const entries = initializer && lowerInitializer(initializer, lower);
  if (entries) args.push(...(entries.kind === 'collection' && entries.shape === 'record' ? entries.items : [entries]));
  const name = typeName(type);
  if (!type || !name) return member(node, other(node), { ...link(node, 'new', args), constructs: true });
  const chain = call(node, dotted(node, name), args);
  Object.assign(chain.links.at(-1) ?? {}, { constructs: true, typeArguments: typeArgumentsOf(type) });
  return chain;
}
