import type * as Syntax from 'oxc-parser';
import { visitorKeys } from 'oxc-parser';
import { type Code, EXPORTED, INDEX, SELF, SUPER } from '../../../../model/code.js';
import * as build from '../../../syntax/build.js';
import { lowerClass, lowerFunction } from './definitions.js';
import type { Lowering } from './lowering.js';
import { DEFAULT_EXPORT, exportedName, loadedModule } from './modules.js';
import { keyName, typeName } from './patterns.js';

function operatorOf(written: string): string {
  return written === '===' ? '==' : written === '!==' ? '!=' : written;
}

function lowerMember(lower: Lowering, node: Syntax.MemberExpression): Code {
  const { start, end, property } = node;
  const name = !node.computed && property.type === 'Identifier' ? property.name : keyName(property, node.computed);
  const object = lower.expression(node.object);
  const exported = mayBeExports(object) ? exportedName(node) : undefined;
  if (exported) return build.named(node, EXPORTED + exported);
  const index = name === undefined ? [lower.expression(property)] : undefined;
  return build.memberAt(start, end, object, build.linkAt(property.start, end, name ?? INDEX, index));
}

function mayBeExports(object: Code): boolean {
  const root = object.kind === 'chain' ? object.links[0]?.name : undefined;
  return root === 'exports' || root === 'module' || root === DEFAULT_EXPORT;
}

/** The function of `f.bind(null, …)`, where its arguments hold no code of their own. */
function boundFunction({
  callee,
  arguments: args,
}: Syntax.CallExpression | Syntax.NewExpression): Syntax.Node | undefined {
  if (callee.type !== 'MemberExpression' || keyName(callee.property, callee.computed) !== 'bind') return undefined;
  const [self, ...others] = args;
  const isSelf = self?.type === 'ThisExpression' || (self?.type === 'Literal' && self.value === null);
  return isSelf && others.every(({ type }) => type === 'Literal' || type === 'Identifier') ? callee.object : undefined;
}

function lowerCall(lower: Lowering, node: Syntax.CallExpression | Syntax.NewExpression): Code {
  const first = node.arguments.length > 0 ? node.arguments[0]?.type : undefined;
  const module = first === 'Literal' ? loadedModule(node) : undefined;
  if (module !== undefined) return build.imported(node, '', module);
  const bound = first === 'Literal' || first === 'ThisExpression' ? boundFunction(node) : undefined;
  if (bound) return lower.expression(bound);
  const chain = build.callAt(node.start, node.end, lower.expression(node.callee), lower.all(node.arguments));
  const last = chain.links.at(-1);
  if (last && node.type === 'NewExpression') last.constructs = true;
  if (last && node.typeArguments) last.typeArguments = node.typeArguments.params.map((type) => typeName(type) ?? '');
  return chain;
}

function lowerTemplate(lower: Lowering, node: Syntax.TemplateLiteral): Code {
  const { quasis, expressions } = node;
  const parts: Code[] = [];
  for (const [index, quasi] of quasis.entries()) {
    const text = quasi.value.cooked ?? quasi.value.raw;
    if (expressions.length === 0) return build.literal(node, text);
    parts.push(build.literal(quasi, text));
    const value = expressions.at(index);
    if (value) parts.push(lower.expression(value));
  }
  return build.operation(node, 'template', parts);
}

function lowerProperty(
  lower: Lowering,
  node: Syntax.Node & { key: Syntax.Node; value: Syntax.Node; computed: boolean },
): Code {
  const label = keyName(node.key, node.computed);
  return label === undefined
    ? build.other(node, lower.all([node.key, node.value]))
    : { kind: 'labelled', start: node.start, end: node.end, label, value: lower.expression(node.value) };
}

/** An element of a component is a call of it, with its attributes as a record. */
function lowerElement(lower: Lowering, node: Syntax.JSXElement): Code {
  const { name, attributes } = node.openingElement;
  const children = lower.all(node.children.filter((child) => child.type !== 'JSXText'));
  const parts = [build.collection(node.openingElement, 'record', lower.all(attributes)), ...children];
  if (name.type !== 'JSXIdentifier' || !/^[A-Z]/.test(name.name)) return build.other(node, parts);
  return build.call(node, build.named(name, name.name), parts);
}

