/** Tries each suite on the functions that it may run. */
import { readStored } from '../../evidence/record/index.js';
import type { Task } from '../../execution/task.js';
import { InputError } from '../../model/errors.js';
import { groupBy } from '../../model/group.js';
import { isWithin } from '../../model/paths.js';
import type { Proven } from '../../model/proof.js';
import { compareText } from '../../model/words.js';
import { byChange } from '../../selection/changed.js';
import { taskOf } from '../../selection/choice.js';
import { concernsIn } from '../../selection/concerns.js';
import { discover } from '../../selection/discover.js';
import { startSelection } from '../../selection/start.js';
import type { Prover } from '../../toolchains/prover.js';
import { proverFor } from '../../toolchains/provers.js';
import { isNoticed, siteOf } from './cases.js';
import { functionFindings, testFindings } from './findings.js';
import { type Inquiry, type Tried, trySuite } from './suite.js';
import { type Aim, ASIDE, shardAmong, type Target, targetsOf } from './targets.js';
import { functionOf, judged, placeOfTest, type Settled, settledIn, untried } from './verdicts.js';

const UNSUPPORTED =
  'Its runner is not supported: `prove` works with Vitest, Jest, Mocha, node:test, pytest, unittest, Django and go test, and not with a command from the config.';

/** With a record, a change needs only the tests that it may fail. */
async function narrowed(tasks: Task[], { context }: Inquiry, warnings: string[]): Promise<Task[]> {
  const stored = context.options.changed ? readStored(context.layout.root) : undefined;
  if (!stored?.part) return tasks;
  const { choices: whole, selecting } = await startSelection(tasks, context, stored, warnings);
  const choices = await byChange(whole, selecting);
  return choices.map(taskOf).map((task) => (task.only?.length === 0 ? { ...task, only: undefined } : task));
}

/** Without the breaks that another suite has noticed. */
function stillOpen(targets: readonly Target[], settled: readonly Settled[]): Target[] {
  const noticed = new Set(settled.filter(isNoticed).map((one) => siteOf(one.target, one.break)));
  return targets.flatMap((target) => {
    const breaks = target.breaks.filter((one) => !noticed.has(siteOf(target, one)));
    return breaks.length > 0 ? [{ ...target, breaks }] : [];
  });
}

export interface Examined {
  proven: Proven;
  /** Another run would give the same, while the files stay as they are. */
  isLasting: boolean;
  isUnfinished: boolean;
}

/** By suite. */
type Provers = ReadonlyMap<string, Prover>;

async function proversOf(tasks: readonly Task[]): Promise<Provers> {
  const provers = new Map<string, Prover>();
  for (const task of tasks) {
    const prover = task.testFiles && (await proverFor(task.framework));
    if (prover) provers.set(task.name, prover);
  }
  if (provers.size > 0) return provers;
  const said = tasks.map(({ name }) => name).join(', ');
  throw new InputError(said ? `Cannot prove ${said}. ${UNSUPPORTED}` : 'No suite with tests was found.');
}

async function targetsFor(
  provers: Provers,
  aim: Aim,
  { context, memory, scope }: Inquiry,
): Promise<{ targets: Target[]; unanalysed: Proven['unanalysed'] }> {
  const found = [];
  for (const prover of new Set(provers.values())) found.push(await targetsOf(prover, context.layout, aim));
  for (const { hashes } of found) memory.forgetGone(context.layout, hashes);
  const [targets, unanalysed] = [found.flatMap((own) => own.targets), found.flatMap((own) => own.unanalysed)];
  if (targets.length === 0 && !context.options.changed) {
    const [unread] = unanalysed;
    const advice = unread
      ? `${unread.file} ${unread.reason}.`
      : 'Give the path of production code in JavaScript, TypeScript, Python or Go, and not of its tests.';
    throw new InputError(`There is no function to break in ${scope.join(', ') || 'the project'}. ${advice}`);
  }
  return { targets: targets.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line), unanalysed };
}

interface Trials extends Pick<Proven, 'suites' | 'warnings'> {
  settled: Settled[];
  tried: Tried[];
}

