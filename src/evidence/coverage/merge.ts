import { contains } from '../../host/root.js';
import { modifiedAt } from '../../host/stat.js';
import type { MergedCoverage } from '../../model/coverage.js';
import { InputError, UnreadableError } from '../../model/errors.js';
import type { Layout } from '../../model/layout.js';
import { KEPT } from './kept.js';
import { PathMapper } from './map-paths.js';
import { recognise, UnknownFormatError } from './recognise.js';
import { shownPath } from '../../host/shown-path.js';
import type { Source } from './sources.js';
import { CoverageTable, totalsOf } from './table.js';

export type LoadedCoverage = MergedCoverage & { notes: string[] };

/** Each report fills a table of its own, so that one that fails halfway contributes nothing. */
async function readReport(
  report: string,
  mapper: PathMapper,
): Promise<{ format: string; table: CoverageTable } | undefined> {
  const reader = await recognise(report);
  if (!reader) return undefined;
  const { format } = reader;
  const table = new CoverageTable();
  reader.read((record) => {
    if (record.path === '') throw new UnreadableError('it is malformed: a file in it has no path');
    table.add(record, { report, format });
  });
  if (!table.hasData()) throw new UnreadableError('it is empty: it measures no code');
  return { format, table: table.placed((spellings) => mapper.map(report, spellings)) };
}

function bundleNote(file: string): string {
  return `${file} was not read, because that needs Xcode. On a Mac, run \`xcrun xccov view --report --json ${file} > coverage.json\`.`;
}

/** Each of `folders` was named by the user, and must hold a report. */
export async function mergeReports(layout: Layout, sources: Source[], folders: string[]): Promise<LoadedCoverage> {
  const mapper = new PathMapper(layout);
  const [merged, kept] = [new CoverageTable(), new CoverageTable()];
  const reports: MergedCoverage['reports'] = [];
  const [warnings, notes, usable]: [string[], string[], string[]] = [[], [], []];
  for (const { path, isNamed, folder } of sources) {
    const file = shownPath(layout.root, path);
    try {
      const read = await readReport(path, mapper);
      usable.push(path);
      if (read) {
        (file.startsWith(`${KEPT}/`) ? kept : merged).addAll(read.table);
        reports.push({ file, format: read.format });
      } else notes.push(bundleNote(file));
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      if (isNamed) {
        throw new InputError(
          `Cannot read the coverage report ${file}: ${error.message}. Write it again, or name another.`,
        );
      }
      if (folder !== undefined && error instanceof UnknownFormatError) continue;
      warnings.push(`The coverage report ${file} was left out: ${error.message}.`);
    }
  }
  const barren = folders.find((folder) => !usable.some((path) => contains(folder, path)));
  if (barren !== undefined) {
    const cause = `The folder ${shownPath(layout.root, barren)} holds no coverage report that can be read.`;
    throw new InputError([cause, ...warnings, 'Write one there, or name another.'].join(' '));
  }
  // A run's report and the project's own are of the same tests at different times, so lines that moved must not be joined.
  const times = new Map(usable.map((path) => [path, modifiedAt(path) ?? 0]));
  merged.addLater(kept, (report) => times.get(report)!);
  for (const path of merged.dropBareTotals()) {
    warnings.push(
      `The coverage report ${shownPath(layout.root, path)} was left out: it has totals and no files, so it cannot be merged.`,
    );
  }
  const files = merged.files();
  return { reports, totals: totalsOf(files), files, warnings, notes };
}
