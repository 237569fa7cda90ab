/** The outcomes that the record has of the tests in scope. */
import { currentIn } from '../../evidence/record/current.js';
import { testResult } from '../../evidence/results/record.js';
import type { RecordedTest, TestRecord } from '../../model/reach.js';
import type { AuditResults, FlakyReport } from '../../model/reports.js';
import { type JoinedResult, totalsOf } from '../../model/results.js';
import { compareText } from '../../model/words.js';
import { explainIn, placed, type Tally } from './flaky.js';
import type { Workspace } from './index.js';
import { listIn } from './list.js';

export interface Outcomes extends Pick<AuditResults, 'runs' | 'totals' | 'flaky'>, Pick<FlakyReport, 'broken'> {
  /** The results of the slowest tests, with their places. */
  slowest: JoinedResult[];
  /** How many tests have run just once. */
  once: number;
  notes: string[];
}

/** Only the files of the tests that it names are read. */
export async function outcomesIn(workspace: Workspace, record: TestRecord, slowestCount = 0): Promise<Outcomes> {
  const { tests, notes } = currentIn(record, workspace.inScope, 'all');
  const slowest = tests.toSorted((a, b) => b.duration - a.duration || compareText(a.id, b.id)).slice(0, slowestCount);
  const failing = tests.filter(({ failures }) => failures > 0);
  const files = new Set([...slowest, ...failing].map(({ file }) => file));
  const listed = (await listIn({ ...workspace, inScope: (file) => files.has(file) })).tests;
  const byId = new Map(listed.map((test) => [test.id, test]));
  const talliesOf = (some: RecordedTest[]): Required<Tally>[] =>
    some.flatMap(({ id, outcome, duration, passes, failures }) => {
      const source = byId.get(id);
      if (!source) return [];
      const result = testResult({ ...source, status: outcome, duration });
      return [{ id, result, runs: passes + failures, failures }];
    });
  return {
    runs: tests.reduce((most, { passes, failures }) => Math.max(most, passes + failures), 0),
    totals: totalsOf(tests.map(({ outcome }) => ({ status: outcome }))),
    slowest: talliesOf(slowest).map(({ id, result }) => ({ ...result, id })),
    flaky: await explainIn(workspace, listed, talliesOf(failing.filter(({ passes }) => passes > 0))),
    broken: placed(talliesOf(failing.filter(({ passes }) => passes === 0)), listed).map(({ test }) => test),
    once: tests.filter(({ passes, failures }) => passes + failures === 1).length,
    notes,
  };
}
