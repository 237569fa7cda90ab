/** The tables that a test runs on: in its declaration, in a loop around it, or in a loop around its checks. */
import { ITERATES, ROW_ANNOTATION, TABLE_ANNOTATION } from '../../languages/contract/matchers/words.js';
import type { Scope } from '../../languages/contract/names.js';
import { type Chain, type Code, type Span, spanOf } from '../../../model/code.js';
import { constant, type Expression, linksOf, listOf } from '../../../model/expression.js';
import { routineOf, type Scoped } from '../names/scope.js';
import { codeAround } from './around.js';
import type { Expressions } from './expressions.js';

const LISTS_ITEMS = /^(?:entries|items|values|keys|enumerate|iter|into_iter|stream|of|each\w*)$/;

/** A table that is written as text has a row on each line, or in each string. */
function cellsIn(text: string, at: Span | undefined): Expression {
  return {
    ...listOf(
      text
        .replace(/^\((.*)\)$/s, '$1')
        .split(/[|,]/)
        .map((cell) =>
          constant(/^\s*-?\d+(?:\.\d+)?\s*$/.test(cell) ? Number(cell) : cell.trim().replace(/^(['"])(.*)\1$/, '$2')),
        ),
    ),
    at,
  };
}

function itemsOf(table: Expression | undefined): readonly Expression[] {
  if (!table) return [];
  const { kind, name, owner, parts } = table;
  if (kind === 'list' || kind === 'record') return parts;
  if (kind === 'entry' || (kind === 'operation' && /^(?:binding|item|other)$/.test(name))) return itemsOf(parts[0]);
  if (name === 'template') {
    const rows: Expression[][] = [];
    for (const part of parts) {
      if (typeof part.value === 'string' && /^[^]*\n\s*$|^[\s|]+$/.test(part.value)) {
        if (part.value.includes('\n')) rows.push([]);
      } else rows.at(-1)?.push(part);
    }
    return rows.filter((row) => row.length > 0).map((row) => ({ ...listOf(row), at: row[0]!.at }));
  }
  if (name === 'of' && parts.length > 1) return parts;
  return LISTS_ITEMS.test(name) ? ([itemsOf(owner), itemsOf(parts[0])].find((items) => items.length > 0) ?? []) : [];
}

function ofLoop({ code, scope }: Scoped, values: Expressions): readonly Expression[] {
  if (code.kind === 'block' && code.role === 'each')
    return code.heads.flatMap((head) => itemsOf(values.of(head, scope)));
  const at = code.kind === 'chain' ? code.links.findIndex(({ name }) => ITERATES.test(name)) : -1;
  if (code.kind !== 'chain' || at < 0) return [];
  const { args = [] } = code.links[at]!;
  const owner = at > 0 || code.head ? values.of({ ...code, links: code.links.slice(0, at) }, scope) : undefined;
  const given = args.filter(({ kind }) => kind !== 'routine').map((one) => values.of(one, scope));
  return [itemsOf(owner), given.length > 1 ? given : itemsOf(given[0])].find((items) => items.length > 0) ?? [];
}

/** The routine or field that an annotation names as the source of its rows. */
function provided(name: string, scope: Scope, values: Expressions): readonly Expression[] {
  const [declared] = scope.declarations(name);
  const last = declared?.kind === 'routine' ? declared.steps?.at(-1) : declared;
  const value: Code | undefined = last?.kind === 'exit' || last?.kind === 'binding' ? last.value : last;
  return itemsOf(value && values.of(value, declared?.kind === 'routine' ? scope.enter(declared) : scope));
}

function ofAnnotation(annotation: Chain, test: Scope, values: Expressions): readonly Expression[] {
  const scope = test.parent ?? test;
  const { name = '', parts = [] } = linksOf(values.of(annotation, scope)).findLast(({ isCalled }) => isCalled) ?? {};
  const text =
    parts.length === 1 && typeof parts[0]!.value === 'string' && parts[0]!.value.startsWith('(')
      ? parts[0]!.value
      : undefined;
  if (ROW_ANNOTATION.test(name))
    return [text ? cellsIn(text, spanOf(annotation)) : { ...listOf(parts), at: spanOf(annotation) }];
  if (!TABLE_ANNOTATION.test(name)) return [];
  const table = parts
    .filter((part) => !/^(?:ids|indirect|groups)$/.test(part.name))
    .map(itemsOf)
    .findLast((items) => items.length > 0);
  if (table) return name.includes('Csv') ? table.map((row) => cellsIn(String(row.value), row.at)) : table;
  const source = parts[0]?.parts[0]?.name ?? parts[0]?.value;
  return name.endsWith('Test') || !source ? [] : provided(String(source), scope, values);
}

export function rowsOf(test: Scope, checks: readonly Span[], values: Expressions): Expression[] {
  const outer = test.owner ? codeAround(test.owner, test.file.scope) : [];
  const around = new Map(
    [...outer, ...checks.flatMap((check) => codeAround(check, test))].map((one) => [one.code, one]),
  );
  return [
    ...(routineOf(test)?.annotations ?? []).flatMap((annotation) => ofAnnotation(annotation, test, values)),
    ...outer.flatMap(({ code, scope }) =>
      code.kind === 'type'
        ? code.annotations.flatMap((annotation) => ofAnnotation(annotation, scope.enter(code), values))
        : [],
    ),
    ...[...around.values()].flatMap((one) => ofLoop(one, values)),
  ];
}
