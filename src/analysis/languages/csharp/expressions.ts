import { type Code, SELF } from '../../../model/code.js';
import {
  assignment,
  binding,
  collection,
  exit,
  labelled,
  literal,
  named,
  operation,
  other,
} from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import {
  linkOf,
  type Lower,
  lowerAccess,
  lowerArguments,
  lowerCreation,
  lowerInitializer,
  lowerInvocation,
  lowerOperand,
} from './calls.js';
import { literalValue } from './literals.js';
import { identifierOf, typeName } from './types.js';

const OPERATOR = /^(?:&&|\|\||\?\?|<<|>>|[=!<>]=|[-+*/%&|^<>])/;

/** Missing when the node is no expression that has a form of its own. */
export function lowerExpression(node: SyntaxNode, lower: Lower, expected?: SyntaxNode): Code | undefined {
  const [first, second] = node.children;
  switch (node.kind) {
    case 'identifier':
    case 'generic_name':
    case 'predefined_type':
      return { kind: 'chain', start: node.start, end: node.end, head: undefined, links: [linkOf(node)] };
    case 'member_access_expression':
    case 'conditional_access_expression':
    case 'element_access_expression':
    case 'qualified_name':
      return lowerAccess(node, lower);
    case 'invocation_expression':
      return first?.kind === 'identifier' && first.text === 'nameof'
        ? literal(node, /([\p{L}\d_]+)\W*$/u.exec(node.text)?.[1] ?? '')
        : lowerInvocation(node, lower);
    case 'object_creation_expression':
      return lowerCreation(node, first, lower);
    case 'implicit_object_creation_expression':
      return lowerCreation(node, expected, lower);
    case 'parenthesized_expression':
    case 'checked_expression':
    case 'ref_expression':
    case 'interpolation':
      return lowerOperand(first, node, lower);
    case 'as_expression':
      return lowerOperand(second && first, node, lower);
    case 'cast_expression':
    case 'alias_qualified_name':
      return lowerOperand(second, node, lower);
    case 'await_expression':
      return operation(node, 'await', [lowerOperand(first, node, lower)]);
    case 'throw_expression':
      return exit(node, 'throw', first && lower(first));
    case 'prefix_unary_expression':
    case 'postfix_unary_expression':
      return first && lowerUnary(node, lower(first));
    case 'binary_expression':
      if (!first || !second) return undefined;
      return operation(node, OPERATOR.exec(node.tokensBefore(1))?.[0] ?? 'other', [lower(first), lower(second)]);
    case 'assignment_expression':
      return first && lowerAssignment(node, first, second ? lower(second) : named(node, SELF), lower);
    case 'interpolated_string_expression':
      return operation(
        node,
        'template',
        node.children.map((part) => lower(part)),
      );
    case 'tuple_expression':
      return collection(node, 'tuple', lowerArguments(node, lower));
    // The grammar reads the collection expression `[1, 2]` as this.
    case 'element_binding_expression':
      return collection(node, 'list', lowerArguments(node, lower));
    case 'initializer_expression':
      return lowerInitializer(node, lower);
    case 'array_creation_expression':
    case 'implicit_array_creation_expression':
      return node.children.at(-1)?.kind === 'initializer_expression' ? lower(node.children.at(-1) ?? node) : undefined;
    case 'anonymous_object_creation_expression':
      return collection(node, 'record', lowerMembers(node, lower));
    case 'declaration_expression':
    case 'declaration_pattern':
      return binding(node, second ? [{ name: identifierOf(second) }] : [], undefined, typeName(first));
    case 'typeof_expression':
    case 'default_expression':
    case 'sizeof_expression':
      return other(node);
  }
  const value = literalValue(node);
  return value === undefined ? undefined : literal(node, value);
}

function lowerUnary(node: SyntaxNode, value: Code): Code {
  const operator = node.tokensBefore(node.kind === 'prefix_unary_expression' ? 0 : 1);
  if (operator === '++' || operator === '--') return assignment(node, value, other(node));
  if (node.kind === 'postfix_unary_expression' || operator === '+') return value;
  const isNegativeNumber = operator === '-' && value.kind === 'literal' && typeof value.value === 'number';
  return isNegativeNumber ? literal(node, -Number(value.value)) : operation(node, operator, [value]);
}

/** A discard silences the compiler's warning, and waits for nothing. */
function isAsyncAssertion(code: Code): boolean {
  return code.kind === 'chain' && code.links.some(({ name }) => /^Throws?(?:Any|Exactly|Exception)?Async$/.test(name));
}

function lowerAssignment(node: SyntaxNode, target: SyntaxNode, value: Code, lower: Lower): Code {
  if (target.text === '_') return isAsyncAssertion(value) ? value : binding(node, [], value);
  const replaces = /^(?:\?\?)?=/.test(node.tokensBefore(1));
  return assignment(node, lower(target), replaces ? value : other(node, [value]));
}

/** The names and values of `new { A = 1, b.C }` are siblings. */
function lowerMembers(node: SyntaxNode, lower: Lower): Code[] {
  return node.children.flatMap((child, index) => {
    if (node.tokensBefore(index + 1) === '=') return [];
    const name = node.tokensBefore(index) === '=' ? node.children[index - 1] : undefined;
    return name ? labelled({ start: name.start, end: child.end }, name.text, lower(child)) : lower(child);
  });
}
