import type { BoundName, Chain, Code, Parameter, Routine } from '../../../model/code.js';
import { binding, call, dotted, imported, other, routine, sequence } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { labelledValues } from './expressions.js';
import { isType, NAME, nameOf, type Reader, tokensBefore, typeName } from './reading.js';

const ACCESSORS = ['computed_getter', 'computed_setter', 'computed_modify', 'willset_clause', 'didset_clause'];

function annotationsOf(node: SyntaxNode, reader: Reader): Chain[] {
  const attributes = [...(node.child('modifiers')?.children ?? []), ...node.children];
  return attributes
    .filter(({ kind }) => kind === 'attribute')
    .map((attribute) => {
      const name = dotted(attribute, typeName(attribute.children[0]) ?? '');
      return attribute.children.length > 1 ? call(attribute, name, labelledValues(attribute, 1, reader)) : name;
    });
}

/** The keywords before the name, such as `private`, `static` and `extension`. */
function modifiersOf(node: SyntaxNode): string[] {
  const listed = node.child('modifiers');
  const words = listed?.children.filter(({ kind }) => kind !== 'attribute').map(({ text }) => text) ?? [];
  return [...words, ...tokensBefore(node, listed ? 1 : 0).split(/\s+/)];
}

function parametersOf(node: SyntaxNode, reader: Reader): Parameter[] {
  return node.children.flatMap((child, index) => {
    if (child.kind !== 'parameter' && child.kind !== 'lambda_parameter') return [];
    const given = tokensBefore(node, index + 1).startsWith('=') ? node.children[index + 1] : undefined;
    const name = nameOf(child.childrenOf(NAME).at(-1), reader);
    return { name, type: typeName(child.children.find(isType)), fallback: given && reader.lower(given) };
  });
}

export function lowerFunction(node: SyntaxNode, reader: Reader): Routine {
  const special = /^(?:de)?init|^subscript/.exec(node.kind)?.[0];
  const name = special ? undefined : node.child(NAME, 'custom_operator');
  const body = node.child('function_body', 'computed_property');
  const steps = body && accessorSteps(body, reader);
  const result = node.children.find((child, index) => isType(child) && tokensBefore(node, index).includes('->'));
  const returns = result !== undefined && !/^(?:Void|\(\))$/.test(result.text);
  const modifiers = modifiersOf(node);
  if (special === 'init') modifiers.push('constructor');
  if (node.child('type_parameters')) modifiers.push('generic');
  if (node.children.some((_, index) => /\basync\b/.test(tokensBefore(node, index)))) modifiers.push('async');
  return routine(node, {
    name: special ?? (nameOf(name, reader) || 'operator'),
    nameStart: name?.start,
    parameters: parametersOf(node, reader),
    steps,
    annotations: annotationsOf(node, reader),
    modifiers,
    returnType: returns ? (typeName(result) ?? 'Any') : undefined,
    returnsLast: returns && steps?.length === 1,
  });
}

export function lowerClosure(node: SyntaxNode, reader: Reader): Routine {
  const steps = reader.body(node);
  return routine(node, { parameters: parametersOf(node, reader), steps, returnsLast: steps.length === 1 });
}

function accessorSteps(node: SyntaxNode, reader: Reader): Code[] {
  const accessors = node.childrenOf(...ACCESSORS);
  if (accessors.length === 0) return reader.body(node);
  return accessors.map((accessor) => lowerClosure(accessor, reader));
}

export function lowerType(node: SyntaxNode, reader: Reader): Code {
  const name = node.child('type_identifier', 'user_type');
  const members = node.child('class_body', 'enum_class_body', 'protocol_body')?.children ?? [];
  const bases = node.childrenOf('inheritance_specifier').flatMap((base) => {
    const written = typeName(base.children[0]);
    return written ? dotted(base, written) : [];
  });
  const modifiers = modifiersOf(node);
  // What `extension P where Self: Base` adds can use the members of Base.
  const constraint = /\bSelf\s*:\s*([\w.]+)/.exec(node.child('type_constraints')?.text ?? '')?.[1];
  if (constraint) bases.push(dotted(node, constraint));
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name: nameOf(name, reader).replace(/<[^]*/, '').split('.').at(-1) ?? '',
    nameStart: name?.start ?? node.start,
    bases,
    annotations: annotationsOf(node, reader),
    modifiers,
    steps: members.filter(({ kind }) => kind !== 'enum_entry').map(reader.lower),
  };
}

export function boundNames(pattern: SyntaxNode, reader: Reader, path?: string[]): BoundName[] {
  if (pattern.kind === NAME) return pattern.text === '_' ? [] : [{ name: nameOf(pattern, reader), path }];
  const parts = pattern.childrenOf(NAME, 'pattern');
  // The second step keeps a part of a tuple from being taken for the whole.
  return parts.flatMap((part) => boundNames(part, reader, parts.length > 1 ? ['part'] : path));
}

/** `let order: Order = .init(…)` is `Order(…)`. */
function withTypeNamed(value: Code, type: string | undefined): Code {
  const first = value.kind === 'chain' && !value.head ? value.links[0] : undefined;
  if (first?.name === '.init' && type && !type.includes('.')) first.name = type;
  return value;
}

/** `let` and `var`. A computed property is a routine. */
export function lowerProperty(node: SyntaxNode, reader: Reader): Code {
  const steps: Code[] = [];
  let current = binding(node, []);
  for (const [index, child] of node.children.entries()) {
    if (child.kind === 'pattern') {
      current = binding(node, boundNames(child, reader));
      steps.push(current);
    } else if (child.kind === 'type_annotation') current.type = typeName(child.children[0]) ?? 'Any';
    else if (child.kind === 'computed_property') {
      const body = accessorSteps(child, reader);
      const { names, type: returnType } = current;
      steps.pop();
      steps.push(routine(node, { name: names[0]?.name, steps: body, returnType, returnsLast: body.length === 1 }));
    } else if (child.kind === 'willset_didset_block') steps.push(other(child, accessorSteps(child, reader)));
    else if (tokensBefore(node, index).includes('=')) current.value = withTypeNamed(reader.lower(child), current.type);
  }
  return sequence(node, steps);
}

export function lowerAlias(node: SyntaxNode): Code {
  const target = typeName(node.child('user_type'));
  const name = node.child('type_identifier')?.text ?? '';
  return binding(node, [{ name }], target ? dotted(node, target) : other(node));
}

/** An import binds no name: a module's names are global, and a type often has the name of its module. */
export function lowerImport(node: SyntaxNode): Code {
  return imported(node, '', node.child('identifier')?.text.split('.')[0] ?? '');
}
