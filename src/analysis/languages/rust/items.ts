/** Statements and declarations. */
import type { Chain, Code, Parameter, Routine, TypeDefinition } from '../../../model/code.js';
import { binding, block, dotted, imported, other, routine } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { attributesOf, isForTestsOnly, lowerAttribute } from './attributes.js';
import { type Context, within } from './context.js';
import { discarded, lowerArm } from './control.js';
import { lowerFileModule, lowerUse } from './imports.js';
import { lowerItemMacro, lowerMacroRules } from './macros.js';
import { boundNames, fieldName, isType, typeName } from './types.js';

export function lowerSteps(nodes: readonly SyntaxNode[], context: Context): Code[] {
  const steps: Code[] = [];
  let annotations: Chain[] = [];
  for (const node of nodes) {
    if (node.kind === 'attribute_item') annotations.push(lowerAttribute(node, node.source));
    else {
      const lowered = lowerStep(node, annotations, context);
      if (annotations.length === 0) {
        for (const step of lowered) steps.push(step);
        annotations = [];
        continue;
      }
      if (isForTestsOnly(annotations)) markTestOnly(lowered);
      const isOptional = context.inFunction && attributesOf(annotations).some(({ path }) => path === 'cfg');
      steps.push(...(isOptional ? [block(node, 'branch', [], [lowered])] : lowered));
      annotations = [];
    }
  }
  const end = nodes.at(-1);
  if (end && context.inFunction) for (const step of steps) discardIfUnread(step, end);
  return steps;
}

/** A variable that the rest of its block never names is as good as `_`. */
function discardIfUnread(step: Code, last: SyntaxNode): void {
  if (step.kind !== 'binding' || !step.value || step.names.length !== 1) return;
  const dropped = discarded(step.value);
  if (dropped === step.value) return;
  const later: string[] = last.source.slice(step.end, last.end).match(/[\p{L}\d_$]+/gu) ?? [];
  if (step.names.every(({ name }) => /^\w+$/.test(name) && !later.includes(name))) step.value = dropped;
}

function markTestOnly(steps: readonly Code[]): void {
  for (const step of steps) if (step.kind === 'routine' || step.kind === 'type') step.modifiers.push('test-only');
}

/** The steps of a file or a module, which `#![cfg(test)]` makes test code. */
export function lowerModuleBody(body: SyntaxNode, context: Context): Code[] {
  const steps = lowerSteps(body.children, context);
  const inner = body.childrenOf('inner_attribute_item').map((node) => lowerAttribute(node, node.source));
  if (isForTestsOnly(inner)) markTestOnly(steps);
  return steps;
}

function lowerStep(node: SyntaxNode, annotations: Chain[], context: Context): Code[] {
  switch (node.kind) {
    case 'empty_statement':
    case 'inner_attribute_item':
    case 'label':
      return [];
    case 'expression_statement': {
      const { children } = node;
      const steps =
        children.length === 1
          ? lowerStep(children[0]!, annotations, context)
          : children.flatMap((child) => lowerStep(child, annotations, context));
      return node.source[node.end - 1] === ';' ? steps.map(discarded) : steps;
    }
    case 'ERROR':
    case 'declaration_list':
    case 'foreign_mod_item':
      return lowerSteps(node.children, context);
    case 'macro_invocation':
      return context.inFunction ? [context.expression(node, context)] : lowerItemMacro(node, annotations, context);
    case 'macro_definition':
      return [lowerMacroRules(node, context)];
    case 'use_declaration':
      return lowerUse(node.children.at(-1), [], context);
    case 'extern_crate_declaration': {
      const [name = '', alias = name] = node.childrenOf('identifier').map(({ text }) => text);
      return [imported(node, alias, name)];
    }
    case 'let_declaration':
      return lowerLet(node, context);
    case 'const_item':
    case 'static_item':
      return [lowerConstant(node, context)];
    case 'function_item':
    case 'function_signature_item':
      return [lowerFunction(node, annotations, context)];
    case 'mod_item':
      return [lowerModule(node, annotations, context)];
    case 'struct_item':
    case 'enum_item':
    case 'union_item':
    case 'trait_item':
    case 'impl_item':
      return [lowerType(node, annotations, context)];
    case 'type_item': {
      const name = node.child('type_identifier')?.text ?? '';
      return [binding(node, [{ name }], undefined, typeName(node.children.at(-1)))];
    }
    default:
      return [context.expression(node, context)];
  }
}

/** The child that follows a token, such as the value after `=`. */
function childAfter(node: SyntaxNode, token: RegExp): SyntaxNode | undefined {
  return node.children.find((_, index) => token.test(node.tokensBefore(index)));
}

const BEFORE_VALUE = /(?:^|[\s_])=(?:\s|$)/;
const BEFORE_TYPE = /:$/;