function lowerUnary(lower: Lowering, node: Syntax.UnaryExpression): Code {
  const operand = lower.expression(node.argument);
  if (node.operator === '-' && operand.kind === 'literal' && typeof operand.value === 'number') {
    return build.literal(node, -operand.value);
  }
  return build.operation(node, node.operator === '-' || node.operator === '+' ? 'sign' : node.operator, [operand]);
}

function lowerUnknown(lower: Lowering, node: Syntax.Node): Code {
  const fields = node as unknown as Record<string, Syntax.Node | Syntax.Node[] | null>;
  return build.other(node, lower.all((visitorKeys[node.type] ?? []).flatMap((key) => fields[key])));
}

export function lowerExpression(lower: Lowering, node: Syntax.Node): Code {
  switch (node.type) {
    case 'Identifier': {
      const { start, end, name } = node;
      if (name === 'undefined') return build.literal(node, null);
      return build.chainAt(start, end, undefined, [build.linkAt(start, end, name)]);
    }
    case 'CallExpression':
    case 'NewExpression':
      return lowerCall(lower, node);
    case 'MemberExpression':
      return lowerMember(lower, node);
    case 'Literal':
      if ('regex' in node || 'bigint' in node) return build.other(node);
      return { kind: 'literal', start: node.start, end: node.end, value: node.value };
    case 'Property':
      return lowerProperty(lower, node);
    case 'AwaitExpression': {
      const module = loadedModule(node);
      if (module !== undefined) return build.imported(node, '', module);
      return build.operation(node, 'await', [lower.expression(node.argument)]);
    }
    case 'ImportExpression':
      return build.named(node, '@import', lower.all([node.source]));
    case 'TaggedTemplateExpression':
      return build.call(node, lower.expression(node.tag), [lowerTemplate(lower, node.quasi)]);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return lowerFunction(lower, node);
    case 'ClassExpression':
      return lowerClass(lower, node);
    case 'ThisExpression':
      return build.named(node, SELF);
    case 'Super':
      return build.named(node, SUPER);
    case 'TemplateLiteral':
      return lowerTemplate(lower, node);
    case 'ObjectExpression':
    case 'ObjectPattern':
      return build.collection(node, 'record', lower.all(node.properties));
    case 'ArrayExpression':
    case 'ArrayPattern':
      return build.collection(node, 'list', lower.all(node.elements));
    case 'SpreadElement':
    case 'JSXSpreadAttribute':
      return build.operation(node, 'spread', lower.all([node.argument]));
    case 'BinaryExpression':
    case 'LogicalExpression':
      return build.operation(node, operatorOf(node.operator), [
        lower.expression(node.left),
        lower.expression(node.right),
      ]);
    case 'UnaryExpression':
      return lowerUnary(lower, node);
    case 'ConditionalExpression':
      return build.block(node, 'branch', lower.all([node.test]), [
        lower.all([node.consequent]),
        lower.all([node.alternate]),
      ]);
    case 'AssignmentExpression': {
      const value = lower.expression(node.right);
      return build.assignment(
        node,
        lower.expression(node.left),
        node.operator === '=' ? value : build.other(node, [value]),
      );
    }
    case 'UpdateExpression':
      return build.assignment(node, lower.expression(node.argument), build.other(node));
    case 'YieldExpression':
      // Generator-based runners wait for what is yielded.
      return build.operation(node, 'await', lower.all([node.argument]));
    case 'ChainExpression':
    case 'TSNonNullExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
    case 'JSXExpressionContainer':
    case 'Decorator':
      return lower.expression(node.expression);
    case 'JSXElement':
      return lowerElement(lower, node);
    case 'JSXAttribute':
      return build.labelled(
        node,
        node.name.type === 'JSXIdentifier' ? node.name.name : '',
        node.value ? lower.expression(node.value) : build.literal(node, true),
      );
    case 'MetaProperty':
      return build.named(node, `@${node.meta.name}`);
    default:
      return lowerUnknown(lower, node);
  }
}
