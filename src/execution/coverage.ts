import { loadCoverage } from '../evidence/coverage/index.js';
import { ownCode } from '../evidence/coverage/own-code.js';
import { countOf, measure } from '../evidence/coverage/totals.js';
import type { RunCoverage } from '../model/run-report.js';
import type { Context } from './task.js';

/** The reports were written here and now, so beside paths that map, one that does not is no file of the project's. */
export async function coverageOf(reports: string[], { layout, settings }: Context): Promise<RunCoverage | null> {
  const { files, totals } = await loadCoverage(layout, settings, reports);
  const here = files.some(({ mapped }) => mapped) ? files.filter(({ mapped }) => mapped) : files;
  const count = files.length === 0 ? countOf(totals) : measure(ownCode(layout, here, () => true).own).overall;
  if (!count) return null;
  const { covered, total } = count;
  return { linesCovered: covered, linesTotal: total, percentage: Math.round((covered / total) * 10_000) / 100 };
}
