import type * as Syntax from 'oxc-parser';
import type { Chain, Code, Parameter, Routine, TypeDefinition } from '../../../../model/code.js';
import * as build from '../../../syntax/build.js';
import type { Lowering } from './lowering.js';
import { boundNames, declaredType, keyName, typeName } from './patterns.js';

function chains(lower: Lowering, nodes: readonly (Syntax.Node | null)[] | undefined): Chain[] {
  return lower.all(nodes ?? []).filter((code) => code.kind === 'chain');
}

function untyped(name: string): Parameter {
  return { name, type: undefined, fallback: undefined };
}

/**
 * A destructured parameter keeps its place under a name such as `{page,request}`.
 * The names in it follow the last parameter, so that a runner can inject each.
 */
function lowerParameters(lower: Lowering, nodes: readonly Syntax.ParamPattern[]): Parameter[] {
  if (nodes.length === 0) return [];
  const parameters: Parameter[] = [];
  const destructured: Parameter[] = [];
  for (const node of nodes) {
    const whole = node.type === 'TSParameterProperty' ? node.parameter : node;
    const pattern = whole.type === 'AssignmentPattern' ? whole.left : whole;
    if (pattern.type === 'Identifier') {
      const fallback = whole.type === 'AssignmentPattern' ? lower.expression(whole.right) : undefined;
      if (pattern.name !== 'this') parameters.push({ name: pattern.name, type: declaredType(pattern), fallback });
      continue;
    }
    const names = boundNames(pattern).map(({ name }) => name);
    parameters.push(untyped(pattern.type === 'RestElement' ? '...' : `{${names.join(',')}}`));
    for (const name of names) destructured.push(untyped(name));
  }
  return parameters.concat(destructured);
}

export function lowerFunction(lower: Lowering, node: Syntax.Function | Syntax.ArrowFunctionExpression): Routine {
  const { body } = node;
  const id = node.type === 'FunctionDeclaration' ? node.id : undefined;
  return build.routine(node, {
    name: id?.name,
    nameStart: id?.start,
    parameters: lowerParameters(lower, node.params),
    steps: body ? (body.type === 'BlockStatement' ? lower.statements(body.body) : [lower.expression(body)]) : undefined,
    modifiers: node.async ? ['async'] : [],
    returnType: typeName(node.returnType),
    returnsLast: Boolean(body) && body?.type !== 'BlockStatement',
  });
}

function lowerMethod(lower: Lowering, node: Syntax.MethodDefinition): Code[] {
  const abstract = node.type === 'TSAbstractMethodDefinition';
  if (!node.value.body && !abstract) return [];
  const method = lowerFunction(lower, node.value);
  method.name = keyName(node.key, node.computed);
  method.start = node.start;
  method.nameStart = node.key.start;
  method.annotations = chains(lower, node.decorators);
  if (node.kind !== 'method') method.modifiers.push(node.kind);
  if (node.static) method.modifiers.push('static');
  if (abstract) method.modifiers.push('abstract');
  const fields = node.value.params
    .filter((parameter) => parameter.type === 'TSParameterProperty')
    .map((field) => build.binding(field, boundNames(field), undefined, declaredType(field.parameter)));
  return [...fields, method];
}

function lowerClassElement(lower: Lowering, node: Syntax.ClassElement): Code[] {
  if (node.type === 'TSIndexSignature') return [];
  if (node.type === 'StaticBlock') return lower.statements(node.body);
  if ('kind' in node) return lowerMethod(lower, node);
  const name = keyName(node.key, node.computed) ?? '';
  return [build.binding(node, [{ name }], lower.optional(node.value), declaredType(node))];
}

export function lowerClass(lower: Lowering, node: Syntax.Class): TypeDefinition {
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name: node.id?.name ?? '',
    nameStart: node.id?.start ?? node.start,
    bases: chains(lower, [node.superClass]),
    annotations: chains(lower, node.decorators),
    modifiers: node.abstract ? ['abstract'] : [],
    steps: node.body.body.flatMap((part) => lowerClassElement(lower, part)),
  };
}
