/** An audit's results from the record. They give no finding, so a record that only one machine has turns no gate. */
import type { Workspace } from '../../analysis/workspace/index.js';
import { outcomesIn } from '../../analysis/workspace/outcomes.js';
import type { TestRecord } from '../../model/reach.js';
import type { AuditResults } from '../../model/reports.js';
import { SLOWEST_SHOWN, slowestOf } from './index.js';

export async function recordedResults(
  workspace: Workspace,
  record: TestRecord,
): Promise<{ results: AuditResults | undefined; notes: string[] }> {
  const { runs, totals, slowest, flaky, notes } = await outcomesIn(workspace, record, SLOWEST_SHOWN);
  if (totals.total === 0) return { results: undefined, notes };
  return {
    results: { source: 'record', runs, totals, joined: totals.total, slowest: slowestOf(slowest, new Map()), flaky },
    notes,
  };
}
