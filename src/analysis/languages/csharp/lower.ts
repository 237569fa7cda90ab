/** Statements, and the way into every other kind of node. */
import type { Code, FileFacts, Handler } from '../../../model/code.js';
import { binding, block, exit, operation, other, sequence } from '../../syntax/build.js';
import type { SyntaxNode, SyntaxTree } from '../../syntax/tree.js';
import { asComparison } from './calls.js';
import {
  lowerConstructor,
  lowerLambda,
  lowerMethod,
  lowerProperty,
  lowerType,
  lowerUsing,
  lowerVariables,
} from './declarations.js';
import { lowerExpression } from './expressions.js';
import { lastName, typeName } from './types.js';

/** Kinds that the lowering has no use for. */
export const IGNORED_KINDS = `expression_statement local_declaration_statement field_declaration global_statement
  string_literal_content string_literal_encoding character_literal_content escape_sequence implicit_stackalloc_expression
  raw_string_start raw_string_content raw_string_end interpolation_start interpolation_brace interpolation_quote`.split(
  /\s+/,
);

function lower(node: SyntaxNode, expected?: SyntaxNode): Code {
  if (node.kind === 'lambda_expression' || node.kind === 'anonymous_method_expression') {
    return lowerLambda(node, lower, stepsOf);
  }
  if (node.kind === 'conditional_expression' || node.kind === 'switch_expression') {
    const [subject, ...arms] = node.children.map((child) => lower(child, expected));
    return other(node, [
      block(
        node,
        'branch',
        subject ? [subject] : [],
        arms.map((arm) => [other(arm, [arm])]),
      ),
    ]);
  }
  return lowerExpression(node, lower, expected) ?? other(node, stepsIn(node.children));
}

function stepsIn(nodes: readonly SyntaxNode[]): Code[] {
  const steps: Code[] = [];
  for (const node of nodes) {
    if (node.kind === 'block') steps.push(sequence(node, stepsOf(node)));
    else for (const step of stepsOf(node)) steps.push(step);
  }
  return steps;
}

function stepsOf(node: SyntaxNode | undefined): Code[] {
  if (!node) return [];
  switch (node.kind) {
    case 'empty_statement':
    case 'file_scoped_namespace_declaration':
    case 'global_attribute':
    case 'attribute_list':
    case 'modifier':
    case 'delegate_declaration':
      return [];
    case 'block':
    case 'declaration_list':
    case 'ERROR':
      return stepsIn(node.children);
    case 'namespace_declaration':
      return stepsOf(node.child('declaration_list'));
    case 'using_directive':
      return lowerUsing(node);
    case 'class_declaration':
    case 'struct_declaration':
    case 'record_declaration':
    case 'interface_declaration':
    case 'enum_declaration':
      return lowerType(node, lower, stepsOf);
    case 'method_declaration':
    case 'local_function_statement':
      return [lowerMethod(node, lower, stepsOf)];
    case 'constructor_declaration':
      return lowerConstructor(node, lower, stepsOf);
    case 'property_declaration':
      return lowerProperty(node, lower, stepsOf);
    case 'variable_declaration':
      return lowerVariables(node, lower);
    default:
      return [lowerControl(node) ?? asComparison(node, lower(node))];
  }
}

function lowerControl(node: SyntaxNode): Code | undefined {
  const { children } = node;
  const [first] = children;
  switch (node.kind) {
    case 'return_statement':
      return exit(node, 'return', first && lower(first));
    case 'throw_statement':
      return exit(node, 'throw', first && lower(first));
    case 'yield_statement':
      return first ? operation(node, 'yield', [lower(first)]) : exit(node, 'return');
    case 'break_statement':
    case 'continue_statement':
    case 'goto_statement':
      return exit(node, 'jump');
    case 'if_statement':
      return block(node, 'branch', stepsOf(first), children.slice(1).map(stepsOf));
    case 'preproc_if':
      return block(node, 'branch', [other(first ?? node)], preprocessorArms(node));
    case 'switch_statement':
      return block(node, 'branch', stepsIn(children.slice(0, -1)), (children.at(-1)?.children ?? []).map(sectionSteps));
    case 'while_statement':
      return withBody(node, 'loop');
    case 'do_statement':
      return block(node, 'loop', stepsIn(children.slice(1)), [stepsOf(first)]);
    case 'for_statement':
      return withBody(node, isCounted(node) ? 'each' : 'loop');
    case 'foreach_statement':
      return lowerForEach(node);
    case 'using_statement':
    case 'lock_statement':
    case 'fixed_statement':
      return withBody(node, 'with');
    case 'checked_statement':
    case 'unsafe_statement':
      return block(node, 'plain', [], [stepsOf(first)]);
    case 'labeled_statement':
      return block(node, 'plain', [], [stepsIn(children.slice(1))]);
    case 'try_statement':
      return {
        kind: 'attempt',
        start: node.start,
        end: node.end,
        steps: stepsOf(first),
        handlers: node.childrenOf('catch_clause').map(lowerHandler),
        after: stepsOf(node.child('finally_clause')?.children[0]),
      };
    default:
      return undefined;
  }
}

function withBody(node: SyntaxNode, role: 'loop' | 'each' | 'with'): Code {
  return block(node, role, stepsIn(node.children.slice(0, -1)), [stepsOf(node.children.at(-1))]);
}

/** `i < n`, and nothing else, ends the loop. */
function isCounted(loop: SyntaxNode): boolean {
  const condition = loop.child('binary_expression');
  return condition?.children[0]?.kind === 'identifier' && /^(?:[<>]=?|!=)$/.test(condition.tokensBefore(1));
}

function lowerForEach(node: SyntaxNode): Code {
  const name = node.children.at(-3);
  const variable =
    name?.kind === 'identifier'
      ? [binding(name, [{ name: name.text }], undefined, typeName(node.children.at(-4)))]
      : [];
  return block(node, 'each', [...stepsOf(node.children.at(-2)), ...variable], [stepsOf(node.children.at(-1))]);
}

/** The `break` that closes a section leaves only the switch. */
function sectionSteps({ children }: SyntaxNode): Code[] {
  return stepsIn(children.filter(({ kind }) => kind !== 'break_statement' && kind !== 'constant_pattern'));
}

function preprocessorArms(node: SyntaxNode): Code[][] {
  const next = node.child('preproc_elif', 'preproc_else');
  const own = node.children.slice(node.kind === 'preproc_else' ? 0 : 1).filter((child) => child !== next);
  return [stepsIn(own), ...(next ? preprocessorArms(next) : [])];
}

function lowerHandler(node: SyntaxNode): Handler {
  const caught = typeName(node.child('catch_declaration')?.children[0]);
  // There is no telling what a filter lets through.
  const types = node.child('catch_filter_clause') ? ['when'] : caught ? [lastName(caught)] : [];
  const steps = stepsOf(node.child('block'));
  return { start: node.start, end: node.end, types, steps };
}

export function lowerFile({ root, comments, errors }: SyntaxTree): FileFacts {
  const namespace = typeName(root.child('file_scoped_namespace_declaration', 'namespace_declaration')?.children[0]);
  return { steps: stepsIn(root.children), namespace, comments, syntaxErrors: errors };
}
