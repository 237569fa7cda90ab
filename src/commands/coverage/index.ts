import { resolve } from 'node:path';
import { loadSettings } from '../../config/index.js';
import { locate } from '../../host/root.js';
import type { CoverageReport } from '../../model/coverage.js';
import { InputError } from '../../model/errors.js';
import { readLayout } from '../../project/layout.js';
import { loadCoverage } from '../../evidence/coverage/index.js';

export interface CoverageOptions {
  /** Reports, or folders to search, relative to `cwd`. By default those of the config, else those in the usual places. */
  reports?: string[];
  /** What the reports' paths are mapped onto. By default, the git top level of `cwd`. */
  root?: string;
  /** By default, the process's. */
  cwd?: string;
  /** A config file to use instead of the root's. */
  config?: string;
}

const HOW_TO_MAKE_ONE =
  'Run the tests with coverage on, such as `vitest run --coverage`, `pytest --cov --cov-report=xml` or ' +
  '`go test -coverprofile=coverage.out ./...`, or name a report: `testworth coverage <report>`.';

/** What coverage reports say, merged. These are their own totals, with any tests and third-party code that they hold. */
export async function coverage(options: CoverageOptions = {}): Promise<CoverageReport> {
  const cwd = resolve(options.cwd ?? '.');
  const { root } = locate([], { cwd, root: options.root });
  const settings = await loadSettings(root, { config: options.config && resolve(cwd, options.config) });
  const named = (options.reports ?? []).map((path) => resolve(cwd, path));
  const { reports, totals, files, ...said } = await loadCoverage(readLayout(root, settings, []), settings, named);
  const warnings = [...said.warnings, ...said.notes];
  if (reports.length === 0) {
    const cause = warnings.length > 0 ? 'No coverage report could be read.' : 'No coverage report was found.';
    throw new InputError([cause, ...warnings, HOW_TO_MAKE_ONE].join(' '));
  }
  return { schemaVersion: 1, reports, totals, files: files.map(({ linesRun: _detail, ...file }) => file), warnings };
}
