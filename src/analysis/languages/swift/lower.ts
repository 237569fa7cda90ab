import type { Code, FileFacts, Span } from '../../../model/code.js';
import { block, exit, other, sequence } from '../../syntax/build.js';
import type { Parse, SyntaxNode } from '../../syntax/tree.js';
import { lowerAlias, lowerClosure, lowerFunction, lowerImport, lowerProperty, lowerType } from './declarations.js';
import { isExpression, lowerExpression, lowerInvocation } from './expressions.js';
import { lowerAtom } from './literals.js';
import { type Conditional, prepare } from './prepare.js';
import { type Reader, spanning } from './reading.js';
import { lowerStatement } from './statements.js';

/** Wrappers and leaves that the lowering does without. */
export const IGNORED_KINDS = `try_expression try_operator directly_assignable_expression line_str_text str_escaped_char
  multi_line_str_text raw_str_part raw_str_end_part raw_str_interpolation_start raw_str_continuing_indicator optional_type
  existential_type opaque_type parameter_modifiers parameter_modifier type_modifiers lambda_function_type
  lambda_function_type_parameters throws throw_keyword catch_keyword default_keyword where_keyword as_operator
  statement_label shebang_line`.split(/\s+/);

const DECLARATIONS: Record<string, (node: SyntaxNode, reader: Reader) => Code> = {
  function_declaration: lowerFunction,
  protocol_function_declaration: lowerFunction,
  init_declaration: lowerFunction,
  deinit_declaration: lowerFunction,
  subscript_declaration: lowerFunction,
  lambda_literal: lowerClosure,
  class_declaration: lowerType,
  protocol_declaration: lowerType,
  property_declaration: lowerProperty,
  protocol_property_declaration: lowerProperty,
  typealias_declaration: lowerAlias,
  import_declaration: lowerImport,
  macro_invocation: lowerInvocation,
  constructor_expression: lowerInvocation,
};

function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Puts the steps of each `#if` into a branch, since they run on some platforms only. */
function withBranches(steps: Code[], conditionals: readonly Conditional[]): Code[] {
  let result = steps;
  for (const conditional of conditionals.toReversed()) {
    const first = result.findIndex((step) => holds(conditional, step));
    if (first < 0) continue;
    const inside = result.filter((step) => holds(conditional, step));
    const arms = conditional.arms.map((arm) =>
      inside.filter((step) => arm.start <= step.start && step.start < arm.end),
    );
    result = result.toSpliced(first, inside.length, block(conditional, 'branch', [], arms));
  }
  return result;
}

/** A `return` alone on its line takes the expression on the next line as its value, so that one does run. */
function withReturnedValues(steps: Code[], text: string): Code[] {
  const joined: Code[] = [];
  for (const step of steps) {
    const previous = joined.at(-1);
    const isBareReturn = previous?.kind === 'exit' && previous.how === 'return' && !previous.value;
    const isExpressionStep = step.kind === 'chain' || step.kind === 'operation';
    if (isBareReturn && isExpressionStep && text[previous.end] !== ';') {
      joined[joined.length - 1] = exit(spanning(previous, step), 'return', step);
    } else joined.push(step);
  }
  return joined;
}

export function lowerFile(original: string, parse: Parse): FileFacts {
  const { text, conditionals } = prepare(original);
  const { root, comments, errors } = parse(text);
  const reader: Reader = {
    written: ({ start, end }) => original.slice(start, end),
    body(node) {
      const list = node?.kind === 'statements' ? node : node?.child('statements');
      if (!list) return [];
      const opening = text.lastIndexOf('{', list.start - 1);
      const own = conditionals.filter(({ start }) => opening < start && start < list.end);
      return withReturnedValues(withBranches(list.children.map(reader.lower), own), text);
    },
    lower(node) {
      const known = lowerAtom(node, reader) ?? lowerStatement(node, reader) ?? DECLARATIONS[node.kind]?.(node, reader);
      if (known) return known;
      if (isExpression(node)) return lowerExpression(node, reader);
      const parts = node.children.map(reader.lower);
      return node.kind === 'ERROR' || node.kind === 'statements' ? sequence(node, parts) : other(node, parts);
    },
  };
  return { steps: root.children.map(reader.lower), comments, syntaxErrors: errors };
}
