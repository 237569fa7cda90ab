import { type Count, type CoverageTotals, type FileDetail, sumOf } from '../../model/coverage.js';
import { compareText } from '../../model/words.js';
import { LinesRun } from './lines-run.js';
import type { Place } from './map-paths.js';
import { allPoints, best, candidatesOf, combine, type Measure, measureOf } from './measure.js';
import { NO_POINTS } from './points.js';
import { ALL_FILES, type FileRecord, type Metric, METRICS, type Spelling } from './record.js';

interface Entry extends Place {
  reports: string[];
  /** By `lines`, or by metric and format: only lines are numbered alike in every format. */
  measures: Record<string, Measure>;
}

function totalsBy(count: (metric: Metric) => Count | null): CoverageTotals {
  return Object.fromEntries(METRICS.map((metric) => [metric, count(metric)])) as Record<Metric, Count | null>;
}

export function totalsOf(files: readonly CoverageTotals[]): CoverageTotals {
  return totalsBy((metric) => sumOf(files.map((file) => file[metric])));
}

function detailOf({ file, mapped, measures }: Entry): FileDetail {
  const all = Object.entries(measures);
  const totals = totalsBy((metric) =>
    best(all.flatMap(([key, own]) => (key.startsWith(metric) ? candidatesOf(own) : []))),
  );
  const lines = measures.lines ? allPoints(measures.lines) : NO_POINTS;
  return { file, mapped, ...totals, ...(lines !== NO_POINTS && { linesRun: new LinesRun(lines) }) };
}

function absorb(entry: Entry, other: Entry): void {
  entry.reports = [...new Set([...entry.reports, ...other.reports])];
  for (const [key, measure] of Object.entries(other.measures))
    entry.measures[key] = combine(entry.measures[key], measure);
}

/** Coverage by source file, of one report or of many. */
export class CoverageTable {
  private readonly mapped = new Map<string, Entry>();
  private readonly unmapped = new Map<string, Entry>();

  /** Until the table is `placed`, a file is known by its spelling as JSON. */
  add(record: FileRecord, from: { report: string; format: string }): void {
    const measures: Entry['measures'] = {};
    for (const metric of METRICS) {
      const measure = measureOf(record[metric].pack(), record.stated[metric]);
      if (measure) measures[metric === 'lines' ? metric : `${metric} ${from.format}`] = measure;
    }
    const { path, sourceRoots, groups, hints } = record;
    const key = JSON.stringify({ path, sourceRoots, groups, hints } satisfies Spelling);
    this.put({ file: key, key, mapped: false, reports: [from.report], measures });
  }

  /** Moves the entries into a new table, each under its place. */
  placed(map: (spellings: Spelling[]) => Place[]): CoverageTable {
    const table = new CoverageTable();
    const entries = this.entries();
    const places = map(entries.map(({ key }) => JSON.parse(key) as Spelling));
    for (const [index, entry] of entries.entries()) table.put(Object.assign(entry, places[index]));
    return table;
  }

  addAll(other: CoverageTable): void {
    for (const entry of other.entries()) this.put(entry);
  }

  /**
   * Takes in a table that was measured in this checkout, where a path that does not map is no file of the project's.
   * Of a file that both have, the later measure stays.
   */
  addLater(other: CoverageTable, writtenAt: (report: string) => number): void {
    const timeOf = ({ reports }: Entry): number => Math.max(...reports.map(writtenAt));
    for (const entry of other.mapped.size > 0 ? other.mapped.values() : other.entries()) {
      const entries = entry.mapped ? this.mapped : this.unmapped;
      const known = entries.get(entry.key);
      if (!known || timeOf(known) < timeOf(entry)) entries.set(entry.key, entry);
    }
  }

  hasData(): boolean {
    return this.entries().some(({ measures }) =>
      Object.values(measures).some((measure) => best(candidatesOf(measure)) !== null),
    );
  }

  /** Totals without files cannot be merged with files. Returns the reports that this leaves out. */
  dropBareTotals(): string[] {
    const bare = this.unmapped.get(ALL_FILES);
    if (!bare || this.mapped.size + this.unmapped.size === 1) return [];
    this.unmapped.delete(ALL_FILES);
    return bare.reports;
  }

  files(): FileDetail[] {
    this.joinSpellings();
    return this.entries()
      .map(detailOf)
      .toSorted((a, b) => compareText(a.file, b.file) || Number(b.mapped) - Number(a.mapped));
  }

  private entries(): Entry[] {
    return [...this.mapped.values(), ...this.unmapped.values()];
  }

  private put(entry: Entry): void {
    const entries = entry.mapped ? this.mapped : this.unmapped;
    const known = entries.get(entry.key);
    if (known) absorb(known, entry);
    else entries.set(entry.key, entry);
  }

  /** Without the sources, `src/a.js` of one report is still the `/ci/src/a.js` of another, if only one path ends so. */
  private joinSpellings(): void {
    const entries = [...this.unmapped.values()];
    if (new Set(this.entries().flatMap(({ reports }) => reports)).size < 2) return;
    const endingIn = new Map<string, Entry[]>(entries.map(({ key }) => [key, []]));
    for (const entry of entries.toSorted((a, b) => b.key.length - a.key.length || compareText(a.key, b.key))) {
      const namesake = this.mapped.get(entry.key);
      const longer = (namesake ? [namesake] : endingIn.get(entry.key)!).filter(
        ({ reports }) => !reports.some((one) => entry.reports.includes(one)),
      );
      if (longer.length === 1) {
        absorb(longer[0]!, entry);
        this.unmapped.delete(entry.key);
        continue;
      }
      for (const { index } of entry.key.matchAll(/\//g)) endingIn.get(entry.key.slice(index + 1))?.push(entry);
    }
  }
}
