import { type Code, INDEX, type Routine } from '../../../model/code.js';
import {
  call,
  collection,
  exit,
  labelled,
  link,
  literal,
  member,
  named,
  operation,
  other,
} from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { constantOf } from './literals.js';
import { elementType, typeName } from './types.js';

const OPERATOR = /^(?:&&|\|\||&\^|<<|>>|<-|[=!<>]=|[-+*/%&|^<>!])/;

/** An expression can hold statements, so it is told how to lower those. */
export function expressionLowering(
  lowerStatement: (node: SyntaxNode) => Code[],
  lowerRoutine: (node: SyntaxNode) => Routine,
): (node: SyntaxNode) => Code {
  return lowerExpression;

  function lowerExpression(node: SyntaxNode): Code {
    const { 0: first, 1: second } = node.children;
    switch (node.kind) {
      case 'identifier':
      case 'type_identifier':
      case 'package_identifier':
        return named(node, node.text);
      case 'selector_expression':
      case 'qualified_type':
        if (!first || !second) break;
        return member(node, lowerExpression(first), link(second, second.text));
      case 'call_expression':
        if (first) return lowerCall(node, first);
        break;
      case 'index_expression':
        if (!first || !second) break;
        return member(
          node,
          lowerExpression(first),
          link({ start: first.end, end: node.end }, INDEX, [lowerExpression(second)]),
        );
      case 'parenthesized_expression':
      case 'type_assertion_expression':
      case 'type_instantiation_expression':
      case 'generic_type':
      case 'literal_element':
        if (first) return lowerExpression(first);
        break;
      case 'type_conversion_expression':
        if (first && second) return lowerConversion(node, first, second);
        break;
      case 'unary_expression':
        if (first) return lowerUnary(node, first);
        break;
      case 'binary_expression':
        return operation(node, OPERATOR.exec(node.tokensBefore(1))?.[0] ?? 'other', node.children.map(lowerExpression));
      case 'variadic_argument':
        return operation(node, 'spread', node.children.map(lowerExpression));
      case 'expression_list':
        if (first && !second) return lowerExpression(first);
        return collection(node, 'tuple', node.children.map(lowerExpression));
      case 'composite_literal':
        return lowerComposite(node, first, second);
      case 'func_literal':
        return lowerRoutine(node);
    }
    const value = constantOf(node);
    if (value !== undefined) return literal(node, value);
    if (node.kind.endsWith('_type')) return other(node);
    return other(node, node.children.flatMap(lowerStatement));
  }

  function lowerCall(node: SyntaxNode, callee: SyntaxNode): Code {
    const given = node.child('argument_list')?.children ?? [];
    const builtin = callee.kind === 'identifier' ? callee.text : undefined;
    const allocated = builtin === 'new' ? typeName(given[0]) : undefined;
    if (allocated) return collection(node, 'record', [], allocated);
    const chain = call(node, lowerExpression(callee), given.map(lowerExpression));
    return builtin === 'panic' ? exit(node, 'throw', chain) : chain;
  }

  /** The grammar reads `check[int](t)` as a conversion to a generic type. */
  function lowerConversion(node: SyntaxNode, type: SyntaxNode, operand: SyntaxNode): Code {
    const value = lowerExpression(operand);
    return type.kind === 'generic_type' ? call(node, lowerExpression(type), [value]) : value;
  }

  function lowerUnary(node: SyntaxNode, operand: SyntaxNode): Code {
    const operator = OPERATOR.exec(node.tokensBefore(0))?.[0] ?? 'other';
    const value = lowerExpression(operand);
    if (operator === '&' || operator === '*' || operator === '+') return value;
    if (operator === '-' && value.kind === 'literal' && typeof value.value === 'number')
      return literal(node, -value.value);
    return operation(node, operator, [value]);
  }

  function lowerComposite(at: SyntaxNode, type: SyntaxNode | undefined, body: SyntaxNode | undefined): Code {
    const element = elementType(type);
    const lowerElement = (node: SyntaxNode): Code => {
      const inner = node.kind === 'literal_element' ? (node.children[0] ?? node) : node;
      return inner.kind === 'literal_value' ? lowerComposite(inner, element, inner) : lowerExpression(inner);
    };
    const items = (body?.children ?? []).map((item) => {
      const { 0: key, 1: value } = item.children;
      if (item.kind !== 'keyed_element' || !key || !value) return lowerElement(item);
      const label = lowerElement(key);
      if (label.kind === 'literal') return labelled(item, String(label.value), lowerElement(value));
      if (/^[\p{L}\d_.]+$/u.test(key.text)) return labelled(item, key.text, lowerElement(value));
      return other(item, [label, lowerElement(value)]);
    });
    return collection(at, element && type?.kind !== 'map_type' ? 'list' : 'record', items, typeName(type));
  }
}
