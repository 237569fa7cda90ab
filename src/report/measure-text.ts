/** An audit's pyramid and coverage as rows and lists, for the terminal and Markdown alike. Nothing here is escaped. */
import type { Pyramid } from '../model/assessment.js';
import type { AuditCoverage, ChangedCoverage, Count, MeasuredFile } from '../model/coverage.js';
import { firstOf } from './audit-text.js';
import { digits, plural } from './terminal/text.js';

const MOST_FILES = 10;
const MOST_RANGES = 8;

export interface FileList {
  title: string;
  files: { file: string; detail: string }[];
  /** Says what was cut, where anything was. */
  rest: string[];
}

export const PYRAMID_COLUMNS = ['layer', 'files', 'tests', 'share', 'target'];

export function pyramidRows({ layers }: Pyramid): string[][] {
  return (['e2e', 'integration', 'unit'] as const).map((layer) => {
    const { files, tests, share, target } = layers[layer];
    const shown = files > 0 && share < 1 ? '<1' : Math.round(share);
    return [layer, digits(files), digits(tests), `${shown}%`, `${target}%`];
  });
}

/** Rounded down, so that only all reads as 100%; and only none reads as 0%. */
export function percent({ covered, total }: Count): string {
  if (total === 0) return 'no data';
  const tenths = Math.floor((covered * 1000) / total);
  return tenths === 0 && covered > 0 ? '<0.1%' : `${(tenths / 10).toFixed(1)}%`;
}

function fraction({ covered, total }: Count): string {
  return `${digits(covered)} of ${digits(total)}`;
}

/** A measure, its percentage and its counts. */
export function coverageRows({ totals, changed }: AuditCoverage): string[][] {
  const measures: [string, Count | null | undefined][] = [...Object.entries(totals), ['changed lines', changed?.lines]];
  return measures.flatMap(([name, count]) => (count ? [[name, percent(count), fraction(count)]] : []));
}

/** What the totals are of, and what they are not. */
export function coverageRemarks({ overall, leftOut, changed }: AuditCoverage): string[] {
  const left = [
    ...(leftOut.tests > 0 ? [plural(leftOut.tests, 'test file')] : []),
    ...(leftOut.thirdParty > 0 ? [plural(leftOut.thirdParty, 'third-party file')] : []),
  ];
  const change = changed?.lines
    ? `Changed lines are those since ${changed.base}.`
    : `No measured line changed since ${changed?.base}.`;
  return [
    ...(overall ? [] : ['The reports hold no data on the code in scope.']),
    ...(left.length > 0 ? [`The totals leave out ${left.join(' and ')}.`] : []),
    changed ? change : 'Changed lines are not measured: git cannot tell what changed.',
  ];
}

function lineRanges(lines: readonly number[], verbose: boolean): string {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  const texts = ranges.map(([from, to]) => (from === to ? String(from) : `${from}-${to}`));
  return (verbose || texts.length <= MOST_RANGES ? texts : [...texts.slice(0, MOST_RANGES), '…']).join(', ');
}

function largestList(what: string, { count, largest }: AuditCoverage['underHalf']): FileList {
  const measured = (one: MeasuredFile): FileList['files'][number] => ({
    file: one.file,
    detail: `${percent(one)}, ${fraction(one)}`,
  });
  const title = `${plural(count, 'file')} ${what}${count > largest.length ? `; the ${largest.length} largest` : ''}`;
  return { title, files: largest.map(measured), rest: [] };
}

function changedGaps(changed: ChangedCoverage | null, verbose: boolean): FileList['files'] {
  return (changed?.files ?? [])
    .filter(({ uncoveredLines }) => uncoveredLines.length > 0)
    .map(({ file, uncoveredLines }) => ({ file, detail: lineRanges(uncoveredLines, verbose) }));
}

function bare(files: readonly string[]): FileList['files'] {
  return files.map((file) => ({ file, detail: '' }));
}

export function coverageLists(coverage: AuditCoverage, verbose: boolean): FileList[] {
  const { underHalf, uncovered, changed, unmapped } = coverage;
  const list = (noun: string, what: string, files: FileList['files']): FileList => {
    const { first, rest } = firstOf(files, verbose ? Infinity : MOST_FILES);
    return { title: `${plural(files.length, noun)} ${what}`, files: first, rest };
  };
  const weakest =
    underHalf.count === uncovered.count
      ? [largestList('under 50%, and at 0%', uncovered)]
      : [largestList('under 50%', underHalf), largestList('at 0%', uncovered)];
  return [
    ...weakest,
    list('file', 'with changed lines that no test ran', changedGaps(changed, verbose)),
    list('changed file', 'missing from the reports', bare(changed?.missing ?? [])),
    list('reported path', 'with no file here', bare(unmapped)),
  ].filter(({ files }) => files.length > 0);
}