async function trySuites(
  tasks: Task[],
  provers: Provers,
  targets: readonly Target[],
  inquiry: Inquiry,
): Promise<Trials> {
  const { context, signal } = inquiry;
  const concerns = concernsIn(context.layout);
  const { settled, tried, suites, warnings }: Trials = { settled: [], tried: [], suites: [], warnings: [] };
  const covered = tasks.filter(({ name }) => provers.has(name));
  for (const task of targets.length > 0 ? await narrowed(covered, inquiry, warnings) : []) {
    const prover = provers.get(task.name)!;
    const own = stillOpen(
      targets.filter(({ file }) => prover.reads(file) && concerns(task.directory, file)),
      settled,
    );
    if (own.length === 0) continue;
    let result = signal.aborted ? { problem: '' } : await trySuite(task, prover, own, inquiry);
    // A selection may fail for want of the tests that it left out.
    if ('problem' in result && task.only && !signal.aborted)
      result = await trySuite({ ...task, only: undefined }, prover, own, inquiry);
    if (!('problem' in result)) {
      tried.push(result);
      for (const one of settledIn(result.docket)) settled.push(one);
      suites.push({ suiteName: task.name, tests: result.docket.survey.tests.length, problem: null });
    } else if (signal.aborted) for (const one of untried(own)) settled.push(one);
    else {
      suites.push({ suiteName: task.name, tests: 0, problem: result.problem });
      const its = own.filter(({ file }) => isWithin(task.directory, file));
      for (const one of untried(its, `the suite ${task.name} could not be tried`)) settled.push(one);
    }
  }
  if (suites.length > 0 && tried.length === 0)
    throw new InputError(suites.map(({ suiteName, problem }) => `Cannot prove ${suiteName}. ${problem}`).join('\n'));
  return { settled, tried, suites, warnings };
}

function isRun({ cases }: { cases: Settled[] }): boolean {
  return cases.some(({ tests, sharedIn }) => tests.length + sharedIn.length > 0);
}

export async function examine(
  aim: Aim,
  shard: { index: number; count: number } | undefined,
  inquiry: Inquiry,
): Promise<Examined> {
  const { context, signal } = inquiry;
  const tasks = (await discover(context, '')).tasks.filter(({ testFiles }) => testFiles?.length !== 0);
  const provers = await proversOf(tasks);
  const others = tasks.filter((task) => !provers.has(task.name));
  const { targets: every, unanalysed } = await targetsFor(provers, aim, inquiry);
  const targets = shard ? shardAmong(every, shard) : every;
  const { settled, tried, suites, warnings } = await trySuites(tasks, provers, targets, inquiry);

  const dockets = tried.map(({ docket }) => docket);
  const byFile = groupBy(judged(targets, settled, dockets), ({ target }) => target.file);
  const all = [...byFile].flatMap(([file, own]) => (ASIDE.test(file) && !own.some(isRun) ? [] : own));
  const hasOtherSuite = (file: string): boolean => others.some(({ directory }) => isWithin(directory, file));
  const claimants = tried.flatMap((one) => one.claimants);
  const proven: Proven = {
    findings: [
      ...functionFindings(all, { isChange: context.options.changed === true, hasOtherSuite }),
      ...testFindings(claimants, all, context.layout),
    ],
    functions: all.map(functionOf),
    suites: [...suites, ...others.map(({ name }) => ({ suiteName: name, tests: 0, problem: UNSUPPORTED }))],
    leftOut: dockets.flatMap(({ leftOut }) => [...leftOut].map(([test, reason]) => ({ ...placeOfTest(test), reason }))),
    unanalysed,
    warnings,
    reused: all.flatMap(({ cases }) => cases).filter(({ isReused }) => isReused).length,
  };
  const isUnfinished = signal.aborted || dockets.some((docket) => docket.cases.some((one) => docket.isOpen(one)));
  // What failed for want of a package or a server may pass next time.
  const hasAllRun =
    suites.length === tried.length && proven.leftOut.every(({ reason }) => reason === 'order-dependent');
  return { proven, isLasting: !isUnfinished && hasAllRun, isUnfinished };
}
