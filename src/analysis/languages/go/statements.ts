import type { Binding, Code, Parameter, Routine } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import { assignment, binding, block, dotted, exit, link, member, other, routine } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { expressionLowering } from './expressions.js';
import { typeName } from './types.js';

/** The link that ends a statement which only waits for a channel: `<-time.After(d)`. */
const RECEIVE = '@receive';

const lowerExpression = expressionLowering(lowerStatement, lowerRoutine);

export function lowerStatement(node: SyntaxNode): Code[] {
  const { 0: first, 1: second } = node.children;
  switch (node.kind) {
    case 'expression_statement':
      return node.children.map(lowerDropped);
    case 'statement_list':
    case 'var_declaration':
    case 'var_spec_list':
    case 'const_declaration':
    case 'type_declaration':
    case 'labeled_statement':
      return stepsOf(node);
    case 'block':
      return [block(node, 'plain', [], [stepsOf(node)])];
    case 'function_declaration':
    case 'method_declaration':
    case 'method_elem':
      return [lowerRoutine(node)];
    case 'type_spec':
    case 'type_alias':
      return first ? [lowerType(node, first)] : [];
    case 'var_spec':
    case 'const_spec': {
      const type = node.children.find((child) => child.kind !== 'identifier' && child.kind !== 'expression_list');
      return bind(node, node.childrenOf('identifier'), node.child('expression_list')?.children ?? [], typeName(type));
    }
    case 'short_var_declaration':
      return bind(node, first?.children ?? [], second?.children ?? []);
    case 'receive_statement':
      return second ? bind(node, first?.children ?? [], [second]) : stepsOf(node);
    case 'assignment_statement':
      return first && second ? lowerAssignment(node, first, second) : stepsOf(node);
    case 'inc_statement':
    case 'dec_statement':
      return first ? [assignment(node, lowerExpression(first), other(node))] : [];
    case 'return_statement':
      return [exit(node, 'return', first && lowerExpression(first))];
    case 'break_statement':
    case 'continue_statement':
    case 'goto_statement':
      return [exit(node, 'jump')];
    case 'defer_statement':
      return [block(node, 'deferred', [], [stepsOf(node)])];
    case 'go_statement':
      return [block(node, 'background', [], [stepsOf(node)])];
    case 'if_statement':
      return [lowerIf(node)];
    case 'for_statement':
      return [lowerFor(node)];
    case 'expression_switch_statement':
    case 'type_switch_statement':
      return [lowerCases(node)];
    case 'select_statement':
      return soleReceive(node) ?? [lowerCases(node)];
    case 'empty_statement':
    case 'fallthrough_statement':
    case 'label_name':
      return [];
    default:
      return [lowerExpression(node)];
  }
}

/** A `goto` may land on a label, so the steps before one are a block that an exit leaves without ending the rest. */
function stepsOf(node: SyntaxNode | undefined): Code[] {
  let steps: Code[] = [];
  for (const child of node?.children ?? []) {
    const first = steps[0];
    const last = steps.at(-1);
    if (child.kind === 'labeled_statement' && first && last?.kind === 'exit') {
      steps = [block({ start: first.start, end: last.end }, 'branch', [other(last)], [steps])];
    }
    for (const step of lowerStatement(child)) steps.push(step);
  }
  return steps;
}

function lowerDropped(node: SyntaxNode): Code {
  const code = lowerExpression(node);
  const channel = code.kind === 'operation' && code.operator === '<-' ? code.operands[0] : undefined;
  if (channel?.kind !== 'chain') return code;
  return member(node, channel, link({ start: node.end, end: node.end }, RECEIVE, []));
}

function bind(at: SyntaxNode, names: SyntaxNode[], values: SyntaxNode[], type?: string): Binding[] {
  if (values.length > 1)
    return values.flatMap((value, index) => bind(at, names.slice(index, index + 1), [value], type));
  const value = values[0] && lowerExpression(values[0]);
  const bound = names.map(({ text }, index) =>
    value && names.length > 1 ? { name: text, path: [String(index)] } : { name: text },
  );
  return [
    binding(
      at,
      bound.filter(({ name }) => name !== '_'),
      value,
      type,
    ),
  ];
}

function lowerAssignment(node: SyntaxNode, left: SyntaxNode, right: SyntaxNode): Code[] {
  if (left.children.every((target) => target.text === '_')) return [binding(node, [], lowerExpression(right))];
  if (!node.tokensBefore(1).startsWith('=')) {
    return [assignment(node, lowerExpression(left), other(node, [lowerExpression(right)]))];
  }
  if (left.children.length !== right.children.length)
    return [assignment(node, lowerExpression(left), lowerExpression(right))];
  return left.children.map((target, index) =>
    assignment(node, lowerExpression(target), lowerExpression(right.children[index] ?? right)),
  );
}

function lowerIf(node: SyntaxNode): Code {
  const split = node.children.findIndex((child) => child.kind === 'block');
  if (split < 0) return other(node, stepsOf(node));
  const arms = node.children.slice(split).map((arm) => (arm.kind === 'block' ? stepsOf(arm) : lowerStatement(arm)));
  return block(node, 'branch', node.children.slice(0, split).flatMap(lowerStatement), arms);
}

