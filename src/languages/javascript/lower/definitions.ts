import type * as Syntax from 'oxc-parser';
import type { Chain, Code, Parameter, Routine, TypeDefinition } from '../../../model/code.js';
import * as build from '../../../syntax/build.js';
import { lowerAll, lowerExpression } from './expressions.js';
import { boundNames, declaredType, keyName, typeName } from './patterns.js';
import { lowerStatements } from './statements.js';

function chains(nodes: readonly (Syntax.Node | null)[] | undefined): Chain[] {
  return lowerAll(nodes ?? []).filter((code) => code.kind === 'chain');
}

/**
 * A destructured parameter keeps its place under a name such as `{page,request}`.
 * The names in it follow the last parameter, so that a runner can inject each.
 */
function lowerParameters(nodes: readonly Syntax.ParamPattern[]): Parameter[] {
  const parameters: Parameter[] = [];
  const destructured: Parameter[] = [];
  for (const node of nodes) {
    const whole = node.type === 'TSParameterProperty' ? node.parameter : node;
    const pattern = whole.type === 'AssignmentPattern' ? whole.left : whole;
    if (pattern.type === 'Identifier') {
      const fallback = whole.type === 'AssignmentPattern' ? lowerExpression(whole.right) : undefined;
      if (pattern.name !== 'this') parameters.push({ name: pattern.name, type: declaredType(pattern), fallback });
      continue;
    }
    const names = boundNames(pattern).map(({ name }) => name);
    parameters.push({ name: pattern.type === 'RestElement' ? '...' : `{${names.join(',')}}` });
    for (const name of names) destructured.push({ name });
  }
  return [...parameters, ...destructured];
}

export function lowerFunction(node: Syntax.Function | Syntax.ArrowFunctionExpression): Routine {
  const { body } = node;
  const id = node.type === 'FunctionDeclaration' ? node.id : undefined;
  return build.routine(node, {
    name: id?.name,
    nameStart: id?.start,
    parameters: lowerParameters(node.params),
    steps: body ? (body.type === 'BlockStatement' ? lowerStatements(body.body) : [lowerExpression(body)]) : undefined,
    modifiers: node.async ? ['async'] : [],
    returnType: typeName(node.returnType),
    returnsLast: Boolean(body) && body?.type !== 'BlockStatement',
  });
}

function lowerMethod(node: Syntax.MethodDefinition): Code[] {
  const abstract = node.type === 'TSAbstractMethodDefinition';
  if (!node.value.body && !abstract) return [];
  const method = lowerFunction(node.value);
  method.name = keyName(node.key, node.computed);
  method.start = node.start;
  method.nameStart = node.key.start;
  method.annotations = chains(node.decorators);
  if (node.kind !== 'method') method.modifiers.push(node.kind);
  if (node.static) method.modifiers.push('static');
  if (abstract) method.modifiers.push('abstract');
  const fields = node.value.params
    .filter((parameter) => parameter.type === 'TSParameterProperty')
    .map((field) => build.binding(field, boundNames(field), undefined, declaredType(field.parameter)));
  return [...fields, method];
}

function lowerClassElement(node: Syntax.ClassElement): Code[] {
  if (node.type === 'TSIndexSignature') return [];
  if (node.type === 'StaticBlock') return lowerStatements(node.body);
  if ('kind' in node) return lowerMethod(node);
  const name = keyName(node.key, node.computed) ?? '';
  return [build.binding(node, [{ name }], lowerAll([node.value])[0], declaredType(node))];
}

export function lowerClass(node: Syntax.Class): TypeDefinition {
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name: node.id?.name ?? '',
    nameStart: node.id?.start ?? node.start,
    bases: chains([node.superClass]),
    annotations: chains(node.decorators),
    modifiers: node.abstract ? ['abstract'] : [],
    steps: node.body.body.flatMap(lowerClassElement),
  };
}
