/** Branches, loops and caught panics. */
import type { Code } from '../../model/code.js';
import { binding, block, exit, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import type { Context } from './context.js';
import { boundNames } from './types.js';

const PLACEHOLDER = /^(?:todo|unimplemented)!$/;

/** In an arm, `unimplemented!()` is one more way to fail. */
export function lowerArm(node: SyntaxNode | undefined, context: Context): Code[] {
  if (!node) return [];
  const steps = node.kind === 'block' ? context.steps(node.children, context) : [context.expression(node, context)];
  return steps.map((step) =>
    step.kind === 'chain' && PLACEHOLDER.test(step.links[0]?.name ?? '') ? exit(step, 'throw') : step,
  );
}

/** A `catch_unwind` whose result nobody reads is a `try` with an empty handler. */
export function discarded(code: Code): Code {
  if (code.kind !== 'chain') return code;
  const called = code.links.filter(({ args }) => args).map(({ name }) => name);
  if (!/^catch_unwind(?: ok| is_ok| is_err)?$/.test(called.join(' '))) return code;
  const { start, end } = code;
  return { kind: 'attempt', start, end, steps: [code], handlers: [{ start, end, types: [], steps: [] }], after: [] };
}

function patternBinding(pattern: SyntaxNode): Code {
  return binding(pattern, boundNames(pattern, ['part']), other(pattern));
}

function lowerCondition(node: SyntaxNode, context: Context): Code[] {
  if (node.kind === 'let_chain') return node.children.flatMap((part) => lowerCondition(part, context));
  const value = node.children.at(-1);
  if (node.kind !== 'let_condition' || !value) return [context.expression(node, context)];
  return [context.expression(value, context), ...node.children.slice(0, -1).map(patternBinding)];
}

function lowerMatchArm(arm: SyntaxNode, context: Context): Code[] {
  const pattern = arm.child('match_pattern');
  const heads = (pattern?.children ?? []).flatMap((part, index) =>
    /\bif$/.test(pattern?.tokensBefore(index) ?? '')
      ? lowerCondition(part, context).map((guard) => other(guard, [guard]))
      : [patternBinding(part)],
  );
  return [...heads, ...lowerArm(arm.children.at(-1), context)];
}

export function lowerControl(node: SyntaxNode, context: Context): Code | undefined {
  const parts = node.children.filter(({ kind }) => kind !== 'label');
  const [first, second, third] = parts;
  const heads = (): Code[] => (first ? lowerCondition(first, context) : []);
  switch (node.kind) {
    case 'if_expression': {
      const arms = third ? [second, third.children[0]] : [second];
      return block(
        node,
        'branch',
        heads(),
        arms.map((arm) => lowerArm(arm, context)),
      );
    }
    case 'match_expression':
      return block(node, 'branch', heads(), second?.children.map((arm) => lowerMatchArm(arm, context)) ?? []);
    case 'while_expression':
      return block(node, 'loop', heads(), [lowerArm(second, context)]);
    case 'loop_expression':
      return block(node, 'loop', [], [lowerArm(first, context)]);
    case 'for_expression': {
      const source = parts.slice(-2, -1).map((part) => context.expression(part, context));
      const variables = parts.slice(0, -2).map(patternBinding);
      return block(node, 'each', [...source, ...variables], [lowerArm(parts.at(-1), context)]);
    }
    case 'return_expression':
      return exit(node, 'return', first && context.expression(first, context));
    case 'break_expression':
    case 'continue_expression':
      return exit(node, 'jump', first && context.expression(first, context));
    default:
      return undefined;
  }
}
