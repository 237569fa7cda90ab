import type * as Syntax from 'oxc-parser';
import { type Code, EXPORTED } from '../../../../model/code.js';
import * as build from '../../../syntax/build.js';
import { lowerClass, lowerFunction } from './definitions.js';
import type { Lowering } from './lowering.js';
import { DEFAULT_EXPORT, declare, exportedName, lowerExportAll, lowerExportList, lowerImport } from './modules.js';
import { boundNames, declaredType, typeName } from './patterns.js';
import { plainEffect } from './promises.js';

function lowerBody(lower: Lowering, node: Syntax.Node | null): Code[] {
  if (!node) return [];
  return lower.statements(node.type === 'BlockStatement' ? node.body : [node]);
}

/** `module.exports = exports.run = value` declares each name. */
function lowerExportAssignment(lower: Lowering, node: Syntax.AssignmentExpression): Code[] {
  const names: { name: string }[] = [];
  let value: Syntax.Expression = node;
  for (; value.type === 'AssignmentExpression'; value = value.right) {
    const name = exportedName(value.left);
    if (name) names.push({ name: EXPORTED + name });
  }
  return declare(node, names, lower.expression(value));
}

function lowerEffect(lower: Lowering, node: Syntax.Expression): Code | Code[] {
  const { type } = node;
  if (type === 'SequenceExpression') return node.expressions.flatMap((part) => lowerEffect(lower, part));
  if (type === 'TSSatisfiesExpression') return build.named(node, '@satisfies', lower.all([node.expression]));
  if (type === 'AssignmentExpression' && exportedName(node.left)) return lowerExportAssignment(lower, node);
  return plainEffect(node, lower.expression(node));
}

function lowerVariables(lower: Lowering, node: Syntax.VariableDeclaration): Code[] {
  const { declarations } = node;
  const lowerOne = (item: Syntax.VariableDeclarator, at: Syntax.Span = item): Code[] =>
    declare(at, boundNames(item.id), lower.optional(item.init), declaredType(item.id));
  const only = declarations.length === 1 ? declarations[0] : undefined;
  return only ? lowerOne(only, node) : declarations.flatMap((item) => lowerOne(item));
}

function lowerDefaultExport(lower: Lowering, node: Syntax.ExportDefaultDeclaration): Code[] {
  const { declaration } = node;
  const names = [{ name: DEFAULT_EXPORT }];
  if (declaration.type === 'TSInterfaceDeclaration' || declaration.type === 'TSDeclareFunction') return [];
  if (declaration.type !== 'FunctionDeclaration' && declaration.type !== 'ClassDeclaration') {
    return declare(node, names, lower.expression(declaration));
  }
  const definition = 'params' in declaration ? lowerFunction(lower, declaration) : lowerClass(lower, declaration);
  if (!declaration.id) return [build.binding(node, names, definition)];
  return [definition, build.binding(declaration.id, names, build.named(declaration.id, declaration.id.name))];
}

/** A `for` that counts up to a bound visits a range. Any other repeats while its condition holds. */
function lowerFor(lower: Lowering, node: Syntax.ForStatement): Code {
  const counts = node.update && node.test?.type === 'BinaryExpression';
  const heads = [...lowerBody(lower, node.init), ...lower.all([node.test, node.update])];
  return build.block(node, counts ? 'each' : 'loop', heads, [lowerBody(lower, node.body)]);
}

function lowerForEach(lower: Lowering, node: Syntax.ForInStatement | Syntax.ForOfStatement): Code {
  const names = boundNames(
    node.left.type === 'VariableDeclaration' ? (node.left.declarations[0]?.id ?? null) : node.left,
  );
  const item = build.operation(node.right, 'item', [lower.expression(node.right)]);
  return build.block(node, 'each', [build.binding(node.left, names, item)], [lowerBody(lower, node.body)]);
}

function lowerTry(lower: Lowering, node: Syntax.TryStatement): Code {
  const { start, end, handler } = node;
  const handlers = handler
    ? [{ start: handler.start, end: handler.end, types: [], steps: lowerBody(lower, handler.body) }]
    : [];
  return {
    kind: 'attempt',
    start,
    end,
    steps: lowerBody(lower, node.block),
    handlers,
    after: lowerBody(lower, node.finalizer),
  };
}

