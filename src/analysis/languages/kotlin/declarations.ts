/** Classes, objects, functions, lambdas and properties. */
import type { BoundName, Chain, Code, Parameter, Routine, TypeDefinition } from '../../../model/code.js';
import { callbackOf } from '../../../model/traverse.js';
import { binding, call, dotted, other, routine } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { argumentsOf } from './calls.js';
import { dropped } from './dropped.js';
import { nameOf, type Reader, typeName, TYPES } from './reading.js';

const NO_VALUE = new Set([
  ...TYPES,
  'modifiers',
  'variable_declaration',
  'multi_variable_declaration',
  'getter',
  'setter',
]);

/** One `@` may bring several: `@[A B]`. */
function annotationsIn(node: SyntaxNode, reader: Reader): Chain[] {
  return node.childrenOf('user_type', 'constructor_invocation').map((part, index) => {
    const type = part.child('user_type') ?? part;
    const name = dotted(type, typeName(type) ?? '');
    const chain = part === type ? name : call(part, name, argumentsOf(part, 1, reader));
    if (index === 0) chain.start = node.start;
    return chain;
  });
}

function headerOf(node: SyntaxNode, reader: Reader): { annotations: Chain[]; modifiers: string[] } {
  const header = node.child('modifiers');
  if (!header) return { annotations: [], modifiers: [] };
  const gaps = [...header.children.keys(), header.children.length].map((index) => header.tokensBefore(index));
  return {
    annotations: header.children.flatMap((annotation) => annotationsIn(annotation, reader)),
    modifiers: gaps.join(' ').match(/\w+/g) ?? [],
  };
}

function parameterOf(node: SyntaxNode, reader: Reader): Parameter {
  return { name: nameOf(node.child('simple_identifier'), reader), type: typeName(node.child(...TYPES)) };
}

function parametersOf(node: SyntaxNode, reader: Reader): Parameter[] {
  const parameters: Parameter[] = [];
  for (const child of node.child('function_value_parameters')?.children ?? []) {
    const last = parameters.at(-1);
    if (child.kind === 'parameter') parameters.push(parameterOf(child, reader));
    else if (last && child.kind !== 'annotation') last.fallback = reader.lower(child);
  }
  return parameters;
}

function bodyOf(node: SyntaxNode, reader: Reader): Partial<Routine> {
  const body = node.child('function_body');
  if (!body) return {};
  const isExpression = node.source[body.start] === '=';
  const steps = isExpression && /^=\s*Unit$/.test(body.text) ? [] : reader.steps(body.children);
  return { steps: isExpression ? steps : steps.map(dropped), returnsLast: isExpression };
}

/** `runTest { }` only makes room for a body. */
function isEmptyBuilder(step: Code): boolean {
  const [only, more] = step.kind === 'chain' && !step.head ? step.links : [];
  return !more && /^run(?:Test|Blocking|BlockingTest)$/.test(only?.name ?? '') && callbackOf(only)?.steps?.length === 0;
}

export function functionOf(node: SyntaxNode, reader: Reader): Routine {
  const name = node.child('simple_identifier');
  const types = node.childrenOf(...TYPES);
  const parametersStart = node.child('function_value_parameters')?.start ?? node.end;
  const header = headerOf(node, reader);
  const body = bodyOf(node, reader);
  const isTest = header.annotations.some(({ links }) => links.at(-1)?.name.endsWith('Test'));
  if (isTest && body.returnsLast) body.steps = body.steps?.map(dropped);
  if (header.annotations.length > 0 && body.steps?.every(isEmptyBuilder)) body.steps = [];
  const givesItself = /^=\s*(?:this\s*\.)?(?:apply|also)\s*\{[^]*\}$/.test(node.child('function_body')?.text ?? '');
  return routine(node, {
    annotations: header.annotations,
    modifiers: header.modifiers,
    steps: body.steps,
    returnsLast: body.returnsLast,
    name: name && nameOf(name, reader),
    nameStart: name?.start,
    parameters: parametersOf(node, reader),
    receiver: typeName(types.find((type) => type.start < parametersStart)),
    returnType: typeName(types.find((type) => type.start > parametersStart)) ?? (givesItself ? 'Self' : undefined),
  });
}

export function constructorOf(node: SyntaxNode, reader: Reader): Routine {
  const steps = reader.steps(
    node.children.filter(({ kind }) => kind !== 'modifiers' && kind !== 'function_value_parameters'),
  );
  return routine(node, { parameters: parametersOf(node, reader), steps, modifiers: ['constructor'] });
}

