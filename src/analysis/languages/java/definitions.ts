/** Types, methods and variables. */
import { type Chain, type Code, SELF, type TypeDefinition } from '../../../model/code.js';
import * as build from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { lowerAnnotation } from './expressions.js';
import { dottedName, isType, type Lowering, parametersOf, typeIn } from './nodes.js';

/** Missing for a node that defines nothing. */
export function lowerDefinition(node: SyntaxNode, lower: Lowering): Code[] | undefined {
  switch (node.kind) {
    case 'class_declaration':
    case 'interface_declaration':
    case 'enum_declaration':
    case 'record_declaration':
    case 'annotation_type_declaration':
      return [lowerType(node, lower)];
    case 'class_body':
      return node.children.flatMap((member) => lowerClassMember(member, lower));
    case 'interface_body':
    case 'enum_body':
    case 'enum_body_declarations':
    case 'annotation_type_body':
      return node.children.flatMap(lower.steps);
    case 'method_declaration':
    case 'constructor_declaration':
    case 'compact_constructor_declaration':
      return [lowerMethod(node, lower)];
    case 'field_declaration':
    case 'constant_declaration':
    case 'local_variable_declaration':
      return lowerVariables(node, lower);
    case 'enum_constant':
      return [lowerEnumConstant(node, lower)];
    case 'annotation_type_element_declaration':
      return [];
    default:
      return undefined;
  }
}

function annotationsOf(node: SyntaxNode, lower: Lowering): Chain[] {
  const written = node.child('modifiers')?.childrenOf('annotation', 'marker_annotation') ?? [];
  return written.map((annotation) => lowerAnnotation(annotation, lower));
}

function keywordsOf(node: SyntaxNode): string[] {
  const list = node.child('modifiers');
  if (!list) return [];
  const between = Array.from({ length: list.children.length + 1 }, (_, index) => list.tokensBefore(index));
  return (
    between
      .join('\n')
      .replaceAll(/\/\*[^]*?\*\/|\/\/.*/g, '')
      .match(/[\w-]+/g) ?? []
  );
}

/** A member class that is not static is `inner`, as in Kotlin. */
function lowerClassMember(node: SyntaxNode, lower: Lowering): Code[] {
  if (node.kind !== 'class_declaration') return lower.steps(node);
  const type = lowerType(node, lower);
  if (!type.modifiers.includes('static')) type.modifiers.push('inner');
  return [type];
}

function lowerType(node: SyntaxNode, lower: Lowering): TypeDefinition {
  const name = node.child('identifier');
  const bases = node
    .childrenOf('superclass', 'super_interfaces', 'extends_interfaces')
    .flatMap((clause) => (clause.child('type_list') ?? clause).children.filter(isType))
    .map((base) => build.dotted(base, dottedName(base)));
  const components = parametersOf(node.child('formal_parameters')).map((component) =>
    build.binding(name ?? node, [{ name: component.name }], undefined, component.type),
  );
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name: name?.text ?? '',
    nameStart: name?.start ?? node.start,
    bases,
    annotations: annotationsOf(node, lower),
    modifiers: [...keywordsOf(node), node.kind.replace(/_.*/, '')],
    steps: [...components, ...lower.steps(node.children.findLast(({ kind }) => kind.endsWith('_body')))],
  };
}

/** A constructor does not take its class's name, which would hide the class from its own methods. */
function lowerMethod(node: SyntaxNode, lower: Lowering): Code {
  const name = node.child('identifier');
  const body = node.child('block', 'constructor_body');
  const annotations = annotationsOf(node, lower);
  const modifiers = keywordsOf(node);
  const isConstructor = node.kind !== 'method_declaration';
  if (isConstructor) modifiers.push('constructor');
  if (!body) modifiers.push('abstract');
  if (annotations.some(({ links }) => links.at(-1)?.name === 'Override')) modifiers.push('override');
  return build.routine(node, {
    name: isConstructor ? '<init>' : name?.text,
    nameStart: name?.start,
    parameters: parametersOf(node.child('formal_parameters')),
    steps: body && lower.steps(body),
    annotations,
    modifiers,
    returnType: typeIn(node),
  });
}

function lowerVariables(node: SyntaxNode, lower: Lowering): Code[] {
  const declarators = node.childrenOf('variable_declarator');
  const annotations = annotationsOf(node, lower);
  return declarators.map((declarator) => {
    const [name, value] = declarator.children.filter(({ kind }) => kind !== 'dimensions');
    const names = name?.kind === 'identifier' ? [{ name: name.text }] : [];
    const at = declarators.length > 1 ? declarator : node;
    const declared = build.binding(at, names, value && lower.value(value), typeIn(node));
    if (annotations.length > 0) declared.annotations = annotations;
    return declared;
  });
}

function lowerEnumConstant(node: SyntaxNode, lower: Lowering): Code {
  const parts = node.childrenOf('argument_list', 'class_body').flatMap(({ children }) => children.flatMap(lower.steps));
  const instance = build.named(node, SELF, parts);
  return build.binding(node, [{ name: node.child('identifier')?.text ?? '' }], instance);
}