function lowerEnum(lower: Lowering, node: Syntax.TSEnumDeclaration): Code {
  const members = node.body.members.map((member) =>
    build.labelled(member, typeName(member.id) ?? '', lower.optional(member.initializer) ?? build.other(member)),
  );
  return build.binding(node, [{ name: node.id.name }], build.collection(node, 'record', members));
}

/** An alias may be an assertion for the compiler, so it keeps the names of its types: `@type('Expect')`. */
function lowerTypeAlias(node: Syntax.TSTypeAliasDeclaration): Code {
  const type = node.typeAnnotation;
  const parts: Syntax.Node[] = type.type === 'TSTupleType' ? type.elementTypes : [type];
  return build.named(
    node,
    '@type',
    parts.map((part) => build.literal(part, typeName(part) ?? '')),
  );
}

export function lowerStatement(lower: Lowering, node: Syntax.Node): Code | Code[] {
  switch (node.type) {
    case 'ExpressionStatement':
      return node.directive ? [] : lowerEffect(lower, node.expression);
    case 'VariableDeclaration':
      return node.declare ? [] : lowerVariables(lower, node);
    case 'FunctionDeclaration':
      return lowerFunction(lower, node);
    case 'ClassDeclaration':
      return lowerClass(lower, node);
    case 'ReturnStatement':
    case 'ThrowStatement':
      return build.exit(node, node.type === 'ReturnStatement' ? 'return' : 'throw', lower.optional(node.argument));
    case 'BreakStatement':
    case 'ContinueStatement':
      return build.exit(node, 'jump');
    case 'IfStatement': {
      const arms = node.alternate ? [node.consequent, node.alternate] : [node.consequent];
      return build.block(
        node,
        'branch',
        lower.all([node.test]),
        arms.map((part) => lowerBody(lower, part)),
      );
    }
    case 'SwitchStatement': {
      const heads = lower.all([node.discriminant, ...node.cases.map((arm) => arm.test)]);
      return build.block(
        node,
        'branch',
        heads,
        node.cases.map((arm) => lower.statements(arm.consequent)),
      );
    }
    case 'ForStatement':
      return lowerFor(lower, node);
    case 'ForInStatement':
    case 'ForOfStatement':
      return lowerForEach(lower, node);
    case 'WhileStatement':
    case 'DoWhileStatement':
      return build.block(node, 'loop', lower.all([node.test]), [lowerBody(lower, node.body)]);
    case 'TryStatement':
      return lowerTry(lower, node);
    case 'BlockStatement':
      return build.block(node, 'plain', [], [lower.statements(node.body)]);
    case 'LabeledStatement':
      // A `break` may leave it, so what follows is reached whatever the body does.
      return build.block(node, 'branch', [], [lowerBody(lower, node.body)]);
    case 'WithStatement':
      return build.block(node, 'with', lower.all([node.object]), [lowerBody(lower, node.body)]);
    case 'DebuggerStatement':
      return build.named(node, '@debugger', []);
    case 'ImportDeclaration':
      return lowerImport(node);
    case 'ExportNamedDeclaration':
      return node.declaration ? lowerStatement(lower, node.declaration) : lowerExportList(node);
    case 'ExportDefaultDeclaration':
      return lowerDefaultExport(lower, node);
    case 'ExportAllDeclaration':
      return lowerExportAll(node);
    case 'TSExportAssignment':
      return declare(node, [{ name: DEFAULT_EXPORT }], lower.expression(node.expression));
    case 'TSImportEqualsDeclaration':
      if (node.moduleReference.type !== 'TSExternalModuleReference') return [];
      return build.imported(node, node.id.name, node.moduleReference.expression.value);
    case 'TSEnumDeclaration':
      return lowerEnum(lower, node);
    case 'TSModuleDeclaration':
      return node.declare || !node.body ? [] : build.block(node, 'plain', [], [lower.statements(node.body.body)]);
    case 'TSTypeAliasDeclaration':
      return lowerTypeAlias(node);
    case 'TSInterfaceDeclaration':
      return build.other(node);
    case 'EmptyStatement':
    case 'TSDeclareFunction':
    case 'TSNamespaceExportDeclaration':
      return [];
    default:
      return lower.expression(node);
  }
}
