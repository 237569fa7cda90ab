import { resolve } from 'node:path';
import { openRecord } from '../../analysis/workspace/record.js';
import { type AuditOptions, findAll } from '../../findings/index.js';
import type { AuditReport } from '../../model/reports.js';
import { assess } from './assessment/index.js';

export { type Backlog, checkBacklog, openBacklog, parseSelection } from './backlog/index.js';
export type { AuditOptions, FindingOptions } from '../../findings/index.js';

/** Audits the tests of a repository. It runs nothing of the project's. */
export async function audit(options: AuditOptions = {}): Promise<AuditReport> {
  const { report, shown, lacksCoverage, skipped, workspace } = await findAll(options);
  // After the findings, so that neither they nor their cache rest on the record.
  const record = report.results ? undefined : await openRecord(workspace.layout.root, report.warnings);
  if (record) {
    const { recordedResults } = await import('../../findings/results/recorded.js');
    const { results, notes } = await recordedResults(workspace, record);
    if (results) report.results = results;
    report.notes.push(...notes);
  }
  if (options.patch !== undefined) {
    const { writePatch } = await import('./patch.js');
    const target = { file: resolve(options.cwd ?? '.', options.patch), force: options.force };
    report.notes.push(...(await writePatch(workspace, shown, report.findings, target)));
  }
  return {
    ...report,
    assessment: assess({ ...report, lacksCoverage, skipped }, report.findings, shown, workspace.settings),
  };
}