export function lambda(node: SyntaxNode, reader: Reader): Routine {
  const written = node.child('lambda_parameters');
  const parameters = written?.children.flatMap((child) =>
    (child.kind === 'variable_declaration' ? [child] : child.children).map((one) => parameterOf(one, reader)),
  );
  const steps = reader
    .steps(node.children.filter((child) => child !== written))
    .map((step, index, all) => (index < all.length - 1 ? dropped(step) : step));
  const implicit = /\bit\b(?!\s*\()/.test(node.text) ? [{ name: 'it' }] : [];
  return routine(node, { parameters: parameters ?? implicit, steps, returnsLast: true });
}

export function boundNames(node: SyntaxNode, reader: Reader): BoundName[] {
  const single = node.child('variable_declaration');
  if (single) return [{ name: parameterOf(single, reader).name }];
  const parts = node.child('multi_variable_declaration')?.children ?? [];
  return parts.map((part, index) => ({ name: parameterOf(part, reader).name, path: [`component${index + 1}`] }));
}

/** What `by lazy { x }` gives is `x`. Of other delegates nothing is known. */
function delegated(node: SyntaxNode, reader: Reader): Code {
  const parts = reader.steps(node.children);
  const [only] = parts;
  const lazy = only?.kind === 'chain' && only.links[0]?.name === 'lazy' ? callbackOf(only.links[0]) : undefined;
  if (lazy?.steps?.length === 1 && lazy.steps[0]) return lazy.steps[0];
  return only ? call(node, only, []) : other(node);
}

/** A property with a getter is a function that is called by naming it. */
export function property(node: SyntaxNode, reader: Reader): Code {
  const header = headerOf(node, reader);
  const names = boundNames(node, reader);
  const variable = node.child('variable_declaration');
  const type = typeName(variable?.child(...TYPES));
  const given = node.children.findLast(({ kind }) => !NO_VALUE.has(kind));
  const getter = node.child('getter');
  if (getter?.child('function_body') && !given) {
    const receiver = typeName(node.child(...TYPES));
    const parts = { name: names[0]?.name, nameStart: variable?.start, receiver, returnType: type };
    return routine({ start: node.start, end: getter.end }, { ...header, ...bodyOf(getter, reader), ...parts });
  }
  const value = given && (given.kind === 'property_delegate' ? delegated(given, reader) : reader.lower(given));
  return binding(node, names, value, type, header.annotations);
}

/** A companion's members are reached through the class, so they join it. */
function membersOf(node: SyntaxNode, reader: Reader): Code[] {
  const members = reader.steps(node.child('class_body', 'enum_class_body')?.children ?? []);
  return members.flatMap((one) => {
    if (one.kind !== 'type' || !one.modifiers.includes('companion')) return one;
    for (const step of one.steps) if (step.kind === 'routine') step.modifiers.push('static');
    return one.steps;
  });
}

export function typeOf(node: SyntaxNode, reader: Reader): TypeDefinition {
  const { annotations, modifiers } = headerOf(node, reader);
  const name = node.child('type_identifier');
  const keywords = node.tokensBefore(node.child('modifiers') ? 1 : 0).match(/\b(?:companion|object|interface|enum)\b/g);
  const fields = (node.child('primary_constructor')?.childrenOf('class_parameter') ?? []).map((field) => {
    const parameter = parameterOf(field, reader);
    return binding(field, [{ name: parameter.name }], undefined, parameter.type);
  });
  const supers = node.childrenOf('delegation_specifier').map((one) => one.child('constructor_invocation') ?? one);
  const superCalls = supers
    .filter((one) => one.kind === 'constructor_invocation' && one.children.length > 1)
    .map((one) => routine(one, { steps: [other(one, argumentsOf(one, 1, reader))], modifiers: ['constructor'] }));
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name: nameOf(name, reader),
    nameStart: name?.start ?? node.start,
    bases: supers.flatMap((one) => {
      const type = one.child('user_type');
      return type ? dotted(type, typeName(type) ?? '') : [];
    }),
    annotations,
    modifiers: [...modifiers, ...(keywords ?? [])],
    steps: [...fields, ...superCalls, ...membersOf(node, reader)],
  };
}

export function alias(node: SyntaxNode, reader: Reader): Code {
  const type = node.child('user_type');
  const name = nameOf(node.child('type_identifier'), reader);
  return binding(node, [{ name }], type && dotted(type, typeName(type) ?? ''));
}
