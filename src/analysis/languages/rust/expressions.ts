import { type Chain, type Code, INDEX, SELF } from '../../../model/code.js';
import * as build from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { type Context, within } from './context.js';
import { lowerControl } from './control.js';
import { endsInValue, lowerParameters } from './items.js';
import { lowerMacroCall } from './macros.js';
import { fieldName, isType, segmentsOf } from './types.js';

function lowerPath(node: SyntaxNode, { modules }: Context): Chain {
  const segments = segmentsOf(node);
  // The linker already looks in the inline modules around a name.
  const inner = segments.filter(({ text }, index) => text !== 'super' || index >= modules.length);
  const links = (inner.length > 0 ? inner : segments).map((segment) => {
    const name = segment.text;
    return build.link(segment, name === 'Self' ? SELF : name.replace('$crate', 'crate'));
  });
  return { kind: 'chain', start: node.start, end: node.end, head: undefined, links };
}

function lowerNumber(node: SyntaxNode): Code {
  const digits = node.text.replaceAll('_', '');
  const value = Number(digits.replace(digits.startsWith('0x') ? /[iu](?:\d+|size)$/ : /[iuf](?:\d+|size)$/, ''));
  return Number.isNaN(value) ? build.other(node) : build.literal(node, value);
}

function lowerAll(nodes: readonly SyntaxNode[], context: Context): Code[] {
  return nodes.filter(({ kind }) => kind !== 'attribute_item').map((node) => lowerExpression(node, context));
}

function lowerClosure(node: SyntaxNode, context: Context): Code {
  const last = node.children.at(-1);
  const body = last?.kind === 'async_block' ? last.child('block') : last;
  const inside = within(context, true);
  const isBlock = body?.kind === 'block';
  const isAsync = last?.kind === 'async_block' || node.tokensBefore(0).includes('async');
  return build.routine(node, {
    parameters: lowerParameters(node.child('closure_parameters')),
    steps: isBlock ? context.steps(body.children, inside) : lowerAll(body ? [body] : [], inside),
    modifiers: isAsync ? ['async'] : [],
    returnsLast: !isBlock || endsInValue(body),
  });
}

function lowerCall(node: SyntaxNode, callee: SyntaxNode, context: Context): Code {
  const args = lowerAll(node.child('arguments')?.children ?? [], context);
  if (args[0] && callee.kind !== 'field_expression' && callee.text.endsWith('AssertUnwindSafe')) return args[0];
  const called = lowerExpression(callee, context);
  const link = called.kind === 'chain' && callee.kind !== 'parenthesized_expression' ? called.links.at(-1) : undefined;
  if (link) link.name = link.name.replace(/^#/, '');
  const [future] = args;
  if (link?.name === 'block_on' && future?.kind === 'chain') args[0] = build.operation(future, 'await', [future]);
  return build.call(node, called, args);
}

/** A struct literal is a call of its type, so that the type's `drop` is followed. */
function lowerStruct(node: SyntaxNode, type: SyntaxNode, context: Context): Code {
  const fields = (node.child('field_initializer_list')?.children ?? []).flatMap((field) => {
    const value = field.children.at(-1);
    const label = field.child('field_identifier') ?? value;
    return value && label ? [build.labelled(field, label.text, lowerExpression(value, context))] : [];
  });
  return build.call(node, lowerPath(type, context), fields);
}

function lowerCompound(node: SyntaxNode, first: SyntaxNode, last: SyntaxNode, context: Context): Code | undefined {
  const lower = (part: SyntaxNode): Code => lowerExpression(part, context);
  switch (node.kind) {
    case 'call_expression':
      return lowerCall(node, first, context);
    case 'struct_expression':
      return lowerStruct(node, first, context);
    case 'field_expression':
      return build.member(node, lower(first), build.link(last, fieldName(last.text)));
    case 'index_expression':
      return build.member(node, lower(first), build.link(last, INDEX, [lower(last)]));
    case 'try_expression':
      return build.member(node, lower(first), build.link({ start: first.end, end: node.end }, '@try', []));
    case 'generic_function': {
      const callee = lower(first);
      const link = callee.kind === 'chain' ? callee.links.at(-1) : undefined;
      if (link) link.typeArguments = last.children.map(({ text }) => text);
      return callee;
    }
    case 'await_expression': {
      const future = lower(first);
      return build.operation(node, 'await', [future.kind === 'routine' ? build.call(first, future, []) : future]);
    }
    case 'parenthesized_expression':
    case 'reference_expression':
    case 'unsafe_block':
    case 'const_block':
      return lower(last);
    case 'type_cast_expression':
      return lower(first);
    case 'unary_expression':
      return build.operation(node, node.tokensBefore(0).replace('*', 'deref'), [lower(first)]);
    case 'binary_expression':
      return build.operation(node, node.tokensBefore(1), [lower(first), lower(last)]);
    case 'assignment_expression':
      if (first === last || first.text === '_') return build.binding(node, [], lower(last));
      return build.assignment(node, lower(first), lower(last));
    case 'compound_assignment_expr':
      return build.assignment(node, lower(first), build.other(last, [lower(last)]));
    default:
      return undefined;
  }
}

export function lowerExpression(node: SyntaxNode, context: Context): Code {
  switch (node.kind) {
    case 'identifier':
    case 'metavariable': {
      const { text } = node;
      return build.named(node, text === 'Self' ? SELF : text, context.unitStructs.has(text) ? [] : undefined);
    }
    case 'self':
      return build.named(node, SELF);
    case 'scoped_identifier':
      return lowerPath(node, context);
    case 'integer_literal':
    case 'float_literal':
      return lowerNumber(node);
    case 'boolean_literal':
      return build.literal(node, node.text === 'true');
    case 'string_literal':
    case 'raw_string_literal':
    case 'char_literal':
      return build.literal(node, node.text.replace(/^[bcr]*#*["']/, '').replace(/["']#*$/, ''));
    case 'array_expression':
      return build.collection(node, 'list', lowerAll(node.children, context));
    case 'tuple_expression':
      return build.collection(node, 'tuple', lowerAll(node.children, context));
    case 'block':
      return build.block(node, 'plain', [], [context.steps(node.children, context)]);
    case 'closure_expression':
    case 'async_block':
    case 'gen_block':
      return lowerClosure(node, context);
    case 'macro_invocation':
      return lowerMacroCall(node, context);
    default: {
      const first = node.children[0];
      const last = node.children.at(-1);
      const known = (first && last && lowerCompound(node, first, last, context)) ?? lowerControl(node, context);
      return known ?? build.other(node, isType(node) ? [] : lowerAll(node.children, context));
    }
  }
}
