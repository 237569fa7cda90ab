/** Assignments and control flow. */
import type { BoundName, Code, Exit, Handler } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import { assignment, binding, block, collection, exit, named, operation, other, sequence } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { lowerAll, type Lowerers, type Lowering, operatorBefore } from './lowering.js';

const CLAUSES = new Set(['rescue', 'else', 'ensure']);
const TARGET_LISTS = new Set(['left_assignment_list', 'destructured_left_assignment', 'rest_assignment']);

function declare(node: SyntaxNode, cx: Lowering): BoundName {
  if (node.kind !== 'constant') cx.locals.own.add(node.text);
  return { name: node.text };
}

function store(at: SyntaxNode, target: SyntaxNode, value: Code, cx: Lowering): Code {
  if (TARGET_LISTS.has(target.kind)) {
    const parts = target.children.map((part) => store(at, part, other(part), cx));
    return block(at, 'plain', [value], [parts]);
  }
  const isOuter = cx.locals.has(target.text) && !cx.locals.own.has(target.text);
  if (target.kind === 'constant' || (target.kind === 'identifier' && !isOuter)) {
    return binding(at, [declare(target, cx)], value);
  }
  const place = cx.lower(target);
  const setter = target.kind === 'call' && place.kind === 'chain' ? place.links.at(-1) : undefined;
  if (setter) setter.args = undefined;
  return assignment(at, place, value);
}

function assign(node: SyntaxNode, cx: Lowering): Code {
  const [target, given] = node.children;
  if (!target || !given) return other(node, lowerAll(node.children, cx));
  const value = cx.lower(given);
  if (node.kind === 'assignment') return store(node, target, value, cx);
  const isNew = target.kind !== 'identifier' || !cx.locals.has(target.text);
  if (isNew && operatorBefore(node, 1) === '||=') return store(node, target, value, cx);
  const changed = other(node, [value]);
  return isNew ? store(node, target, changed, cx) : assignment(node, named(target, target.text), changed);
}

function condition(node: SyntaxNode, test: SyntaxNode | undefined, cx: Lowering): Code[] {
  const heads = test ? [cx.lower(test)] : [];
  return test && /^(?:unless|until)/.test(node.kind) ? [operation(test, '!', heads)] : heads;
}

function branch(node: SyntaxNode, cx: Lowering): Code {
  const heads = condition(node, node.children[0], cx);
  const arms = [cx.steps(node.child('then'))];
  const otherwise = node.child('elsif', 'else');
  if (otherwise) arms.push(otherwise.kind === 'else' ? cx.steps(otherwise) : [branch(otherwise, cx)]);
  return block(node, 'branch', heads, arms);
}

function modified(node: SyntaxNode, cx: Lowering): Code {
  const arm = lowerAll(node.children.slice(0, 1), cx);
  const role = /^(?:while|until)/.test(node.kind) ? 'loop' : 'branch';
  return block(node, role, condition(node, node.children[1], cx), [arm]);
}

function loop(node: SyntaxNode, cx: Lowering): Code {
  return block(node, 'loop', condition(node, node.children[0], cx), [cx.steps(node.child('do'))]);
}

function forEach(node: SyntaxNode, cx: Lowering): Code {
  const visited = other(node, lowerAll(node.child('in')?.children ?? [], cx));
  const heads = node.children[0] ? [store(node, node.children[0], visited, cx)] : [];
  return block(node, 'each', heads, [cx.steps(node.child('do'))]);
}

/** Declares the variables that a pattern binds, and gives the expressions in it. */
function pattern(node: SyntaxNode, cx: Lowering): Code[] {
  const key = node.kind === 'keyword_pattern' && node.children.length === 1 ? node.children[0] : undefined;
  if (key || node.kind === 'identifier') return [binding(node, [declare(key ?? node, cx)], other(node))];
  const binds = /^(?!variable_|expression_).*_pattern$|splat_parameter$/.test(node.kind);
  return binds ? node.children.flatMap((part) => pattern(part, cx)) : [cx.lower(node)];
}

