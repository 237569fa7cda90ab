import { listIn } from '../../analysis/workspace/list.js';
import { InputError } from '../../model/errors.js';
import type { FlakyReport } from '../../model/reports.js';
import { plural } from '../../model/words.js';
import { brokenAmong, flakyAmong, readRuns } from '../../evidence/results/index.js';
import { openCachedWorkspace } from '../../analysis/workspace/index.js';
import type { ScopeOptions } from '../../analysis/workspace/options.js';
import { openRecord } from '../../analysis/workspace/record.js';
import { explainIn, placed } from '../../analysis/workspace/flaky.js';

export interface FlakyOptions extends Pick<ScopeOptions, 'root' | 'cwd' | 'config' | 'cache' | 'onProgress'> {
  /** Result files or folders of them, relative to `cwd`. Each is one run. Without any, the record is read. */
  files?: string[];
}

const REPEAT = '`testworth run --record --repeat 5`';

async function fromRecord(scope: Omit<FlakyOptions, 'files'>): Promise<FlakyReport> {
  const workspace = await openCachedWorkspace(scope);
  const warnings: string[] = [];
  const record = await openRecord(workspace.layout.root, warnings);
  const found = record && (await (await import('../../analysis/workspace/outcomes.js')).outcomesIn(workspace, record));
  warnings.push(...(found?.notes ?? []));
  // With no outcome to go by, "0 flaky tests" would pass for an answer.
  if (!found?.runs) {
    throw new InputError(
      [`name the result files of two or more runs, or record some with ${REPEAT}`, ...warnings].join('\n'),
    );
  }
  const { runs, flaky: tests, broken, once } = found;
  if (once > 0) warnings.push(`${plural(once, 'test')} ran only once, which shows no flakiness; try ${REPEAT}`);
  return { schemaVersion: 1, source: 'record', runs, tests, broken, warnings };
}

/** Ranks the tests that both passed and failed, with their places and the causes that show in their code. */
export async function flaky({ files = [], ...scope }: FlakyOptions = {}): Promise<FlakyReport> {
  if (files.length === 0) return fromRecord(scope);
  const read = await readRuns(files, scope.cwd);
  const runs = read.map(({ sets }) => sets.flatMap(({ tests }) => tests));
  const warnings = read.flatMap(({ path, sets }) =>
    sets.flatMap(({ faults }) => faults.map(({ name }) => `${path} may lack tests: ${name} failed outside any test`)),
  );
  if (runs.length === 1) warnings.push('one run shows only the tests that passed on a retry; give two or more');
  const report: FlakyReport = { schemaVersion: 1, runs: runs.length, tests: [], broken: [], warnings };
  const [unsteady, broken] = [flakyAmong(runs), brokenAmong(runs)];
  if (unsteady.length + broken.length === 0) return report;

  const workspace = await openCachedWorkspace(scope);
  const { tests } = await listIn(workspace);
  return {
    ...report,
    tests: await explainIn(workspace, tests, unsteady),
    broken: placed(broken, tests).map(({ test }) => test),
  };
}
