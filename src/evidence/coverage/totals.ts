import {
  type AuditCoverage,
  type Count,
  type CoverageTotals,
  type FileCoverage,
  type MeasuredFile,
  sumOf,
} from '../../model/coverage.js';
import { compareText } from '../../model/words.js';

const LISTED = 10;

/** Undefined for a file with no executable code. */
export function unitOf({ lines, statements }: CoverageTotals): 'line' | 'statement' | undefined {
  if (lines?.total) return 'line';
  return statements?.total ? 'statement' : undefined;
}

export function countOf(totals: CoverageTotals): Count | null {
  return sumOf([unitOf(totals) === 'line' ? totals.lines : totals.statements]);
}

export function measure(
  details: readonly FileCoverage[],
): Pick<AuditCoverage, 'totals' | 'overall' | 'files' | 'underHalf' | 'uncovered'> {
  const files = details.flatMap((detail) => {
    const count = countOf(detail);
    return count ? [{ file: detail.file, ...count }] : [];
  });
  const total = (key: keyof CoverageTotals): Count | null => sumOf(details.map((detail) => detail[key]));
  return {
    totals: {
      lines: total('lines'),
      branches: total('branches'),
      functions: total('functions'),
      statements: total('statements'),
    },
    overall: sumOf(files),
    files,
    underHalf: largestOf(files.filter((file) => file.covered * 2 < file.total)),
    uncovered: largestOf(files.filter((file) => file.covered === 0)),
  };
}

function largestOf(files: MeasuredFile[]): AuditCoverage['uncovered'] {
  const bySize = files.toSorted((a, b) => b.total - a.total || compareText(a.file, b.file));
  return { count: files.length, largest: bySize.slice(0, LISTED) };
}
