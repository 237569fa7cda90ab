import { resolve } from 'node:path';
import { listIn } from '../list/index.js';
import { InputError } from '../model/errors.js';
import type { FlakyReport } from '../model/reports.js';
import type { FlakyTest, ResultSet } from '../model/results.js';
import { brokenAmong, flakyAmong, readResultFiles } from '../results/index.js';
import { openWorkspace } from '../workspace/index.js';
import type { ScopeOptions } from '../workspace/options.js';
import { explainIn, placed, type Tally } from './explain.js';

export { explainIn } from './explain.js';

export interface FlakyOptions extends Pick<ScopeOptions, 'root' | 'cwd' | 'config' | 'onProgress'> {
  /** Result files or folders of them, relative to `cwd`. Each is one run. */
  files: string[];
}

/** Ranks the tests that both passed and failed, with their places and the causes that show in their code. */
export async function flaky({ files, ...scope }: FlakyOptions): Promise<FlakyReport> {
  if (files.length === 0) throw new InputError('name the result files of two or more runs');
  const read = await readRuns(files, scope.cwd);
  const runs = read.map(({ sets }) => sets.flatMap(({ tests }) => tests));
  const warnings = read.flatMap(({ path, sets }) =>
    sets.flatMap(({ faults }) => faults.map(({ name }) => `${path} may lack tests: ${name} failed outside any test`)),
  );
  if (runs.length === 1) warnings.push('one run shows only the tests that passed on a retry; give two or more');
  const report: FlakyReport = { schemaVersion: 1, runs: runs.length, tests: [], broken: [], warnings };
  const [unsteady, broken] = [flakyAmong(runs), brokenAmong(runs)];
  if (unsteady.length + broken.length === 0) return report;

  const workspace = await openWorkspace(scope);
  const { tests } = await listIn(workspace);
  return {
    ...report,
    tests: await explainIn(workspace, tests, unsteady),
    broken: placed(broken, tests).map(({ test }) => test),
  };
}

/** Ranks what `flakyAmong` found, and adds places and causes. */
export async function explainFlaky(found: readonly Tally[], options: ScopeOptions): Promise<FlakyTest[]> {
  if (found.length === 0) return [];
  const workspace = await openWorkspace(options);
  return explainIn(workspace, (await listIn(workspace)).tests, found);
}

/** Each file or folder is one run, however often it is named. */
export async function readRuns(paths: readonly string[], cwd = '.'): Promise<{ path: string; sets: ResultSet[] }[]> {
  const runs = [];
  for (const [absolute, path] of new Map(paths.map((given) => [resolve(cwd, given), given]))) {
    runs.push({ path, sets: await readResultFiles([absolute]) });
  }
  return runs;
}
