import { type Chain, type Code, INDEX, type Link, SELF, SUPER } from '../../../model/code.js';
import * as build from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { constantOf, dottedName, isType, type Lowering, parametersOf, typeIn } from './nodes.js';

/** Missing for a node that is no expression. */
export function lowerExpression(node: SyntaxNode, lower: Lowering): Code | undefined {
  const { children } = node;
  const first = children[0];
  const last = children.at(-1);
  switch (node.kind) {
    case 'identifier':
      return build.named(node, node.text);
    case 'this':
    case 'super':
      return build.named(node, node.kind === 'this' ? SELF : SUPER);
    case 'method_invocation':
    case 'field_access':
      return lowerMember(node, lower);
    case 'method_reference': {
      const name =
        children.length > 1 && last?.kind === 'identifier' ? build.link(last, last.text) : build.link(node, 'new');
      return first && build.member(node, lower.value(first), name);
    }
    case 'class_literal':
      return first && build.member(node, lower.value(first), build.link({ start: first.end, end: node.end }, 'class'));
    case 'array_access':
      return first && last && build.member(node, lower.value(first), build.link(last, INDEX, [lower.value(last)]));
    case 'object_creation_expression':
      return lowerCreation(node, lower);
    case 'lambda_expression': {
      const returnsLast = last?.kind !== 'block';
      return build.routine(node, { parameters: parametersOf(first), steps: lower.steps(last), returnsLast });
    }
    case 'parenthesized_expression':
    case 'cast_expression':
      return last && lower.value(last);
    case 'binary_expression':
      return build.operation(node, operatorIn(node, 1), node.children.map(lower.value));
    case 'unary_expression':
      return build.operation(node, operatorIn(node, 0), node.children.map(lower.value));
    case 'ternary_expression':
      return first && build.block(node, 'branch', [lower.value(first)], node.children.slice(1).map(lower.steps));
    case 'instanceof_expression':
      return first && build.operation(node, 'instanceof', [lower.value(first)]);
    case 'assignment_expression':
    case 'update_expression':
      return first && lowerAssignment(node, first, lower);
    case 'array_creation_expression':
      return last?.kind === 'array_initializer' ? lower.value(last) : undefined;
    case 'array_initializer':
    case 'element_value_array_initializer':
      return build.collection(node, 'list', node.children.map(lower.value));
    case 'element_value_pair':
      return first && last && build.labelled(node, first.text, lower.value(last));
    case 'annotation':
    case 'marker_annotation':
      return lowerAnnotation(node, lower);
    case 'switch_expression':
      return build.sequence(node, lower.steps(node));
    default: {
      const constant = constantOf(node);
      if (constant !== undefined) return build.literal(node, constant);
      return isType(node) ? build.dotted(node, dottedName(node)) : undefined;
    }
  }
}

/** The operator before an operand. A comment may stand beside it. */
function operatorIn(node: SyntaxNode, operand: number): string {
  return node
    .tokensBefore(operand)
    .replaceAll(/\/\*[^]*?\*\/|\/\/.*/g, '')
    .trim();
}

function lowerAssignment(node: SyntaxNode, target: SyntaxNode, lower: Lowering): Code {
  const values = node.children.slice(1).map(lower.value);
  const plain = operatorIn(node, 1) === '=' ? values[0] : undefined;
  return build.assignment(node, lower.value(target), plain ?? build.other(node, values));
}

function lowerMember(node: SyntaxNode, lower: Lowering): Code | undefined {
  let receiver: SyntaxNode | undefined;
  let name: SyntaxNode | undefined;
  let list: SyntaxNode | undefined;
  for (const child of node.children) {
    if (child.kind === 'argument_list') list = child;
    else if (child.kind !== 'type_arguments') {
      receiver = name;
      name = child;
    }
  }
  if (!name) return undefined;
  // `Outer.this` reaches the members of the class around, which a bare `this` stands for well enough.
  if (name.kind === 'this') return build.named(node, SELF);
  const args = list?.children.map(lower.value);
  if (!receiver) return build.named(node, name.text, args);
  return build.member(node, lower.value(receiver), build.linkAt(name.start, node.end, name.text, args));
}

/** The body of an anonymous class is the last argument. */
function lowerCreation(node: SyntaxNode, lower: Lowering): Code {
  const name = typeIn(node) ?? '';
  const args = node.child('argument_list')?.children.map(lower.value) ?? [];
  const body = node.child('class_body');
  if (body) {
    const { start, end } = body;
    const parts = { bases: [build.dotted(node, name)], annotations: [], modifiers: [], steps: lower.steps(body) };
    args.push({ kind: 'type', start, end, name: '', nameStart: start, ...parts });
  }
  const created = build.call(node, build.dotted(node, name), args);
  (created.links.at(-1) as Link).constructs = true;
  const [outer] = node.children;
  if (outer && /^\.\s*new$/.test(node.tokensBefore(1))) created.head = lower.value(outer);
  return created;
}

export function lowerAnnotation(node: SyntaxNode, lower: Lowering): Chain {
  const name = build.dotted(node, dottedName(node.children[0]));
  const args = node.child('annotation_argument_list')?.children.map(lower.value);
  return args ? build.call(node, name, args) : name;
}
