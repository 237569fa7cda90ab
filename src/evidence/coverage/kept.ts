/** The reports of `run --coverage`. Each lies below the name of its suite's folder, since its paths may start from there. */
import { join } from 'node:path';
import { existingBytes } from '../../host/bytes.js';
import { exists } from '../../host/exists.js';
import { searchFolder } from '../../host/search.js';
import { removeState, STATE_FOLDER, writeState } from '../../host/state.js';
import { ownFile } from '../../host/stat.js';

interface Owner {
  name: string;
  /** Relative to the root. */
  directory: string;
}

export const KEPT = `${STATE_FOLDER}/coverage`;
const ENDING = /\.\d+\.v1$/;

function stemOf(root: string, { name, directory }: Owner): string {
  const own = name.startsWith(`${directory}:`) ? name.slice(directory.length + 1) : name;
  return join(root, KEPT, directory, encodeURIComponent(own).replaceAll('*', '%2A'));
}

/** Absolute paths. */
export function keptReports(root: string): string[] {
  const folder = join(root, KEPT);
  return exists(folder) ? searchFolder(folder).filter((path) => ENDING.test(path) && ownFile(root, path)) : [];
}

/** In place of the suite's earlier reports. */
export function keepReports(root: string, suite: Owner, reports: readonly string[]): void {
  const stem = stemOf(root, suite);
  // Removed even where nothing changed, since a report's age tells whether it is stale.
  removeState(keptReports(root).filter((path) => path.replace(ENDING, '') === stem));
  writeState(
    root,
    reports.map((report, index) => ({ path: `${stem}.${index + 1}.v1`, content: existingBytes(report) ?? '' })),
  );
}

/** Drops the reports of suites that no longer exist. */
export function keepReportsOnlyOf(root: string, suites: readonly Owner[]): void {
  const stems = new Set(suites.map((suite) => stemOf(root, suite)));
  removeState(keptReports(root).filter((path) => !stems.has(path.replace(ENDING, ''))));
}
