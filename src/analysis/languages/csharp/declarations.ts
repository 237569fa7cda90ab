/** Types, their members, functions and variables. */
import { type Chain, type Code, type Parameter, type Routine, WILDCARD } from '../../../model/code.js';
import { binding, dotted, imported, named, other, routine } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { type Lower, lowerArguments, lowerOperand } from './calls.js';
import { identifierOf, typeName } from './types.js';

export type LowerSteps = (node: SyntaxNode | undefined) => Code[];

/** A constructor that went by its type's name would hide the type. */
const CONSTRUCTOR = '.ctor';
/** How an asynchronous method says nothing. */
const ONLY_COMPLETES = /^(?:=>|\{)\s*(?:(?:await|return)\s+)?(?:Value)?Task\.CompletedTask\s*(?:;\s*\})?$/;
const LEADING = new Set(['attribute_list', 'modifier', 'explicit_interface_specifier', 'type_parameter_list']);

function significant(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter(({ kind }) => !LEADING.has(kind));
}

function modifiersOf(node: SyntaxNode): string[] {
  return node.childrenOf('modifier').map(({ text }) => text);
}

/** Each is one link that starts with `@`, so that `[Test]` is not taken for a call of a method `Test`. */
function attributesOf(node: SyntaxNode, lower: Lower): Chain[] {
  return node
    .childrenOf('attribute_list')
    .flatMap((list) => list.childrenOf('attribute'))
    .map((attribute) => {
      const args = lowerArguments(attribute.child('attribute_argument_list'), lower);
      return named(attribute, `@${typeName(attribute.children[0])}`, args);
    });
}

function parametersOf(node: SyntaxNode, lower: Lower): Parameter[] {
  const list = node.child('parameter_list', 'implicit_parameter');
  if (list?.kind === 'implicit_parameter') return [{ name: list.text }];
  return (list?.children ?? []).flatMap((parameter): Parameter[] => {
    // The type and name of a `params` parameter are children of the list.
    if (parameter.kind !== 'parameter') return parameter.kind === 'identifier' ? [{ name: parameter.text }] : [];
    const [type, name, fallback] = significant(parameter);
    if (!name) return type ? [{ name: identifierOf(type) }] : [];
    const self = modifiersOf(parameter).includes('this') || undefined;
    return [{ name: identifierOf(name), type: typeName(type), fallback: fallback && lower(fallback), self }];
  });
}

export function lowerLambda(node: SyntaxNode, lower: Lower, steps: LowerSteps): Routine {
  const body = node.children.at(-1);
  const isThis = body?.kind === 'parameter_list' || body?.kind === 'implicit_parameter';
  return routine(node, {
    parameters: parametersOf(node, lower),
    steps: isThis ? [other(node)] : steps(body),
    modifiers: modifiersOf(node),
    returnsLast: body?.kind !== 'block',
  });
}

export function lowerMethod(node: SyntaxNode, lower: Lower, steps: LowerSteps): Routine {
  const parts = significant(node);
  const list = parts.findIndex(({ kind }) => kind === 'parameter_list');
  const name = parts[list - 1];
  const type = parts[list - 2];
  const modifiers = modifiersOf(node);
  const parameters = parametersOf(node, lower);
  const arrow = node.child('arrow_expression_clause');
  const block = node.child('block');
  const body = arrow
    ? [arrow.children[0] ? lower(arrow.children[0], type) : lowerOperand(undefined, arrow, lower)]
    : block && steps(block);
  const chained = node.child('constructor_initializer');
  if (chained) body?.unshift(named(chained, '@base', lowerArguments(chained.children[0], lower)));
  const annotations = attributesOf(node, lower);
  const isConstructor = node.kind === 'constructor_declaration';
  const returnType = typeName(type) ?? (type && type.text !== 'void' ? 'object' : undefined);
  const givesNothing = !returnType || (modifiers.includes('async') && !type?.text.includes('<'));
  return routine(node, {
    name: isConstructor ? CONSTRUCTOR : name && identifierOf(name),
    nameStart: name?.start,
    parameters,
    steps:
      annotations.length > 0 && ONLY_COMPLETES.test((arrow ?? block)?.text.replaceAll(/\/\/.*/g, '') ?? '') ? [] : body,
    annotations,
    modifiers: isConstructor ? [...modifiers, 'constructor'] : modifiers,
    receiver: parameters[0]?.self ? (parameters[0].type ?? 'object') : undefined,
    returnType,
    returnsLast: arrow !== undefined && !givesNothing,
  });
}

