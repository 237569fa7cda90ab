/** One run of one suite. */
import { join, relative, resolve, sep } from 'node:path';
import { keepReports } from '../evidence/coverage/kept.js';
import { exists } from '../host/exists.js';
import { now } from '../host/process.js';
import { contains } from '../host/root.js';
import { withScratch } from '../host/scratch.js';
import { type Exit, runProcess } from '../host/spawn.js';
import { InputError } from '../model/errors.js';
import type { ResultSet } from '../model/results.js';
import type { RunCoverage } from '../model/run-report.js';
import type { Collected, Launch, Plan } from '../toolchains/adapter.js';
import type { Attempt } from './attempt.js';
import { joinAttempts, launchesOf, type Narrowing } from './parts.js';
import { type Context, isPartial, type Task } from './task.js';
import { endingFaults } from './verdict.js';
import { lastLines, suiteFault } from '../toolchains/faults.js';

export type { Attempt };

export function unstarted(fields: Partial<Attempt>): Attempt {
  const nothing = { tests: [], faults: [], warnings: [], coverage: null };
  return { command: null, started: false, timedOut: false, duration: 0, ...nothing, ...fields };
}

function messageOf(error: unknown): string {
  return error instanceof InputError ? error.message : `${String(error)}. This may be a fault in testworth.`;
}

/** Files in the root become relative to it. Any other stays as the runner spelled it. */
function placed({ tests, faults }: ResultSet, { layout: { root }, directory }: Launch): ResultSet {
  const known = new Map<string, string>();
  const fromRoot = (file: string): string => {
    const path = [directory, root].map((base) => resolve(base, file)).find((at) => contains(root, at) && exists(at));
    return path === undefined ? file : relative(root, path).split(sep).join('/');
  };
  const place = <Item extends { file: string | null }>(item: Item): Item => {
    if (!item.file) return item;
    if (!known.has(item.file)) known.set(item.file, fromRoot(item.file));
    return { ...item, file: known.get(item.file)! };
  };
  return { tests: tests.map(place), faults: faults.map(place) };
}

/** The audit is given only the reports of a whole suite that ran to its end. */
async function measured(
  reports: string[],
  task: Task | undefined,
  context: Context,
): Promise<Pick<Attempt, 'coverage' | 'warnings'>> {
  let coverage: RunCoverage | null = null;
  try {
    if (reports.length > 0) coverage = await (await import('./coverage.js')).coverageOf(reports, context);
    if (coverage && task) keepReports(context.layout.root, task, reports);
    return { coverage, warnings: [] };
  } catch (error) {
    return { coverage, warnings: [`The coverage could not be ${coverage ? 'kept' : 'read'}: ${messageOf(error)}`] };
  }
}

async function collect(plan: Plan, { exitCode, stoppedFor, tail }: Exit): Promise<Collected> {
  try {
    return await plan.collect({ exitCode, cutShort: stoppedFor !== null, tail });
  } catch (error) {
    const message = `${messageOf(error)}\n${lastLines(tail)}`.trim();
    return { tests: [], faults: [suiteFault('unreadable results', message)] };
  }
}

async function execute(task: Task, plan: Plan, launch: Launch, context: Context): Promise<Attempt> {
  const { timeout, signal } = context.options;
  await plan.prepare?.();
  const start = now();
  const job = { directory: launch.directory, env: plan.env, timeoutMs: timeout * 1000, signal };
  let lineError: unknown;
  const takeLine: Plan['onLine'] = (line, stream) => {
    try {
      plan.onLine!(line, stream);
    } catch (error) {
      lineError ??= error;
    }
  };
  const exit = await runProcess({ ...job, command: plan.command, onLine: plan.onLine && takeLine });
  const duration = (now() - start) / 1000;
  if (exit.notStarted !== null) {
    const cause = exit.notStarted === 'ENOENT' ? 'was not found' : `could not be started (${exit.notStarted})`;
    return unstarted({ faults: [suiteFault('cannot start', `${plan.command[0]} ${cause}. ${plan.install}`)] });
  }
  const warnings: string[] = [];
  if (plan.afterwards && exit.stoppedFor === null) {
    const { exitCode, tail } = await runProcess({ ...job, command: plan.afterwards });
    if (exitCode !== 0) warnings.push(`${plan.afterwards[0]} failed after the tests. ${lastLines(tail, 3)}`.trim());
  }
  const collected = await collect(plan, exit);
  const { tests, faults } = placed(collected, launch);
  if (lineError !== undefined) faults.push(suiteFault('unreadable output', messageOf(lineError)));
  warnings.push(...(collected.warnings ?? []));
  faults.unshift(...endingFaults(exit, { ...collected, faults }, timeout));
  const isMeasured = launch.coverage && exit.stoppedFor === null;
  const reports = isMeasured ? (collected.coverageFiles ?? []) : [];
  const { coverage, ...remarks } = await measured(
    reports,
    isPartial(task, context) || faults.length > 0 ? undefined : task,
    context,
  );
  warnings.push(...remarks.warnings);
  if (isMeasured && !coverage && warnings.length === 0 && !plan.warnings?.length) {
    warnings.push('The run measured no coverage.');
  }
  return {
    command: plan.command,
    started: true,
    timedOut: exit.stoppedFor === 'timeout',
    duration,
    tests,
    faults,
    coverage,
    warnings,
    uncounted: collected.uncounted,
    recording: collected.recording,
  };
}

/** Whatever goes wrong is a fault of this suite, so that the others still run. */
function launchPart(task: Task, context: Context, run: number, narrowing: Narrowing): Promise<Attempt> {
  const { layout, options } = context;
  return withScratch(async (scratch) => {
    const launch = {
      layout,
      directory: join(layout.root, task.directory),
      scratch,
      coverage: options.coverage === true && run === 1,
      seed: options.repeat > 1 ? run : undefined,
      ...narrowing,
      record: options.record,
      args: options.args,
    };
    const plan = await task.plan(launch);
    if ('problem' in plan) return unstarted({ faults: [suiteFault('cannot start', plan.problem)] });
    const attempt = options.dryRun ? unstarted({}) : await execute(task, plan, launch, context);
    const command = plan.command.map((word) => word.replaceAll(scratch, '<scratch>'));
    return { ...attempt, command, warnings: [...(plan.warnings ?? []), ...attempt.warnings] };
  }).catch((error) => unstarted({ faults: [suiteFault('cannot run', messageOf(error))] }));
}

export async function launchOnce(task: Task, context: Context, run: number): Promise<Attempt> {
  const attempts: Attempt[] = [];
  for (const narrowing of launchesOf(task, context)) {
    attempts.push(await launchPart(task, context, run, narrowing));
    if (context.options.signal?.aborted) break;
  }
  return attempts.length === 1 ? attempts[0]! : joinAttempts(attempts);
}
