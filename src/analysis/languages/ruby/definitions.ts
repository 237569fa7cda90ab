/** Methods, blocks, classes and modules. */
import type { Chain, Code, Parameter, Routine } from '../../../model/code.js';
import { block, other, routine } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { Locals, type Lowerers, type Lowering } from './lowering.js';

const CORE_CLASS = /^(?:Object|Kernel|String|Symbol|Integer|Numeric|Array|Hash|Proc|Module|Class|Capybara::\w+)$/;
const MIXES_IN = /^(?:include|extend|prepend)$/;

function parametersIn(list: SyntaxNode | undefined, cx: Lowering): Parameter[] {
  if (!list) return [];
  return list.children.flatMap((node): Parameter[] => {
    if (node.kind === 'destructured_parameter') return parametersIn(node, cx);
    const [name, fallback] = node.kind === 'identifier' ? [node] : node.children;
    if (!name) return [];
    cx.locals.own.add(name.text);
    // `*rest`, `**options` and `&block` need no argument.
    const absent = /splat|block/.test(node.kind) ? other(node) : undefined;
    return [{ name: name.text, fallback: fallback ? cx.lower(fallback) : absent }];
  });
}

/** `{ … }`, `do … end` or `-> { … }`. */
export function closure(node: SyntaxNode, cx: Lowering): Routine {
  return cx.within(new Locals(cx.locals), () => {
    const parameters = parametersIn(node.child('block_parameters', 'lambda_parameters'), cx);
    const body = (node.child('block', 'do_block') ?? node).child('block_body', 'body_statement');
    return routine(node, { parameters, steps: cx.steps(body).map((step) => asReturn(step, node)), returnsLast: true });
  });
}

/** Among a block's own statements, `next` returns from it. */
function asReturn(step: Code, { source }: SyntaxNode): Code {
  return step.kind === 'exit' && source.startsWith('next', step.start) ? { ...step, how: 'return' } : step;
}

function method(node: SyntaxNode, cx: Lowering): Code {
  const isStatic = node.kind === 'singleton_method';
  const [name, ...rest] = node.children.slice(isStatic ? 1 : 0);
  if (!name) return other(node);
  return cx.within(new Locals(undefined, name.text), () => {
    const parameters = parametersIn(node.child('method_parameters'), cx);
    const body = rest.find(({ kind }) => kind !== 'method_parameters');
    const steps = body && body.kind !== 'body_statement' ? [cx.lower(body)] : cx.steps(body);
    const modifiers = isStatic ? ['static'] : name.text === 'initialize' ? ['constructor'] : [];
    return routine(node, { name: name.text, nameStart: name.start, parameters, steps, modifiers, returnsLast: true });
  });
}

/** The modules that a statement such as `include A, B` names. */
export function mixedInBy(step: Code): Chain[] {
  const [only, second] = step.kind === 'chain' && !step.head ? step.links : [];
  if (!only || second || !MIXES_IN.test(only.name)) return [];
  return (only.args ?? []).filter((given): given is Chain => given.kind === 'chain' && !given.links[0]?.args);
}

/** Gives each method the visibility that `private` and `public` set. */
function withVisibility(steps: Code[]): Code[] {
  let hidden = false;
  return steps.map((step) => {
    if (step.kind === 'routine' && hidden) step.modifiers.push('private');
    const word = step.kind === 'chain' && step.links.length === 1 ? step.links[0] : undefined;
    if (!word?.args || !/^(?:private|protected|public|module_function)$/.test(word.name)) return step;
    const hides = word.name.startsWith('pr');
    const [first] = word.args;
    if (!first) hidden = hides;
    if (first?.kind !== 'routine') return step;
    if (hides) first.modifiers.push('private');
    return first;
  });
}

function type(node: SyntaxNode, cx: Lowering): Code {
  const [nameNode] = node.children;
  if (!nameNode) return other(node);
  const name = nameNode.text.replace(/^::/, '');
  const parent = node.child('superclass')?.children[0];
  const base = parent && cx.lower(parent);
  cx.nesting.push(name);
  const fullName = cx.nesting.join('::');
  const reopens = cx.typeNames.has(fullName) || CORE_CLASS.test(fullName);
  cx.typeNames.add(fullName);
  const steps = withVisibility(cx.within(new Locals(), () => cx.steps(node.child('body_statement'))));
  cx.nesting.pop();
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name,
    nameStart: nameNode.start,
    bases: [...steps.flatMap(mixedInBy).toReversed(), ...(base?.kind === 'chain' ? [base] : [])],
    annotations: [],
    modifiers: [node.kind, ...(reopens ? ['extension'] : []), ...(base ? ['subclass'] : [])],
    steps,
  };
}

/** `class << self`. */
function singletonClass(node: SyntaxNode, cx: Lowering): Code {
  const steps = withVisibility(cx.within(new Locals(), () => cx.steps(node.child('body_statement'))));
  for (const step of steps) if (step.kind === 'routine') step.modifiers.push('static');
  return block(node, 'plain', [], [steps]);
}

export const definitions: Lowerers = {
  method,
  singleton_method: method,
  lambda: closure,
  block: closure,
  do_block: closure,
  class: type,
  module: type,
  singleton_class: singletonClass,
};
