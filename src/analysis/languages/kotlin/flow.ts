/** Branches, loops, `try` and jumps. */
import type { Code, Handler } from '../../../model/code.js';
import { binding, block, exit, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { boundNames } from './declarations.js';
import { type Reader, typeName } from './reading.js';

const BODY = 'control_structure_body';

function armsOf(node: SyntaxNode, reader: Reader): Code[][] {
  return node.childrenOf(BODY).map(({ children }) => {
    // The grammar takes some blocks for lambdas.
    const [only, second] = children;
    const isBlock = only?.kind === 'lambda_literal' && !second && !only.child('lambda_parameters');
    return reader.steps(isBlock ? only.children : children);
  });
}

function headsOf(node: SyntaxNode, reader: Reader): Code[] {
  return reader.steps(node.children.filter(({ kind }) => kind !== BODY && !kind.endsWith('variable_declaration')));
}

export function conditional(role: 'branch' | 'loop'): (node: SyntaxNode, reader: Reader) => Code {
  return (node, reader) => block(node, role, headsOf(node, reader), armsOf(node, reader));
}

export function each(node: SyntaxNode, reader: Reader): Code {
  const heads = headsOf(node, reader);
  const at = { start: node.start, end: heads.at(-1)?.end ?? node.start };
  return block(node, 'each', [binding(at, boundNames(node, reader), other(at, heads))], armsOf(node, reader));
}

export function when(node: SyntaxNode, reader: Reader): Code {
  const subject = node.child('when_subject');
  const entries = node.childrenOf('when_entry');
  const heads = subject ? [binding(subject, boundNames(subject, reader), headsOf(subject, reader)[0])] : [];
  const conditions = entries.flatMap((entry) => headsOf(entry, reader));
  const arms = entries.flatMap((entry) => armsOf(entry, reader));
  return block(node, 'branch', [...heads, ...conditions], arms);
}

function handlerOf(node: SyntaxNode, reader: Reader): Handler {
  const caught = node.child('user_type');
  const name = node.child('simple_identifier');
  const steps = reader.steps(node.children.filter((child) => child.start >= (caught ?? name ?? node).end));
  return { start: node.start, end: node.end, types: typeName(caught)?.split('.').slice(-1) ?? [], steps };
}

export function attempt(node: SyntaxNode, reader: Reader): Code {
  return {
    kind: 'attempt',
    start: node.start,
    end: node.end,
    steps: reader.steps(node.children.filter(({ kind }) => kind !== 'catch_block' && kind !== 'finally_block')),
    handlers: node.childrenOf('catch_block').map((handler) => handlerOf(handler, reader)),
    after: reader.steps(node.child('finally_block')?.children ?? []),
  };
}

export function jump(node: SyntaxNode, reader: Reader): Code {
  const keyword = /^(?:return|throw)/.exec(node.text)?.[0] as 'return' | 'throw' | undefined;
  return exit(node, keyword ?? 'jump', reader.steps(node.children)[0]);
}