function initialValue(node: SyntaxNode, context: Context): Code | undefined {
  const written = childAfter(node, BEFORE_VALUE);
  const value = written && context.expression(written, context);
  // A mutable variable can change through a reference, with no assignment in sight.
  const isPlain = value && (value.kind === 'literal' || value.kind === 'collection' || !/[({]/.test(written.text));
  return isPlain && node.child('mutable_specifier') ? other(value, [value]) : value;
}

function lowerLet(node: SyntaxNode, context: Context): Code[] {
  const pattern = childAfter(node, /^(?:let)?$/);
  const isDiscard = /^let\s+_\b/.test(node.tokensBefore(0));
  const target = pattern?.kind === 'mutable_specifier' ? node.children[1] : pattern;
  const names = target && !isDiscard ? boundNames(target) : [];
  const value = initialValue(node, context);
  const type = typeName(childAfter(node, BEFORE_TYPE));
  const bound = binding(node, names, value && isDiscard ? discarded(value) : value, type);
  const otherwise = node.children.at(-1)?.kind === 'block' ? childAfter(node, /^else$/) : undefined;
  return otherwise ? [bound, block(otherwise, 'branch', [], [lowerArm(otherwise, context)])] : [bound];
}

function lowerConstant(node: SyntaxNode, context: Context): Code {
  const name = node.child('identifier')?.text ?? '_';
  const value = initialValue(node, within(context, true));
  return binding(node, name === '_' ? [] : [{ name }], value, typeName(childAfter(node, BEFORE_TYPE)));
}

export function lowerParameters(list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    if (node.kind === 'attribute_item' || node.child('self')) return [];
    const isTyped = node.kind === 'parameter';
    const names = (isTyped ? node.children.slice(0, -1) : [node]).flatMap((pattern) => boundNames(pattern));
    const type = isTyped && names.length === 1 ? typeName(node.children.at(-1)) : undefined;
    return names.length > 0 ? names.map(({ name }) => ({ name, type })) : [{ name: '_' }];
  });
}

export function endsInValue(body: SyntaxNode | undefined): boolean {
  const last = body?.children.at(-1);
  return last !== undefined && last.source[last.end - 1] !== ';';
}

/** `#[tokio::main]` and its like turn an async function into one that blocks. `bounded`: it constrains a type. */
function modifiersOf(node: SyntaxNode, annotations: Chain[]): string[] {
  const blocks = attributesOf(annotations).some(({ path }) => /(?:^|::)(?:main|\w*test)$|maybe_async/.test(path));
  const isAsync = node.child('function_modifiers')?.text.includes('async');
  const isBounded = node
    .childrenOf('type_parameters', 'where_clause', 'parameters')
    .some(({ kind, text }) => (kind === 'parameters' ? /\b(?:impl|dyn) / : /:/).test(text));
  return [...(isAsync ? [blocks ? 'may-await' : 'async'] : []), ...(isBounded ? ['bounded'] : [])];
}

function lowerFunction(node: SyntaxNode, annotations: Chain[], context: Context): Routine {
  const name = node.child('identifier', 'metavariable');
  const body = node.child('block');
  return routine(node, {
    name: name?.text,
    nameStart: name?.start,
    parameters: lowerParameters(node.child('parameters')),
    steps: body && lowerSteps(body.children, within(context, true)),
    annotations,
    modifiers: modifiersOf(node, annotations),
    returnType: typeName(childAfter(node, /^->$/)),
    returnsLast: endsInValue(body),
  });
}

function definition(node: SyntaxNode, name: string, parts: Partial<TypeDefinition>): TypeDefinition {
  const { start, end } = node;
  const nameStart = node.child('identifier', 'type_identifier')?.start ?? start;
  return { kind: 'type', start, end, name, nameStart, bases: [], annotations: [], modifiers: [], steps: [], ...parts };
}

function lowerModule(node: SyntaxNode, annotations: Chain[], context: Context): Code {
  const name = node.child('identifier')?.text ?? '';
  const body = node.child('declaration_list');
  if (!body) return lowerFileModule(node, name, annotations, context);
  const steps = lowerModuleBody(body, within(context, false, [...context.modules, name]));
  return definition(node, name, { annotations, modifiers: ['module'], steps });
}

function lowerType(node: SyntaxNode, annotations: Chain[], context: Context): Code {
  const isImpl = node.kind === 'impl_item';
  const types = node.children.filter(isType);
  const name = typeName(isImpl ? types.pop() : types[0])?.replace(/^.*\./, '') ?? '';
  const bases = isImpl ? types : (node.child('trait_bounds')?.children.filter(isType) ?? []);
  const fields = (node.child('field_declaration_list')?.childrenOf('field_declaration') ?? []).map((field) => {
    const names = [{ name: fieldName(field.child('field_identifier')?.text ?? '') }];
    return binding(field, names, undefined, typeName(field.children.at(-1)));
  });
  const members = lowerSteps(node.child('declaration_list')?.children ?? [], within(context, false));
  return definition(node, name, {
    annotations,
    bases: bases.map((base) => dotted(base, typeName(base) ?? '')),
    modifiers: isImpl ? ['extension'] : [],
    steps: [...fields, ...members],
  });
}
