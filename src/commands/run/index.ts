import { resolve } from 'node:path';
import { loadSettings } from '../../config/index.js';
import { keepReportsOnlyOf } from '../../evidence/coverage/kept.js';
import { now } from '../../host/process.js';
import { locate } from '../../host/root.js';
import { coreCount } from '../../host/spawn.js';
import { InputError } from '../../model/errors.js';
import { inParallel } from '../../model/parallel.js';
import { totalsOf } from '../../model/results.js';
import type { RunReport, SuiteReport } from '../../model/run-report.js';
import { readLayout } from '../../project/layout.js';
import { discover } from '../../selection/discover.js';
import { checkOptions, type RunOptions } from '../../execution/options.js';
import { type Observer, roundSeconds, runSuite } from './suite-report.js';
import { select } from './selection.js';
import type { Context, Task } from '../../execution/task.js';
import { worstOf } from '../../execution/verdict.js';

export type { RunOptions, RunProgress } from '../../execution/options.js';

function runAll(tasks: Task[], context: Context, observe: Observer): Promise<SuiteReport[]> {
  const { parallel = true, onProgress } = context.options;
  return inParallel(tasks, parallel ? coreCount() : 1, async (task) => {
    const suite = await runSuite(task, context, observe);
    onProgress?.({ event: 'end', suiteName: task.name, suite });
    return suite;
  });
}

/** A workspace's script runs whole, even where a member that it reaches is a suite too. */
function overlaps(suites: readonly SuiteReport[]): string[] {
  const owners = new Map<string, string>();
  const warnings = new Map<string, string>();
  for (const { suiteName, tests } of suites) {
    for (const { file } of tests) {
      const owner = (file && owners.get(file)) || suiteName;
      if (file) owners.set(file, owner);
      if (owner !== suiteName)
        warnings.set(`${owner} ${suiteName}`, `${owner} and ${suiteName} both ran ${file}, whose tests count twice.`);
    }
  }
  return [...warnings.values()];
}

/** One runner's arguments mean something else to another. */
function checkOneSuite(tasks: readonly Task[]): void {
  if (tasks.length === 1) return;
  const names = tasks.map(({ name }) => name).join(', ');
  const found = names
    ? `${tasks.length} are: ${names}. Give its folder, or list the others under run.exclude in the config`
    : 'none is';
  throw new InputError(`Arguments after -- need exactly one suite in scope, and ${found}.`);
}

/** Finds every suite and runs it. This is the one function that executes the project's code. */
export async function run(given: RunOptions = {}): Promise<RunReport> {
  const start = now();
  const cwd = resolve(given.cwd ?? '.');
  const options = checkOptions({ ...given, config: given.config && resolve(cwd, given.config) });
  const { root, scope } = locate(options.path === undefined ? [] : [options.path], { cwd, root: options.root });
  const settings = await loadSettings(root, { config: options.config });
  const context = { layout: readLayout(root, settings, scope), settings, options };
  const { tasks, excluded, warnings } = await discover(context, scope[0] ?? '');
  if (options.args?.length) checkOneSuite(tasks);
  const { tasks: chosen, selection, explain } = await select(tasks, context, warnings);
  const isRecorded = options.record && !options.dryRun;
  const recorder = isRecorded ? await (await import('./recording.js')).startRecorder(tasks, context) : undefined;
  const suites = await runAll(chosen, context, async (task, attempts) => [
    ...(recorder?.add(task, attempts) ?? []),
    ...((await explain?.(task, attempts[0]!)) ?? []),
  ]);
  const kept = recorder?.finish(scope.length === 0);
  warnings.push(...(kept?.warnings ?? []).filter((one) => !warnings.includes(one)));
  if (options.coverage && !options.dryRun && scope.length === 0) keepReportsOnlyOf(root, tasks);
  const totals = totalsOf(suites.flatMap(({ tests }) => tests));
  const dryRun = options.dryRun ?? false;
  const isIdle = chosen.length > 0 && chosen.every(({ only }) => only?.length === 0);
  const lacksTests = options.requireTests === true && !dryRun && !isIdle && totals.passed + totals.failed === 0;
  warnings.push(...overlaps(suites));
  if (suites.length === 0) warnings.push('No suite was found to run.');
  return {
    schemaVersion: 1,
    status: worstOf([...suites.map(({ status }) => status), lacksTests ? 'failed' : 'passed']),
    dryRun,
    interrupted: options.signal?.aborted ?? false,
    totals,
    duration: roundSeconds((now() - start) / 1000),
    selection,
    suites,
    excluded,
    recorded: kept?.recorded ?? [],
    warnings: [...context.layout.warnings, ...warnings],
  };
}