/** The grammar reads `extension(Foo foo) { … }` as a constructor whose members are local functions. */
export function lowerConstructor(node: SyntaxNode, lower: Lower, steps: LowerSteps): Code[] {
  const made = lowerMethod(node, lower, steps);
  if (node.child('identifier')?.text !== 'extension') return [made];
  const receiver = made.parameters[0]?.type ?? 'object';
  return (made.steps ?? []).map((step) => (step.kind === 'routine' ? { ...step, receiver } : step));
}

/** A property whose accessors have code is a routine; any other is a field. */
export function lowerProperty(node: SyntaxNode, lower: Lower, steps: LowerSteps): Code[] {
  const [type, name, accessors, initial] = significant(node);
  if (!name) return [];
  const bodies = accessors?.children.flatMap((accessor) => accessor.child('block', 'arrow_expression_clause') ?? []);
  if (accessors?.kind === 'accessor_list' && bodies?.length) {
    const parts = { name: identifierOf(name), nameStart: name.start, returnType: typeName(type) };
    return [routine(node, { ...parts, steps: bodies.map((body) => other(body, steps(body))) })];
  }
  const value = accessors?.kind === 'arrow_expression_clause' ? accessors.children[0] : initial;
  const names = [{ name: identifierOf(name) }];
  return [binding(node, names, value && lower(value, type), typeName(type), attributesOf(node, lower))];
}

export function lowerVariables(node: SyntaxNode, lower: Lower): Code[] {
  const [type] = node.children;
  const declarators = node.childrenOf('variable_declarator');
  return declarators.map((declarator) => {
    const [target, value] = declarator.children;
    const names =
      target?.kind === 'identifier'
        ? [{ name: identifierOf(target) }]
        : (target?.children ?? []).map((part, index) => ({ name: part.text, path: [`Item${index + 1}`] }));
    return binding(declarators.length > 1 ? declarator : node, names, value && lower(value, type), typeName(type));
  });
}

export function lowerType(node: SyntaxNode, lower: Lower, steps: LowerSteps): Code[] {
  const name = node.child('identifier');
  if (!name) return steps(node.child('declaration_list'));
  const modifiers = modifiersOf(node);
  const captured = parametersOf(node, lower).map((given) =>
    binding(name, [{ name: given.name }], undefined, given.type),
  );
  const bases = (node.child('base_list')?.children ?? []).flatMap((base) => {
    const written = typeName(base);
    return written ? [dotted(base, written)] : [];
  });
  return [
    {
      kind: 'type',
      start: node.start,
      end: node.end,
      name: identifierOf(name),
      nameStart: name.start,
      bases,
      annotations: attributesOf(node, lower),
      modifiers: modifiers.includes('partial') ? [...modifiers, 'extension'] : modifiers,
      steps: [...captured, ...steps(node.child('declaration_list'))],
    },
  ];
}

/** A namespace's `using` binds no name: `naming.neighbours` finds its types. */
export function lowerUsing(node: SyntaxNode): Code[] {
  const path = typeName(node.children.at(-1));
  const alias = node.children.length > 1 ? node.children[0]?.text : undefined;
  if (!path) return [];
  if (!alias && !/\bstatic\b/.test(node.tokensBefore(0))) return [imported(node, '', path)];
  const names = path.split('.');
  return [imported(node, alias ?? WILDCARD, names.slice(0, -1).join('.'), names.slice(-1))];
}