function choice(node: SyntaxNode, cx: Lowering): Code {
  const heads: Code[] = [];
  const arms: Code[][] = [];
  for (const part of node.children) {
    if (part.kind === 'else') arms.push(cx.steps(part));
    else if (part.kind === 'when' || part.kind === 'in_clause') {
      const tests = part.children.filter(({ kind }) => kind !== 'then');
      heads.push(...tests.flatMap((test) => pattern(test, cx)));
      arms.push(cx.steps(part.child('then')));
    } else heads.push(cx.lower(part));
  }
  return block(node, 'branch', heads, arms);
}

/** `value => pattern` raises when it does not match; `value in pattern` only tells. */
function match(node: SyntaxNode, cx: Lowering): Code {
  const [value, shape] = node.children;
  const parts = [...(value ? [cx.lower(value)] : []), ...(shape ? pattern(shape, cx) : [])];
  return node.kind === 'match_pattern' ? named(node, '@match', parts) : other(node, parts);
}

function handler(node: SyntaxNode, cx: Lowering): Handler {
  const types = (node.child('exceptions')?.children ?? []).map(({ text }) => text.replace(/^.*::/, ''));
  const variable = node.child('exception_variable')?.children[0];
  if (variable?.kind === 'identifier') declare(variable, cx);
  return { start: node.start, end: node.end, types, steps: cx.steps(node.child('then')) };
}

function isStatement({ kind }: SyntaxNode): boolean {
  return !CLAUSES.has(kind) && kind !== 'empty_statement';
}

export function stepsOf(body: SyntaxNode | undefined, cx: Lowering): Code[] {
  if (!body) return [];
  if (body.children.every(isStatement)) return lowerAll(body.children, cx);
  const statements = body.children.filter(isStatement);
  const steps = lowerAll(statements, cx);
  if (!body.child(...CLAUSES)) return steps;
  const handlers = body.childrenOf('rescue').map((clause) => handler(clause, cx));
  const after = body.childrenOf('else', 'ensure').flatMap((clause) => cx.steps(clause));
  const attempt: Code = { kind: 'attempt', start: body.start, end: body.end, steps, handlers, after };
  const isRetry = (code: Code): boolean => code.kind === 'exit' && body.source.startsWith('retry', code.start);
  const retries = handlers.some((one) => one.steps.some((step) => contains(step, isRetry)));
  return [retries ? block(body, 'loop', [], [[attempt]]) : attempt];
}

function rescued(node: SyntaxNode, cx: Lowering): Code {
  const { start, end, children } = node;
  const steps = lowerAll(children.slice(0, 1), cx);
  const fallback = { start: children[1]?.start ?? end, end, types: [], steps: lowerAll(children.slice(1), cx) };
  return { kind: 'attempt', start, end, steps, handlers: [fallback], after: [] };
}

function leave(how: Exit['how']): Lowerers[string] {
  return (node, cx) => {
    const values = lowerAll(node.children[0]?.children ?? [], cx);
    return exit(node, how, values.length > 1 ? collection(node, 'list', values) : values[0]);
  };
}

function ternary(node: SyntaxNode, cx: Lowering): Code {
  const parts = lowerAll(node.children, cx);
  const arms = parts.slice(1).map((part) => [part]);
  return block(node, 'branch', parts.slice(0, 1), arms);
}

export const statements: Lowerers = {
  assignment: assign,
  operator_assignment: assign,
  if: branch,
  unless: branch,
  conditional: ternary,
  if_modifier: modified,
  unless_modifier: modified,
  while_modifier: modified,
  until_modifier: modified,
  while: loop,
  until: loop,
  for: forEach,
  case: choice,
  case_match: choice,
  match_pattern: match,
  test_pattern: match,
  rescue_modifier: rescued,
  begin: (node, cx) => block(node, 'plain', [], [cx.steps(node)]),
  parenthesized_statements: (node, cx) => sequence(node, cx.steps(node)),
  return: leave('return'),
  break: leave('jump'),
  next: leave('jump'),
  redo: leave('jump'),
  retry: leave('jump'),
  alias: (node) => {
    const [name, original] = node.children.map((part) => ({ part, text: part.text.replace(/^:/, '') }));
    return name && original ? binding(node, [{ name: name.text }], named(original.part, original.text)) : other(node);
  },
  undef: (node) => other(node),
};
