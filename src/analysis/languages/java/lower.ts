import { type Code, type FileFacts, WILDCARD } from '../../../model/code.js';
import { imported, other } from '../../syntax/build.js';
import type { SyntaxNode, SyntaxTree } from '../../syntax/tree.js';
import { lowerDefinition } from './definitions.js';
import { lowerExpression } from './expressions.js';
import { dottedName, type Lowering } from './nodes.js';
import { importQualifiedNames, mayQualifyNames } from './qualified-names.js';
import { lowerStatement } from './statements.js';

const lowering: Lowering = {
  value: (node) => lowerExpression(node, lowering) ?? other(node, node.children.flatMap(lowering.steps)),
  steps: (node) =>
    node ? (lowerStatement(node, lowering) ?? lowerDefinition(node, lowering) ?? [lowering.value(node)]) : [],
};

function lowerImport(node: SyntaxNode): Code {
  const parts = dottedName(node.child('scoped_identifier', 'identifier')).split('.');
  const isWildcard = node.child('asterisk') !== undefined;
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const withoutMember = isWildcard ? parts.length : parts.length - 1;
  const isStatic = /\bstatic\b/.test(node.tokensBefore(0));
  // With no capital to show where the package ends, a static import is taken to name one type.
  const packageLength = isStatic ? withoutMember - 1 : withoutMember;
  const split = firstType < 0 ? packageLength : firstType;
  const local = isWildcard ? WILDCARD : (parts.at(-1) ?? '');
  return imported(node, local, parts.slice(0, split).join('.'), parts.slice(split));
}

export function lowerFile({ root, comments, errors }: SyntaxTree): FileFacts {
  const steps = root.children.flatMap((node) => {
    if (node.kind === 'package_declaration') return [];
    return node.kind === 'import_declaration' ? [lowerImport(node)] : lowering.steps(node);
  });
  const body = root.children.find(({ kind }) => kind !== 'package_declaration' && kind !== 'import_declaration');
  if (mayQualifyNames(root.source.slice(body?.start))) steps.push(...importQualifiedNames(steps));
  const name = root.child('package_declaration')?.child('scoped_identifier', 'identifier');
  return { steps, namespace: name && dottedName(name), comments, syntaxErrors: errors };
}
