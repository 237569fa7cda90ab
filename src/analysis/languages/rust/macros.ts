/** Macros. A macro's name ends in `!`, and its path is dropped, since macros have a namespace of their own. */
import type { Chain, Code, Routine, Span } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import { block, call, exit, link, member, named, operation, other, routine } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { isForTestsOnly, lowerAttribute } from './attributes.js';
import { type Context, within } from './context.js';
import { asArguments, asStatements } from './token-trees.js';
import { segmentsOf } from './types.js';

const FAILS = new Set(['panic', 'unreachable', 'bail']);
/** Their input is data, or code that does not run here. */
const QUOTES = /^(?:stringify|quote|quote_spanned|parse_quote|cfg|concat|env|include_str|include_bytes|mock)$/;
const HOLDS_ITEMS = /\b(?:fn|mod|use|impl|struct|macro_rules)\b/;

function tokensOf(tree: SyntaxNode): SyntaxNode[] {
  return tree.children.flatMap((token) => (token.kind === 'token_repetition' ? tokensOf(token) : [token]));
}

function opener(token: SyntaxNode | undefined): string | undefined {
  return token?.kind === 'token_tree' ? token.source[token.start] : undefined;
}

function lowerStatements(tree: SyntaxNode, context: Context): Code[] {
  const nodes = asStatements(tree, context);
  return nodes ? context.steps(nodes, context) : lowerTokens(tree, context);
}

function lowerInput(tree: SyntaxNode, context: Context): Code[] {
  const nodes = asArguments(tree, context);
  if (nodes) return nodes.map((node) => context.expression(node, context));
  return opener(tree) === '{' ? lowerStatements(tree, context) : lowerTokens(tree, context);
}

function invocation(at: Span, name: string, tree: SyntaxNode | undefined, context: Context): Code {
  const args = tree && !QUOTES.test(name) ? lowerInput(tree, within(context, true)) : [];
  const chain = named(at, `${name}!`, args);
  return FAILS.has(name) ? exit(at, 'throw', chain) : chain;
}

/** A function in a syntax of the macro's own, such as proptest's `fn name(x in 0..9) { … }`. */
function looseFunction(name: SyntaxNode, body: SyntaxNode, annotations: Chain[], context: Context): Routine {
  return routine(
    { start: name.start, end: body.end },
    {
      name: name.text,
      annotations,
      modifiers: isForTestsOnly(annotations) ? ['test-only'] : [],
      steps: lowerStatements(body, within(context, true)),
      returnsLast: !/;\s*\}$/.test(body.text),
    },
  );
}

/** Finds the functions, blocks and calls in input that is no Rust as a whole. Any of them may or may not run. */
function lowerTokens(tree: SyntaxNode, context: Context): Code[] {
  const tokens = tokensOf(tree);
  const found: Code[] = [];
  let annotations: Chain[] = [];
  for (let index = 0; index < tokens.length; index += 1) {
    const token = tokens[index] as SyntaxNode;
    const gap = context.readable.slice(tokens[index - 1]?.end ?? tree.start + 1, token.start).trim();
    const next = tokens[index + 1];
    const previous = found.at(-1);
    const bodyAt = /\bfn$/.test(gap) ? tokens.findIndex((later, at) => at > index && opener(later) === '{') : -1;
    const body = tokens[bodyAt];
    if (body) {
      found.push(looseFunction(token, body, annotations, context));
      [annotations, index] = [[], bodyAt];
    } else if (opener(token) === '[' && /#!?$/.test(gap)) {
      if (gap.endsWith('#')) annotations.push(lowerAttribute({ start: token.start - 1, end: token.end }, token.source));
    } else if (opener(token) === '{') {
      const steps = lowerStatements(token, context);
      const isFunction = /(?:\||async|move)$/.test(gap);
      if (context.inFunction)
        found.push(isFunction ? routine(token, { steps, returnsLast: true }) : block(token, 'branch', [], [steps]));
      else found.push(...steps);
    } else if (opener(token)) {
      const args = lowerInput(token, context);
      if (gap !== '' || previous?.kind !== 'chain' || opener(token) !== '(') found.push(other(token, args));
      else call({ start: previous.start, end: token.end }, previous, args);
    } else if (next && opener(next) && token.source.slice(token.end, next.start).trim() === '!') {
      const made = invocation({ start: token.start, end: next.end }, token.text, next, context);
      found.push(context.inFunction ? block(made, 'branch', [], [[made]]) : made);
      index += 1;
    } else if (previous && /(?:(?<!\.)\.|::)$/.test(gap)) {
      const receiver = gap.includes('await') ? operation(previous, 'await', [previous]) : previous;
      found[found.length - 1] = member({ start: previous.start, end: token.end }, receiver, link(token, token.text));
    } else found.push(context.expression(token, context));
  }
  // What is left is a value of the macro's, and no statement that was dropped.
  return context.inFunction
    ? found.map((code) => (code.kind === 'routine' || code.kind === 'block' ? code : other(code, [code])))
    : found;
}

function nameOf(node: SyntaxNode): string {
  return segmentsOf(node.children[0] ?? node).at(-1)?.text ?? '';
}

export function lowerMacroCall(node: SyntaxNode, context: Context): Code {
  const name = nameOf(node);
  return invocation(node, context.renamed.get(name) ?? name, node.child('token_tree'), context);
}

/**
 * Items that a macro wraps are declared where it stands. A function with no test attribute is annotated with the
 * macro, which may be what makes it a test.
 */
export function lowerItemMacro(node: SyntaxNode, outer: Chain[], context: Context): Code[] {
  const tree = node.child('token_tree');
  const name = nameOf(node);
  const steps = tree && !QUOTES.test(name) && HOLDS_ITEMS.test(tree.text) ? lowerStatements(tree, context) : [];
  const declares = (step: Code): boolean =>
    step.kind === 'routine' ? step.name !== undefined : step.kind === 'type' || step.kind === 'import';
  // In `case!(name, { fn local() {} })` the items belong to an argument.
  const isWrapper =
    opener(tree) === '{'
      ? !/^\{\s*\w+\s*[,:]/.test(tree?.text ?? '')
      : /^.\s*(?:#|\/\/|(?:pub|async|fn|mod|use|impl)\b)/.test(tree?.text ?? '');
  if (!steps.some((step) => (isWrapper ? declares(step) : holdsTest(step)))) return [lowerMacroCall(node, context)];
  for (const step of steps) {
    if (step.kind !== 'routine') continue;
    if (!isForTestsOnly(step.annotations)) step.annotations.push(named(step, `${name}!`));
    step.annotations.push(...outer);
  }
  return steps;
}

function holdsTest(code: Code): boolean {
  return contains(code, (part) => part.kind === 'routine' && isForTestsOnly(part.annotations));
}

/** A macro is a helper whose body is one of its templates. */
export function lowerMacroRules(node: SyntaxNode, context: Context): Routine {
  const name = node.child('identifier');
  const arms = node.childrenOf('macro_rule').map((rule) => {
    const template = rule.child('token_tree');
    return template ? lowerStatements(template, within(context, !/#\[[\w:]*test\b/.test(template.text))) : [];
  });
  const steps = arms.length === 1 && arms[0] ? arms[0] : [block(node, 'branch', [], arms)];
  // What a macro asserts is expanded into the test that uses it, wherever the macro is kept.
  const modifiers = steps.some(holdsTest) || /\bassert\w*!/.test(node.text) ? ['macro', 'test-only'] : ['macro'];
  return routine(node, { name: `${name?.text}!`, nameStart: name?.start, steps, modifiers, returnsLast: true });
}
