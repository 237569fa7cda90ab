/** Kotlin syntax to facts. */
import { type Chain, type Code, type FileFacts, SELF, SUPER } from '../../../model/code.js';
import { collection, literal, named, operation, other } from '../../syntax/build.js';
import type { Parse, SyntaxNode } from '../../syntax/tree.js';
import { access, assigned, binary, infix, invocation, unary } from './calls.js';
import { alias, constructorOf, functionOf, lambda, property, typeOf } from './declarations.js';
import { attempt, conditional, each, jump, when } from './flow.js';
import { character, number, string } from './literals.js';
import { prepare } from './prepare.js';
import { importQualifiedNames } from './qualified.js';
import { nameOf, type Reader, TYPES } from './reading.js';
import { NULL_NAME } from './repairs.js';

export const IGNORED_KINDS = `statements call_suffix value_arguments value_argument annotated_lambda navigation_suffix
  string_content character_escape_seq label binding_pattern_kind use_site_target nullable_type not_nullable_type
  parenthesized_type parenthesized_user_type type_modifiers type_projection explicit_delegation when_condition range_test
  type_test parameter_modifiers parameter_modifier class_modifier function_modifier inheritance_modifier member_modifier
  platform_modifier property_modifier visibility_modifier shebang_line`.split(/\s+/);

/** What stands among steps and is none. */
const SILENT = new Set([...TYPES, 'annotation', 'file_annotation', 'type_arguments', 'getter', 'setter']);

type Lowering = (node: SyntaxNode, reader: Reader) => Code;

const inner: Lowering = (node, reader) => (node.children[0] ? reader.lower(node.children[0]) : other(node));

const LOWERINGS: Record<string, Lowering> = {
  simple_identifier: (node, reader) =>
    node.text === NULL_NAME ? literal(node, null) : named(node, nameOf(node, reader)),
  this_expression: (node) => named(node, SELF),
  super_expression: (node) => named(node, SUPER),
  boolean_literal: (node) => literal(node, node.text === 'true'),
  integer_literal: number,
  long_literal: number,
  unsigned_literal: number,
  real_literal: number,
  hex_literal: number,
  bin_literal: number,
  character_literal: character,
  string_literal: string,
  collection_literal: (node, reader) => collection(node, 'list', reader.steps(node.children)),
  interpolated_expression: inner,
  parenthesized_expression: inner,
  as_expression: inner,
  spread_expression: (node, reader) => operation(node, 'spread', reader.steps(node.children)),
  call_expression: invocation,
  navigation_expression: access,
  indexing_expression: access,
  directly_assignable_expression: access,
  callable_reference: access,
  infix_expression: infix,
  additive_expression: binary,
  multiplicative_expression: binary,
  comparison_expression: binary,
  equality_expression: binary,
  conjunction_expression: binary,
  disjunction_expression: binary,
  elvis_expression: binary,
  check_expression: binary,
  prefix_expression: unary,
  postfix_expression: unary,
  assignment: assigned,
  if_expression: conditional('branch'),
  while_statement: conditional('loop'),
  do_while_statement: conditional('loop'),
  for_statement: each,
  when_expression: when,
  try_expression: attempt,
  jump_expression: jump,
  lambda_literal: lambda,
  anonymous_function: functionOf,
  function_declaration: functionOf,
  anonymous_initializer: constructorOf,
  secondary_constructor: constructorOf,
  property_declaration: property,
  class_declaration: typeOf,
  object_declaration: typeOf,
  companion_object: typeOf,
  object_literal: typeOf,
  type_alias: alias,
};

const BY_KIND = new Map(Object.entries(LOWERINGS));

function readerOf(original: string): Reader {
  const reader: Reader = {
    original,
    lower: (node) => BY_KIND.get(node.kind)?.(node, reader) ?? other(node, reader.steps(node.children)),
    steps(nodes) {
      const steps: Code[] = [];
      for (let index = 0; index < nodes.length; index += 1) {
        const node = nodes[index]!;
        // A getter on a line of its own comes as the property's sibling.
        if (index + 1 < nodes.length && nodes[index + 1]!.kind === 'getter') node.children.push(nodes[index + 1]!);
        if (!SILENT.has(node.kind)) steps.push(reader.lower(node));
      }
      return steps;
    },
  };
  return reader;
}

/** Gives each top-level annotation, which was parsed as a statement, to the declaration after it. */
function withAnnotations(steps: readonly Code[], original: string): Code[] {
  const kept: Code[] = [];
  let pending: Chain[] = [];
  for (const step of steps) {
    if (step.kind === 'chain' && step.links[0] && original[step.start] === '@') {
      step.links[0].name = step.links[0].name.slice(1);
      pending.push(step);
      continue;
    }
    if (step.kind === 'routine' || step.kind === 'type') {
      step.annotations.unshift(...pending);
      step.start = pending[0]?.start ?? step.start;
    }
    pending = [];
    kept.push(step);
  }
  return kept;
}

export function lowerFile(original: string, parse: Parse): FileFacts {
  const { text, comments, imports, namespace } = prepare(original);
  const { root, errors } = parse(text);
  const steps = withAnnotations(readerOf(original).steps(root.children), original);
  return {
    steps: [...imports, ...importQualifiedNames(steps, namespace, original.slice(steps[0]?.start)), ...steps],
    namespace,
    comments,
    syntaxErrors: errors,
  };
}