function lowerFor(node: SyntaxNode): Code {
  const arms = [stepsOf(node.child('block'))];
  const clause = node.children.find((child) => child.kind !== 'block');
  if (clause?.kind === 'range_clause') {
    const visited = other(clause, clause.children.slice(-1).map(lowerExpression));
    const names = (clause.child('expression_list')?.children ?? []).map(({ text }) => ({ name: text }));
    return block(
      node,
      'each',
      [
        binding(
          clause,
          names.filter(({ name }) => name !== '_'),
          visited,
        ),
      ],
      arms,
    );
  }
  const heads = clause?.kind === 'for_clause' ? stepsOf(clause) : clause ? [lowerExpression(clause)] : [];
  return block(node, onlyCounts(heads) ? 'each' : 'loop', heads, arms);
}

/** Whether the heads are those of `for i := 0; i < n; i++`, which waits for no condition. */
function onlyCounts([start, condition, update]: Code[]): boolean {
  if (start?.kind !== 'binding' || condition?.kind !== 'operation' || update?.kind !== 'assignment') return false;
  const counter = start.names[0]?.name;
  return (
    /^[<>]/.test(condition.operator) &&
    bareName(condition.operands[0]) === counter &&
    bareName(update.target) === counter
  );
}

/** A `select` with one case is that case. */
function soleReceive({ children: [only, second] }: SyntaxNode): Code[] | undefined {
  const [receive, ...body] = only?.children ?? [];
  const [channel, value] = receive?.kind === 'receive_statement' ? receive.children : [];
  return channel && !value && !second ? [lowerDropped(channel), ...body.flatMap(lowerStatement)] : undefined;
}

function lowerCases(node: SyntaxNode): Code {
  const heads: Code[] = [];
  const arms: Code[][] = [];
  for (const child of node.children) {
    if (!child.kind.endsWith('_case')) {
      heads.push(...lowerStatement(child));
      continue;
    }
    const guard =
      child.kind === 'expression_case' || child.kind === 'communication_case' ? child.children[0] : undefined;
    if (guard) heads.push(...lowerStatement(guard));
    arms.push(
      child.children
        .filter((part) => part !== guard && !/_type$|^type_identifier$|^nil$/.test(part.kind))
        .flatMap(lowerStatement),
    );
  }
  return block(node, 'branch', heads, arms);
}

function parametersOf(list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((declaration) => {
    const type = declaration.kind === 'parameter_declaration' ? typeName(declaration.children.at(-1)) : undefined;
    const names = declaration.childrenOf('identifier').map(({ text }) => text);
    return (names.length ? names : ['_']).map((name) => ({ name, type }));
  });
}

export function lowerRoutine(node: SyntaxNode): Routine {
  const name = node.child('identifier', 'field_identifier');
  const body = node.child('block');
  const signature = node.children.filter(
    (child) => child !== name && child !== body && child.kind !== 'type_parameter_list',
  );
  const [self] = node.kind === 'method_declaration' ? parametersOf(signature.shift()) : [];
  const [given, result] = signature;
  const results = result?.kind === 'parameter_list' ? parametersOf(result) : [{ name: '_', type: typeName(result) }];
  const namedResults = results.flatMap((one) =>
    result && one.name !== '_' ? [binding(result, [{ name: one.name }], undefined, one.type)] : [],
  );
  return routine(node, {
    name: name?.text,
    nameStart: name?.start,
    parameters: [...(self ? [{ name: self.name, type: self.type, self: true }] : []), ...parametersOf(given)],
    steps: body && [...namedResults, ...stepsOf(body)],
    modifiers: [...(result ? ['returns'] : []), ...(node.child('type_parameter_list') ? ['generic'] : [])],
    receiver: self?.type,
    returnType: results.length === 1 ? results[0]?.type : undefined,
  });
}

function lowerType(node: SyntaxNode, name: SyntaxNode): Code {
  const shape = node.children.at(-1) ?? name;
  const members =
    shape.kind === 'interface_type' ? shape.children : (shape.child('field_declaration_list')?.children ?? []);
  const bases = shape === name ? [] : [shape];
  const steps: Code[] = [];
  for (const part of members) {
    if (part.kind === 'method_elem') {
      steps.push(lowerRoutine(part));
      continue;
    }
    const fields = part.childrenOf('field_identifier');
    const type = part.children[fields.length];
    const typeText = typeName(type);
    if (type && !fields.length) bases.push(type);
    // An embedded type is also a field, named after the type.
    const names = fields.length ? fields.map(({ text }) => text) : (typeText?.split('.').slice(-1) ?? []);
    steps.push(
      binding(
        part,
        names.map((field) => ({ name: field })),
        undefined,
        typeText,
      ),
    );
  }
  return {
    kind: 'type',
    start: node.start,
    end: node.end,
    name: name.text,
    nameStart: name.start,
    bases: bases.flatMap((base) => {
      const text = typeName(base);
      return text ? [dotted(base, text)] : [];
    }),
    annotations: [],
    modifiers: [],
    steps,
  };
}
