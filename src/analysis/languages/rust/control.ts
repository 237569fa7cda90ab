/** Branches, loops and caught panics. */
import type { Code, Span } from '../../../model/code.js';
import { binding, block, exit, named, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import type { Context } from './context.js';
import { boundNames } from './types.js';

const IDLE_ARM = /^[^=]*=>\s*(?:\{\s*\}|\(\)),?$/;
const PLACEHOLDER = /^(?:todo|unimplemented)!$/;

/** In an arm, `unimplemented!()` is one more way to fail. */
export function lowerArm(node: SyntaxNode | undefined, context: Context): Code[] {
  if (!node) return [];
  const steps = node.kind === 'block' ? context.steps(node.children, context) : [context.expression(node, context)];
  return steps.map((step) =>
    step.kind === 'chain' && PLACEHOLDER.test(step.links[0]?.name ?? '') ? exit(step, 'throw') : step,
  );
}

/** The calls of a chain that catches a panic. */
function callsIn(code: Code | undefined): string {
  if (code?.kind !== 'chain' || !code.links.some(({ name }) => name === 'catch_unwind')) return '';
  return code.links.flatMap(({ name, args }) => (args ? [name] : [])).join(' ');
}

function attempt({ start, end }: Span, tried: Code, handler: Span, steps: Code[]): Code {
  const handlers = [{ start: handler.start, end: handler.end, types: [], steps }];
  return { kind: 'attempt', start, end, steps: [tried], handlers, after: [] };
}

/** A `catch_unwind` whose result nobody reads is a `try` with an empty handler, and such a future never runs. */
export function discarded(code: Code): Code {
  if (code.kind === 'routine' && !code.name && code.modifiers.includes('async'))
    return named(code, '@unpolled', [code]);
  return /^catch_unwind(?: ok| is_ok| is_err| unwrap_or_default)?$/.test(callsIn(code))
    ? attempt(code, code, code, [])
    : code;
}

/** `if catch_unwind(…).is_err() { … }` and `if let Err(e) = catch_unwind(…) { … }`. */
function caughtBy(node: SyntaxNode, heads: Code[], arm: SyntaxNode, steps: Code[]): Code | undefined {
  const [tried] = heads;
  const calls = /^if\s+let\s+Err\b/.test(node.source.slice(node.start, arm.start))
    ? 'catch_unwind'
    : 'catch_unwind is_err';
  return tried && callsIn(tried) === calls ? attempt(node, tried, arm, steps) : undefined;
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
      const arms = (third ? [second, third.children[0]] : [second]).map((arm) => lowerArm(arm, context));
      const conditions = heads();
      const caught = second && !third ? caughtBy(node, conditions, second, arms.flat()) : undefined;
      return caught ?? block(node, 'branch', conditions, arms);
    }
    case 'match_expression': {
      const [subject, arms] = [heads(), second?.children.map((arm) => lowerMatchArm(arm, context)) ?? []];
      const failed = second?.children.findIndex(({ text }) => /^Err\((?:_|\w+|\.\.)\)\s*=>/.test(text)) ?? -1;
      const isOtherwiseIdle = second?.children.every(({ text }, index) => index === failed || IDLE_ARM.test(text));
      const [tried, arm] = [subject[0], second?.children[failed]];
      if (tried && arm && isOtherwiseIdle && callsIn(tried) === 'catch_unwind') {
        return attempt(node, tried, arm, IDLE_ARM.test(arm.text) ? [] : lowerArm(arm.children.at(-1), context));
      }
      return block(node, 'branch', subject, arms);
    }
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
