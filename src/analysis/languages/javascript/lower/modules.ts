/** Imports and exports, of ES modules and of CommonJS. */
import type * as Syntax from 'oxc-parser';
import { type BoundName, type Code, EXPORTED, WILDCARD } from '../../../../model/code.js';
import * as build from '../../../syntax/build.js';
import { keyName } from './patterns.js';

export const DEFAULT_EXPORT = `${EXPORTED}default`;

function isName(node: Syntax.Node, name: string): boolean {
  return node.type === 'Identifier' && node.name === name;
}

function stringOf(node: Syntax.Node | undefined): string | undefined {
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The module of `require('m')` or `await import('m')`. */
export function loadedModule(node: Syntax.Node): string | undefined {
  if (node.type === 'CallExpression') return isName(node.callee, 'require') ? stringOf(node.arguments[0]) : undefined;
  if (node.type !== 'AwaitExpression' || node.argument.type !== 'ImportExpression') return undefined;
  return stringOf(node.argument.source);
}

function isModuleExports(node: Syntax.Node): boolean {
  return node.type === 'MemberExpression' && isName(node.object, 'module') && isName(node.property, 'exports');
}

/** The name that `exports.name`, `module.exports.name` or `module.exports` is exported by. */
export function exportedName(node: Syntax.Node): string | undefined {
  if (node.type !== 'MemberExpression') return undefined;
  if (isName(node.object, 'exports') || isModuleExports(node.object)) return keyName(node.property, node.computed);
  return isModuleExports(node) ? 'default' : undefined;
}

/** Declares names: as imports where the value is a loaded module or a member of one. */
export function declare(at: Syntax.Span, names: BoundName[], value: Code | undefined, type?: string): Code[] {
  const chain = value?.kind === 'chain' ? value : undefined;
  const source = chain ? chain.head : value;
  if (source?.kind !== 'import' || chain?.links.some((link) => link.args))
    return [build.binding(at, names, value, type)];
  const members = chain?.links.map((link) => link.name) ?? [];
  return names.map(({ name, path = [] }) => build.imported(at, name, source.module, [...members, ...path]));
}

export function lowerImport(node: Syntax.ImportDeclaration): Code[] {
  const module = node.source.value;
  if (node.specifiers.length === 0) return [build.imported(node, '', module)];
  return node.specifiers.map((specifier) => {
    if (specifier.type === 'ImportNamespaceSpecifier') return build.imported(node, specifier.local.name, module);
    const name = specifier.type === 'ImportSpecifier' ? keyName(specifier.imported) : undefined;
    return build.imported(node, specifier.local.name, module, [name ?? 'default']);
  });
}

export function lowerExportList(node: Syntax.ExportNamedDeclaration): Code[] {
  return node.specifiers.flatMap((specifier): Code[] => {
    const local = keyName(specifier.local) ?? '';
    const exported = keyName(specifier.exported) ?? '';
    if (node.source) return [build.imported(specifier, EXPORTED + exported, node.source.value, [local])];
    if (local === exported) return [];
    return [build.binding(specifier, [{ name: EXPORTED + exported }], build.named(specifier.local, local))];
  });
}

export function lowerExportAll(node: Syntax.ExportAllDeclaration): Code {
  return build.imported(node, node.exported ? EXPORTED + keyName(node.exported) : WILDCARD, node.source.value);
}
