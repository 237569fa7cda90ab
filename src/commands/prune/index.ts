import type { PruneReport } from '../../model/prune.js';
import { checkOptions, type PruneOptions } from './options.js';

export type { PruneOptions };

/** Gives each browser test of a folder a verdict, and writes the CSV. With `verify`, re-checks a CSV instead. */
export function prune(options: PruneOptions = {}): Promise<PruneReport> {
  return pruneWith(options);
}

/** The summary is a view of the report, so whoever wants one beside the CSV brings its renderer. */
export async function pruneWith(
  options: PruneOptions,
  summarise?: (report: PruneReport) => string,
): Promise<PruneReport> {
  checkOptions(options);
  if (options.verify !== undefined) return (await import('./sheet/verify.js')).verifySheet(options.verify, options);
  return (await import('./folder.js')).pruneFolder(options, summarise);
}
