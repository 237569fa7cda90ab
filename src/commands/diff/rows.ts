/** What became of the rows of a test's tables. */
import type { Content } from '../../model/claims.js';
import { type Expression, literalsIn } from '../../model/expression.js';
import { overlap } from './pairing.js';

export interface RowChanges {
  lost: Expression[];
  /** Those that expect something else of the same input. */
  changed: [before: Expression, after: Expression][];
  /** The new rows that stand for no old one. */
  gained: Expression[];
}

const EXPECTS = /want|expect|^out|result/i;

function cellsOf(row: Expression): readonly Expression[] {
  const inner = row.kind === 'entry' ? row.parts[0]! : row;
  return inner.parts.length > 0 ? inner.parts : [inner];
}

/** A named cell says so itself. Otherwise it is the last. */
function differsInExpectation(before: Expression, after: Expression): boolean {
  const [old, now] = [cellsOf(before), cellsOf(after)];
  const other = old.filter(({ key }) => !now.some((cell) => cell.key === key));
  const isNamed = old.some(({ kind, name }) => kind === 'entry' && EXPECTS.test(name));
  const isExpected = (cell: Expression): boolean =>
    isNamed ? EXPECTS.test(cell.name) : cell === old.at(-1) && old.length > 1;
  const values = (cells: readonly Expression[]): string => [...literalsIn(...cells)].join();
  return (
    old.length === now.length &&
    other.length > 0 &&
    other.every(isExpected) &&
    (values(old) !== values(now) || other.some(({ kind }) => kind === 'literal'))
  );
}

function likeness(before: Expression, after: Expression): number {
  const [old, now] = [literalsIn(before), literalsIn(after)];
  const [first] = old;
  if (before.kind === 'entry' && before.name === after.name) return 2;
  const cells = overlap(new Set(cellsOf(before).map(({ key }) => key)), new Set(cellsOf(after).map(({ key }) => key)));
  const isGrown = old.size > 0 && [...old].every((key) => now.has(key));
  const hasSameStart = first !== undefined && first === [...now][0] && cellsOf(before).length > 1;
  return isGrown || hasSameStart || cells > 0.5 || overlap(old, now) > 0.5 ? 1 + cells : 0;
}

export function rowChanges(before: Content, after: Content): RowChanges {
  const keysOf = (rows: readonly Expression[]): Set<string> =>
    new Set(rows.flatMap(({ key, written }) => [key, written]));
  const without = (rows: readonly Expression[], others: Set<string>): Expression[] =>
    rows.filter(({ key, written }) => !others.has(key) && !others.has(written));
  const gained = new Set(without(after.rows, keysOf(before.rows)));
  const changes: RowChanges = { lost: [], changed: [], gained: [] };
  for (const row of without(before.rows, keysOf(after.rows))) {
    const [best] = [...gained]
      .map((other) => ({ other, score: likeness(row, other) }))
      .filter(({ score }) => score > 0)
      .toSorted((a, b) => b.score - a.score);
    if (!best) changes.lost.push(row);
    else if (gained.delete(best.other) && differsInExpectation(row, best.other))
      changes.changed.push([row, best.other]);
  }
  return { ...changes, gained: [...gained] };
}
