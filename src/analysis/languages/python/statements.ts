import { type Chain, type Code, type FileFacts, type Handler, type Span, WILDCARD } from '../../../model/code.js';
import * as build from '../../syntax/build.js';
import type { SyntaxNode, SyntaxTree } from '../../syntax/tree.js';
import { loopHeads, lowerAll, lowerExpression } from './expressions.js';
import { lowerParameters, partsOf, typeName } from './patterns.js';

const DECORATOR_MODIFIERS: Record<string, string> = {
  abstractmethod: 'abstract',
  override: 'override',
  staticmethod: 'static',
  property: 'property',
  cached_property: 'property',
};

function lowerImports(node: SyntaxNode): Code[] {
  const parts = partsOf(node);
  const from = node.kind === 'import_from_statement' ? parts.shift()?.text.replaceAll(/\s/g, '') : undefined;
  return parts.map((part) => {
    if (part.kind === 'wildcard_import') return build.imported(node, WILDCARD, from ?? '');
    const name = (part.child('dotted_name') ?? part).text;
    const alias = part.kind === 'aliased_import' ? part.child('identifier')?.text : undefined;
    if (from !== undefined) return build.imported(node, alias ?? name, from, [name]);
    const top = name.split('.')[0] ?? name;
    return alias ? build.imported(node, alias, name) : build.imported(node, top, top);
  });
}

function chainsOf(codes: Code[]): Chain[] {
  return codes.filter((code) => code.kind === 'chain');
}

function lowerFunction(at: Span, node: SyntaxNode, annotations: Chain[], inClass: boolean): Code {
  const name = node.child('identifier');
  const modifiers = annotations.flatMap(({ links }) => {
    const decorator = links.at(-1)?.name ?? '';
    return Object.hasOwn(DECORATOR_MODIFIERS, decorator) ? (DECORATOR_MODIFIERS[decorator] ?? []) : [];
  });
  if (node.source.startsWith('async', node.start)) modifiers.push('async');
  if (inClass && name?.text === '__init__') modifiers.push('constructor');
  const parameters = lowerParameters(node.child('parameters'), lowerExpression);
  const [first] = parameters;
  if (inClass && first && !first.fallback && !modifiers.includes('static')) first.self = true;
  return build.routine(at, {
    name: name?.text,
    nameStart: name?.start,
    parameters,
    steps: bodyOf(node, false),
    annotations,
    modifiers,
    returnType: typeName(node.child('type')),
  });
}

function lowerClass(at: Span, node: SyntaxNode, annotations: Chain[]): Code {
  const name = node.child('identifier');
  const bases = (node.child('argument_list')?.children ?? []).map((base) =>
    lowerExpression(base.kind === 'subscript' ? (base.children[0] ?? base) : base),
  );
  return {
    kind: 'type',
    start: at.start,
    end: at.end,
    name: name?.text ?? '',
    nameStart: name?.start ?? at.start,
    bases: chainsOf(bases),
    annotations,
    modifiers: [],
    steps: bodyOf(node, true),
  };
}

function lowerDefinition(node: SyntaxNode, inClass: boolean): Code {
  const definition = node.child('function_definition', 'class_definition') ?? node;
  const annotations = definition === node ? [] : chainsOf(node.childrenOf('decorator').flatMap(lowerAll));
  if (definition.kind === 'class_definition') return lowerClass(node, definition, annotations);
  return lowerFunction(node, definition, annotations, inClass);
}

/** The expressions of a clause that stand before its block. */
function headsOf(clause: SyntaxNode): SyntaxNode[] {
  return partsOf(clause).filter(({ kind }) => kind !== 'block' && kind !== 'else_clause' && kind !== 'elif_clause');
}

function lowerBranches(node: SyntaxNode, subjects: Code[], clauses: SyntaxNode[], inClass: boolean): Code {
  const conditions = clauses.flatMap(headsOf).filter((head) => head.kind !== 'case_pattern');
  const arms = clauses.map((clause) => bodyOf(clause, inClass));
  return build.block(node, 'branch', [...subjects, ...conditions.map(lowerExpression)], arms);
}

function lowerLoop(node: SyntaxNode, inClass: boolean): Code {
  const [first, ...rest] = headsOf(node);
  const arms = [bodyOf(node, inClass)];
  const loop =
    node.kind === 'for_statement' && first
      ? build.block(node, 'each', loopHeads(first, rest), arms)
      : build.block(node, 'loop', first ? [lowerExpression(first)] : [], arms);
  // A loop's `else` runs only when nothing broke out.
  const otherwise = node.childrenOf('else_clause').map((clause) => lowerBranches(clause, [], [clause], inClass));
  return build.sequence(node, [loop, ...otherwise]);
}

function caughtNames(node: SyntaxNode): string[] {
  if (node.kind === 'as_pattern') return node.children[0] ? caughtNames(node.children[0]) : [];
  if (node.kind === 'tuple' || node.kind === 'parenthesized_expression') return partsOf(node).flatMap(caughtNames);
  return [node.text.slice(node.text.lastIndexOf('.') + 1)];
}

function lowerTry(node: SyntaxNode, inClass: boolean): Code {
  const handlers = node.childrenOf('except_clause', 'except_group_clause').map((clause): Handler => ({
    start: clause.start,
    end: clause.end,
    types: headsOf(clause).flatMap(caughtNames),
    steps: bodyOf(clause, inClass),
  }));
  const after = node
    .childrenOf('else_clause', 'finally_clause')
    .flatMap((clause) =>
      clause.kind === 'else_clause' ? lowerBranches(clause, [], [clause], inClass) : bodyOf(clause, inClass),
    );
  return { kind: 'attempt', start: node.start, end: node.end, steps: bodyOf(node, inClass), handlers, after };
}

