import type { Layout } from '../../model/layout.js';
import type { Settings } from '../../model/settings.js';
import type { LoadedCoverage } from './merge.js';
import { chooseSources } from './sources.js';

/** Reads and merges the reports. `named` holds absolute paths. With no report, no reader is loaded. */
export async function loadCoverage(layout: Layout, settings: Settings, named: string[]): Promise<LoadedCoverage> {
  const { sources, folders } = chooseSources(layout, settings, named);
  if (sources.length + folders.length > 0) return (await import('./merge.js')).mergeReports(layout, sources, folders);
  const totals = { lines: null, branches: null, functions: null, statements: null };
  return { reports: [], totals, files: [], warnings: [], notes: [] };
}
