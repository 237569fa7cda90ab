import type { Count, CoverageReport, CoverageTotals, FileCoverage } from '../../model/coverage.js';
import { compareText } from '../../model/words.js';
import { percent } from '../measure-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { warningLines } from './gaps.js';
import { palette } from './palette.js';
import { digits, longest, page, plural } from './text.js';

const MAX_LISTED = 10;

type Row = Count & { label: string };

function section(title: string, rows: string[], view: View): string[] {
  if (rows.length === 0) return [];
  const shown = view.verbose ? rows : rows.slice(0, MAX_LISTED);
  const cut = rows.length - shown.length;
  return [
    palette(view.color).bold(title),
    ...shown.map((row) => `  ${escapeControls(row)}`),
    ...(cut > 0 ? [`  and ${digits(cut)} more (add --verbose to see them)`] : []),
  ];
}

function aligned(rows: Row[]): string[] {
  const sums = rows.map(({ covered, total }) => `${digits(covered)} of ${digits(total)}`);
  const width = longest(sums);
  return rows.map((row, index) => `${percent(row).padStart(6)}  ${sums[index]!.padStart(width)}  ${row.label}`);
}

function totalRows({ lines, branches, functions, statements }: CoverageTotals): Row[] {
  const metrics = Object.entries({ lines, branches, functions, statements });
  return metrics.flatMap(([label, count]) => (count ? [{ ...count, label }] : []));
}

/** By lines, or by statements where the format has no lines. */
function largestFirst(files: FileCoverage[]): Row[] {
  const rows = files.flatMap(({ file, lines, statements }) => {
    const count = lines ?? statements;
    return count ? [{ ...count, label: file }] : [];
  });
  return rows.toSorted((a, b) => b.total - a.total || compareText(a.label, b.label));
}

export function renderCoverage({ reports, totals, files, warnings }: CoverageReport, view: View): string {
  const underHalf = largestFirst(files).filter(({ covered, total }) => covered * 2 < total);
  const uncovered = underHalf.filter(({ covered }) => covered === 0);
  const unmapped = files.filter(({ mapped }) => !mapped).map(({ file }) => file);
  const read = reports.map(({ file, format }) => `${file} (${format})`);
  return page([
    section(`Read ${plural(reports.length, 'report')}`, read, view),
    section(`Coverage of ${plural(files.length, 'file')}`, aligned(totalRows(totals)), view),
    section(`${plural(underHalf.length, 'file')} under 50%, largest first`, aligned(underHalf), view),
    section(`${plural(uncovered.length, 'file')} at 0%, largest first`, aligned(uncovered), view),
    section(`${plural(unmapped.length, 'path')} with no file under the root`, unmapped, view),
    warningLines(warnings, view),
  ]);
}