function lowerWith(node: SyntaxNode, inClass: boolean): Code {
  const heads = (node.child('with_clause')?.childrenOf('with_item') ?? [])
    .flatMap(lowerAll)
    .flatMap((head) => (head.kind === 'collection' && head.shape === 'tuple' ? head.items : head));
  const steps = bodyOf(node, inClass);
  const last = heads.at(-1);
  const links = last?.kind === 'chain' ? last.links : [];
  const given = /^(?:contextlib\.)?suppress$/.test(links.map(({ name }) => name).join('.')) && links.at(-1)?.args;
  if (!given || given.length === 0) return build.block(node, 'with', heads, [steps]);
  // `with suppress(E):` is a `try` whose handler does nothing.
  const span = { start: node.start, end: node.end };
  const handlers = [
    {
      ...span,
      types: given.map((type) => (type.kind === 'chain' ? type.links.at(-1)?.name : undefined) ?? '?'),
      steps: [],
    },
  ];
  return build.block(node, 'with', heads, [[{ kind: 'attempt', ...span, steps, handlers, after: [] }]]);
}

function isComparison(node: SyntaxNode): boolean {
  const { kind } = node;
  const combines = kind === 'not_operator' || kind === 'boolean_operator' || kind === 'parenthesized_expression';
  return combines ? partsOf(node).every(isComparison) : kind === 'comparison_operator';
}

function lowerExpressionStatement(node: SyntaxNode): Code[] {
  const parts = lowerAll(node);
  const only = parts[0];
  const first = partsOf(node)[0];
  // `0 < a < 9`, `a not in b` and `a == b, "message"` drop a comparison, as `a == b` does.
  if (only && first && isComparison(first)) {
    const isPlain = only.kind === 'operation' && /^(?:[=!]=|[<>]=?|in)$/.test(only.operator);
    return [isPlain ? only : build.operation(first, '==', [only, build.literal(first, true)]), ...parts.slice(1)];
  }
  if (!only || parts.length > 1) return [build.collection(node, 'tuple', parts)];
  const isDocstring = only.kind === 'literal' && typeof only.value === 'string';
  return isDocstring || node.child('ellipsis') ? [] : [only];
}

function lowerStatement(node: SyntaxNode, inClass: boolean): Code | Code[] {
  switch (node.kind) {
    case 'expression_statement':
      return lowerExpressionStatement(node);
    case 'assert_statement':
      return build.named(node, '@assert', lowerAll(node));
    case 'print_statement':
      return node.child('chevron') ? build.other(node, lowerAll(node)) : build.named(node, 'print', lowerAll(node));
    case 'decorated_definition':
    case 'function_definition':
    case 'class_definition':
      return lowerDefinition(node, inClass);
    case 'import_statement':
    case 'import_from_statement':
      return lowerImports(node);
    case 'return_statement':
      return build.exit(node, 'return', lowerAll(node)[0]);
    case 'raise_statement':
      return build.exit(node, 'throw', lowerAll(node)[0]);
    case 'break_statement':
    case 'continue_statement':
      return build.exit(node, 'jump');
    case 'if_statement':
      return lowerBranches(node, [], [node, ...node.childrenOf('elif_clause', 'else_clause')], inClass);
    case 'match_statement': {
      const cases = node.child('block')?.childrenOf('case_clause') ?? [];
      return lowerBranches(node, headsOf(node).map(lowerExpression), cases, inClass);
    }
    case 'for_statement':
    case 'while_statement':
      return lowerLoop(node, inClass);
    case 'try_statement':
      return lowerTry(node, inClass);
    case 'with_statement':
      return lowerWith(node, inClass);
    case 'global_statement':
    case 'nonlocal_statement':
      // Says that the outer variable changes, so that it is not taken for a constant.
      return lowerAll(node).map((name) => build.assignment(node, name, build.other(node)));
    case 'pass_statement':
    case 'future_import_statement':
    case 'line_continuation':
      return [];
    case 'ERROR':
    case 'block':
      return lowerSteps(node, inClass);
    default:
      return lowerExpression(node);
  }
}

function lowerSteps(node: SyntaxNode, inClass: boolean): Code[] {
  const steps: Code[] = [];
  for (const child of node.children) {
    const lowered = lowerStatement(child, inClass);
    if (Array.isArray(lowered)) for (const step of lowered) steps.push(step);
    else steps.push(lowered);
  }
  return steps;
}

function bodyOf(node: SyntaxNode, inClass: boolean): Code[] {
  const body = node.child('block');
  return body ? lowerSteps(body, inClass) : [];
}

/** A function's docstring says what a comment would, such as that the point is not to crash. */
function docstringsIn(node: SyntaxNode): Span[] {
  if (node.kind !== 'function_definition') {
    return node.kind === 'expression_statement' ? [] : node.children.flatMap(docstringsIn);
  }
  const first = node.child('block')?.children[0];
  return first?.kind === 'expression_statement' && first.child('string')
    ? [{ start: first.start, end: first.end }]
    : [];
}

export function lowerModule({ root, comments, errors }: SyntaxTree): FileFacts {
  return {
    steps: lowerSteps(root, false),
    comments: [...comments, ...docstringsIn(root)].toSorted((a, b) => a.start - b.start),
    syntaxErrors: errors,
  };
}
