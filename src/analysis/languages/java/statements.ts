import { type Code, type Handler, SELF, SUPER } from '../../../model/code.js';
import * as build from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { asComparison } from '../jvm/equality.js';
import { dottedName, type Lowering, typeIn } from './nodes.js';

const AFTER_ARROW = /(?<=->\s{0,78})/y;

/** Several times faster than `flatMap`. */
function stepsOf(nodes: readonly SyntaxNode[], lower: Lowering): Code[] {
  const steps: Code[] = [];
  for (const node of nodes) for (const step of lower.steps(node)) steps.push(step);
  return steps;
}

/** Missing for a node that is no statement. */
export function lowerStatement(node: SyntaxNode, lower: Lowering): Code[] | undefined {
  const { children } = node;
  const first = children[0];
  const last = children.at(-1);
  switch (node.kind) {
    case 'block':
    case 'constructor_body':
    case 'finally_clause':
    case 'ERROR':
      return stepsOf(children, lower);
    case 'expression_statement': {
      const steps = children.length === 1 ? lower.steps(first) : stepsOf(children, lower);
      // The arm of a `switch` expression is written like a statement, and gives its value.
      AFTER_ARROW.lastIndex = node.start;
      return AFTER_ARROW.test(node.source) ? steps : steps.map(asComparison);
    }
    case 'labeled_statement':
      return children.slice(1).flatMap(lower.steps);
    case 'if_statement':
      return [build.block(node, 'branch', lower.steps(first), children.slice(1).map(lower.steps))];
    case 'while_statement':
      return [build.block(node, 'loop', lower.steps(first), [lower.steps(children[1])])];
    case 'do_statement':
      return [build.block(node, 'loop', lower.steps(last), [children.slice(0, -1).flatMap(lower.steps)])];
    case 'for_statement':
      return [lowerFor(node, lower)];
    case 'enhanced_for_statement':
      return [lowerForEach(node, lower)];
    case 'switch_expression':
      return [build.block(node, 'branch', lower.steps(first), last?.children.map((arm) => lowerArm(arm, lower)) ?? [])];
    case 'synchronized_statement':
      return [build.block(node, 'plain', lower.steps(first), [lower.steps(last)])];
    case 'try_statement':
    case 'try_with_resources_statement':
      return [lowerTry(node, lower)];
    case 'resource': {
      const name = children.length > 1 ? node.child('identifier') : undefined;
      const value = last && lower.value(last);
      return name ? [build.binding(node, [{ name: name.text }], value, typeIn(node))] : lower.steps(last);
    }
    case 'return_statement':
    case 'throw_statement':
      return [build.exit(node, node.kind === 'throw_statement' ? 'throw' : 'return', first && lower.value(first))];
    case 'yield_statement':
      return [build.other(node, children.map(lower.value))];
    case 'break_statement':
    case 'continue_statement':
      return [build.exit(node, 'jump')];
    case 'assert_statement':
      return [build.named(node, '@assert', children.map(lower.value))];
    case 'explicit_constructor_invocation':
      return [build.named(node, node.child('this') ? SELF : SUPER, last?.children.map(lower.value) ?? [])];
    default:
      return undefined;
  }
}

/** A loop that counts, and tests nothing else, visits a range. Any other goes on while something holds. */
function lowerFor(node: SyntaxNode, lower: Lowering): Code {
  const hasBody = !/\)\s*;$/.test(node.tokensBefore(node.children.length));
  const heads = hasBody ? node.children.slice(0, -1) : node.children;
  const condition = heads.find(({ kind }) => kind === 'binary_expression');
  const counts =
    condition?.children[0]?.kind === 'identifier' &&
    /^(?:[<>]=?|!=)$/.test(condition.tokensBefore(1)) &&
    heads.at(-1) !== condition;
  const body = hasBody ? lower.steps(node.children.at(-1)) : [];
  return build.block(node, counts ? 'each' : 'loop', heads.flatMap(lower.steps), [body]);
}

function lowerForEach(node: SyntaxNode, lower: Lowering): Code {
  const at = node.children.findIndex(({ kind }) => kind === 'identifier');
  const [name, source, body] = node.children.slice(at).filter(({ kind }) => kind !== 'dimensions');
  const element = source && build.other(source, [lower.value(source)]);
  const heads = name ? [build.binding(name, [{ name: name.text }], undefined, typeIn(node))] : [];
  return build.block(node, 'each', element ? [element, ...heads] : heads, [lower.steps(body)]);
}

/** The `break` that ends a case leaves nothing but the case. */
function lowerArm(arm: SyntaxNode, lower: Lowering): Code[] {
  const ends = (node: SyntaxNode): boolean => node.kind === 'break_statement' && node.children.length === 0;
  return arm.children.filter((node) => node.kind !== 'switch_label' && !ends(node)).flatMap(lower.steps);
}

function lowerTry(node: SyntaxNode, lower: Lowering): Code {
  const body = lower.steps(node.child('block'));
  const resources = node.child('resource_specification')?.children.flatMap(lower.steps);
  const guarded = resources && build.block(node, 'with', resources, [body]);
  const handlers = node.childrenOf('catch_clause').map((clause): Handler => {
    const caught = clause.child('catch_formal_parameter')?.child('catch_type')?.children ?? [];
    const types = caught.map((type) => dottedName(type).replace(/^.*\./, ''));
    return { start: clause.start, end: clause.end, types, steps: lower.steps(clause.child('block')) };
  });
  const after = lower.steps(node.child('finally_clause'));
  if (guarded && handlers.length === 0 && after.length === 0) return guarded;
  return { kind: 'attempt', start: node.start, end: node.end, steps: guarded ? [guarded] : body, handlers, after };
}
