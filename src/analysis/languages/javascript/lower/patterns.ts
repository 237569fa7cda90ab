/** Names in keys, types and destructuring patterns. */
import type { Node } from 'oxc-parser';
import type { BoundName } from '../../../../model/code.js';

/** The name of a property or member, unless it is computed at run time. */
export function keyName(key: Node, computed = false): string | undefined {
  if (key.type === 'Literal') return typeof key.value === 'string' || !computed ? String(key.value) : undefined;
  if (computed) return undefined;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' ? key.name : undefined;
}

/** The dotted name of a type. `Promise<T>` and `T | undefined` stand for `T`. */
export function typeName(node: Node | null | undefined): string | undefined {
  switch (node?.type) {
    case 'TSTypeAnnotation':
      return typeName(node.typeAnnotation);
    case 'TSTypeReference': {
      const name = typeName(node.typeName);
      return name === 'Promise' || name === 'Readonly' ? typeName(node.typeArguments?.params[0]) : name;
    }
    case 'TSUnionType': {
      const present = node.types.filter(({ type }) => type !== 'TSUndefinedKeyword' && type !== 'TSNullKeyword');
      return present.length === 1 ? typeName(present[0]) : undefined;
    }
    case 'TSQualifiedName':
      return `${typeName(node.left)}.${node.right.name}`;
    case 'Identifier':
      return node.name;
    default:
      return undefined;
  }
}

export function declaredType(node: Node): string | undefined {
  return 'typeAnnotation' in node ? typeName(node.typeAnnotation) : undefined;
}

export function boundNames(pattern: Node | null, path?: string[]): BoundName[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [{ name: pattern.name, path }];
    case 'AssignmentPattern':
      return boundNames(pattern.left, path);
    case 'RestElement':
      return boundNames(pattern.argument, path);
    case 'TSParameterProperty':
      return boundNames(pattern.parameter, path);
    case 'ArrayPattern':
      return pattern.elements.flatMap((element, index) => boundNames(element, [...(path ?? []), String(index)]));
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) =>
        property.type === 'RestElement'
          ? boundNames(property, path)
          : boundNames(property.value, [...(path ?? []), keyName(property.key, property.computed) ?? '']),
      );
    default:
      return [];
  }
}
