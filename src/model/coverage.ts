export interface Count {
  covered: number;
  total: number;
}

/** A measure is null where no report has data for it. That is never 0% or 100%. */
export interface CoverageTotals {
  lines: Count | null;
  branches: Count | null;
  functions: Count | null;
  statements: Count | null;
}

export interface FileCoverage extends CoverageTotals {
  /** Relative to the root when it is `mapped`; else as the report spells it. */
  file: string;
  mapped: boolean;
}

export interface ReportRead {
  /** Relative to the root where it is inside it. */
  file: string;
  format: string;
}

/** What `testworth coverage` gives: the reports' own totals, merged. */
export interface CoverageReport {
  schemaVersion: 1;
  reports: ReportRead[];
  totals: CoverageTotals;
  files: FileCoverage[];
  warnings: string[];
}

/** One source file's merged coverage, with the detail that a report does not print. */
export interface FileDetail extends FileCoverage {
  /** Whether each executable line ran. Missing where the formats give only sums. */
  linesRun?: ReadonlyMap<number, boolean>;
}

export interface MergedCoverage extends Omit<CoverageReport, 'schemaVersion' | 'files'> {
  files: FileDetail[];
}

/** A file by its lines, or by its statements where its format has no lines. */
export interface MeasuredFile extends Count {
  file: string;
}

export interface ChangedCoverage {
  /** The ref that "changed" is against. */
  base: string;
  /** Changed lines that are executable; null when there are none. */
  lines: Count | null;
  files: (MeasuredFile & { uncoveredLines: number[] })[];
  /** Changed source files that no report has. */
  missing: string[];
}

/** The coverage of the project's own code. */
export interface AuditCoverage {
  reports: ReportRead[];
  totals: CoverageTotals;
  /** What the rating and `low-coverage` go by: the sum of `files`. Null when the reports hold no data. */
  overall: Count | null;
  files: MeasuredFile[];
  /** How many files the totals leave out. */
  leftOut: { tests: number; thirdParty: number };
  /** Paths in the reports that match no file here. */
  unmapped: string[];
  /** Each with its ten largest files. */
  underHalf: { count: number; largest: MeasuredFile[] };
  uncovered: { count: number; largest: MeasuredFile[] };
  /** Null where git cannot tell. */
  changed: ChangedCoverage | null;
}

export function addUp(counts: readonly (Count | null)[]): Count {
  const sum = { covered: 0, total: 0 };
  for (const count of counts) {
    sum.covered += count?.covered ?? 0;
    sum.total += count?.total ?? 0;
  }
  return sum;
}

/** Null with nothing to count, which is neither 0% nor 100%. */
export function sumOf(counts: readonly (Count | null)[]): Count | null {
  const sum = addUp(counts);
  return sum.total > 0 ? sum : null;
}
