/** Which regions an edit touches, told from prints of the lines, since the record holds no text. */
import { crc32 } from 'node:zlib';
import { diffArrays } from 'diff';
import type { Hits, Region } from '../../model/reach.js';
import type { Outline } from './part.js';

const BLANK = 255;
/** A longer diff takes seconds, and would touch most of the file anyway. */
const MOST_EDITS = 2000;

/** Each line's checksum, with its indentation in the lowest byte. */
export function linePrints(bytes: Buffer): number[] {
  return bytes
    .toString('latin1')
    .split(/\r\n?|\n/)
    .map((line) => {
      const indent = line.search(/[^ \t]/);
      return crc32(line) * 256 + (indent < 0 ? BLANK : Math.min(indent, BLANK));
    });
}

/** The old lines from `first` to `last` gave way to `added`. An insertion has `last` just before `first`. */
interface Hunk {
  first: number;
  last: number;
  added: number[];
}

function hunksOf(before: number[], after: number[]): Hunk[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ first: 1, last: before.length, added: after }];
  const hunks: Hunk[] = [];
  let line = 1;
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      if (hunks.at(-1)?.last !== line - 1) hunks.push({ first: line, last: line - 1, added: [] });
      if (added) hunks.at(-1)!.added = value;
      else hunks.at(-1)!.last += value.length;
    }
    if (!added) line += value.length;
  }
  return hunks;
}

/** The innermost function whose body holds the edit. A new line that is not indented below it may have left it. */
function holderOf({ first, last, added }: Hunk, { lines, regions }: Outline): Region | undefined {
  const holds = ({ body, line }: Region): boolean =>
    body !== undefined &&
    body[0] <= first &&
    last <= body[1] &&
    added.every((print) => print % 256 > lines[line - 1]! % 256);
  return regions.filter(holds).toSorted((a, b) => b.body![0] - a.body![0] || a.body![1] - b.body![1])[0];
}

/** Indexes of regions, or all of the file. */
export type Touched = ReadonlySet<number> | 'all';

/** What lies within a touched function is touched too, since a closure outlives the call that made it. */
export function touchedBy(outline: Outline, versions: readonly number[][]): Touched {
  const holders = versions.flatMap((lines) => hunksOf(outline.lines, lines)).map((hunk) => holderOf(hunk, outline));
  // With no line changed, the line endings have.
  if (holders.length === 0 || holders.includes(undefined)) return 'all';
  const isTouched = (region: Region): boolean =>
    region.kind !== 'module' && holders.some((one) => one!.line <= region.line && region.endLine <= one!.endLine);
  return new Set(outline.regions.flatMap((region, index) => (isTouched(region) ? [index] : [])));
}

export function touches(hits: Hits, edits: ReadonlyMap<string, Touched>): boolean {
  for (const [file, regions] of hits) {
    const touched = edits.get(file);
    if (touched && (touched === 'all' || regions.length === 0 || regions.some((region) => touched.has(region))))
      return true;
  }
  return false;
}

/** For each old region its index among the new ones, where it starts on a line that is still there. */
export function movedRegions(before: Outline, after: Outline): (number | undefined)[] {
  const hunks = hunksOf(before.lines, after.lines);
  const moved = (line: number): number =>
    hunks.reduce((to, { first, last, added }) => {
      if (line < first) return to;
      return line <= last ? Number.NaN : to + added.length - (last - first + 1);
    }, line);
  // The last line of a Python function moves with each statement that is added, so the start alone names a region.
  const keysOf = (regions: Region[], place: (line: number) => number): string[] => {
    const counts = new Map<string, number>();
    const keys = regions.map(({ kind, line }) => {
      const key = kind === 'module' ? kind : `${kind} ${place(line)}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return [key, counts.get(key)] as const;
    });
    return keys.map(([key, nth]) => `${key} ${nth}/${counts.get(key)}`);
  };
  const indexes = new Map(keysOf(after.regions, (line) => line).map((key, index) => [key, index]));
  return keysOf(before.regions, moved).map((key) => indexes.get(key));
}
