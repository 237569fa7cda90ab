/** The places where Python declares names: targets, parameters and their types. */
import type { BoundName, Code, Parameter, Span } from '../../../model/code.js';
import { assignment, binding, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';

type Lower = (node: SyntaxNode) => Code;

const UNPACKING = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);
const WRAPPERS = new Set(['as_pattern_target', 'parenthesized_expression']);
const SPLATS = ['list_splat_pattern', 'dictionary_splat_pattern', 'list_splat'];

function isPart({ kind }: SyntaxNode): boolean {
  return kind !== 'line_continuation';
}

/** A node's children without the backslashes that join lines. */
export function partsOf(node: SyntaxNode): SyntaxNode[] {
  const { children } = node;
  for (let index = 0; index < children.length; index += 1)
    if (!isPart(children[index]!)) return children.filter(isPart);
  return children;
}

function boundNames(target: SyntaxNode, path: string[]): BoundName[] {
  if (target.kind === 'identifier') return [path.length > 0 ? { name: target.text, path } : { name: target.text }];
  if (UNPACKING.has(target.kind)) return partsOf(target).flatMap((part, at) => boundNames(part, [...path, `${at}`]));
  if (SPLATS.includes(target.kind)) return partsOf(target).flatMap((part) => boundNames(part, [...path, '*']));
  return [];
}

/** A binding when the target holds names, and an assignment when it is a member or a subscript. */
export function store(at: Span, target: SyntaxNode, value: Code | undefined, lower: Lower, type?: string): Code {
  const inner = WRAPPERS.has(target.kind) ? target.children[0] : undefined;
  if (inner) return store(at, inner, value, lower, type);
  const names = boundNames(target, []);
  if (names.length > 0) return binding(at, names, value, type);
  return assignment(at, lower(target), value ?? other(at));
}

/** The dotted name in an annotation, seen through quotes, `Optional`, `| None` and what a fixture yields. */
export function typeName(node: SyntaxNode | undefined): string | undefined {
  const written = node?.text
    .replaceAll(/["'\s]/g, '')
    .replace(/^(?:(?:\w+\.)*(?:Optional|Annotated|Final|(?:Async)?(?:Iterator|Generator))\[|None\|)+/, '');
  const name = written && /^[\w.]+/.exec(written)?.[0];
  return name && !/^(?:(?:\w+\.)?(?:Any|Callable|Union|Self|Type)|None|object|type)$/.test(name) ? name : undefined;
}

export function lowerParameters(list: SyntaxNode | undefined, lower: Lower): Parameter[] {
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    if (node.kind === 'identifier') return [{ name: node.text, type: undefined, fallback: undefined }];
    const splat = SPLATS.includes(node.kind) ? node : node.child(...SPLATS);
    const name = (splat ?? node).child('identifier')?.text;
    if (!name) return [];
    // `*args` needs no argument, like a parameter with a default.
    if (splat) return [{ name, type: undefined, fallback: other(splat) }];
    const fallback = node.kind.endsWith('default_parameter') ? node.children.at(-1) : undefined;
    return [{ name, type: typeName(node.child('type')), fallback: fallback && lower(fallback) }];
  });
}
