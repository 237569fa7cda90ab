/** Keeps what the suites of one run reached. */
import { beginRecord, type SuiteRun, writeRecord } from '../../evidence/record/index.js';
import { strayIdOf } from '../../evidence/record/part.js';
import type { Attempt } from '../../execution/launch.js';
import type { Context, Task } from '../../execution/task.js';
import { InputError } from '../../model/errors.js';
import type { ListedTest } from '../../model/reports.js';
import { concernsIn } from '../../selection/concerns.js';
import { declaredBy } from '../../selection/declared.js';
import { unreachedAmong } from './unreached.js';

const NOT_COVERED = 'The record does not cover it: its runner gave no recording. `--changed` runs it whole.';

export interface Recorder {
  /** Gives the suite's warnings. */
  add(task: Task, attempts: readonly Attempt[]): string[];
  /** Gives the suites that were kept, and the run's warnings. */
  finish(isEverySuite: boolean): { recorded: string[]; warnings: string[] };
}

function suiteRunOf(task: Task, attempts: readonly Attempt[], declared: ListedTest[], context: Context): SuiteRun {
  const { layout, options } = context;
  const files = new Set(declared.map(({ file }) => file));
  const faulty = attempts.flatMap(({ faults }) => faults.map(({ file }) => file ?? ''));
  const results = attempts.flatMap(({ tests }) => tests);
  const ran = results.filter(({ status }) => status !== 'skipped');
  const wholeFiles = task.only?.filter(({ withItsFile }) => withItsFile && task.takesWholeFiles) ?? [];
  const only =
    task.only && new Set([...task.only.map(({ id }) => id!), ...wholeFiles.map(({ file }) => strayIdOf(file))]);
  const asked = declared.filter(({ id }) => only?.has(id) ?? true);
  // Arguments may filter, and a runner may stop at the first failure.
  const isFiltered = Boolean(options.args?.length) && unreachedAmong(asked, ran, layout).length > 0;
  const hasFailed = faulty.length > 0 || ran.some(({ status }) => status === 'failed');
  return {
    suiteName: task.name,
    directory: task.directory,
    declared,
    testFiles: task.testFiles,
    only,
    isPartial: isFiltered || faulty.some((file) => !files.has(file)),
    hasFailed,
    brokenFiles: faulty.filter((file) => files.has(file)),
    launches: attempts.flatMap(({ tests, recording }) => (recording ? [{ tests, recording }] : [])),
  };
}

export async function startRecorder(tasks: readonly Task[], context: Context): Promise<Recorder> {
  const { layout } = context;
  const beginning = beginRecord(layout);
  const lists = await declaredBy(tasks, context);
  const suites = new Map(
    tasks.map(({ name, directory }, index) => {
      const declared = lists[index]!;
      return [name, { directory, declared, files: new Set(declared.map(({ file }) => file)) }];
    }),
  );
  const runs: SuiteRun[] = [];
  return {
    add(task, attempts) {
      const run = suiteRunOf(task, attempts, suites.get(task.name)!.declared, context);
      if (run.launches.length > 0) runs.push(run);
      const isMissed = run.launches.length === 0 && attempts.some(({ started }) => started);
      return isMissed && !context.options.signal?.aborted ? [NOT_COVERED] : [];
    },
    finish(isEverySuite) {
      if (runs.length === 0) return { recorded: [], warnings: beginning.warnings };
      const concernsFolder = concernsIn(layout);
      const concerns = (name: string, path: string, isNew: boolean): boolean => {
        const suite = suites.get(name);
        return !suite || (!(isNew && suite.files.has(path)) && concernsFolder(suite.directory, path));
      };
      try {
        writeRecord(beginning, runs, { concerns, suiteNames: isEverySuite ? [...suites.keys()] : undefined });
        return { recorded: runs.map(({ suiteName }) => suiteName).toSorted(), warnings: beginning.warnings };
      } catch (error) {
        if (error instanceof InputError)
          return { recorded: [], warnings: [`The record could not be kept: ${error.message}`] };
        throw error;
      }
    },
  };
}
