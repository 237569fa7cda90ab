/** Which suites there are, once the config and the path have had their say. */
import { posix } from 'node:path';
import type { ConfiguredSuite } from '../model/settings.js';
import { compareText } from '../model/words.js';
import { globMatcher } from '../host/globs.js';
import { isWithin } from '../model/paths.js';
import type { Launch, Suite } from '../toolchains/adapter.js';
import { adaptersFor } from '../toolchains/adapters.js';
import { type Context, suiteNameOf, type Task } from '../execution/task.js';
import { unclaimedTasks, unrunWarnings } from './unclaimed.js';

/** A workspace's script runs its members, unless the path or the config singles one of them out. */
function orItsParts(suite: Suite, { settings: { run } }: Context, target: string): readonly Suite[] {
  const isSingledOut = ({ project: { directory }, runner }: Suite): boolean => {
    const name = suiteNameOf(directory, runner);
    const isNamed =
      run.suites.some((one) => one.name === name) || run.exclude.some((pattern) => matcherOf(pattern)(name));
    return (
      isNamed ||
      (!isWithin(target, suite.project.directory) && (isWithin(target, directory) || isWithin(directory, target)))
    );
  };
  return suite.parts?.some(isSingledOut) ? suite.parts : [suite];
}

function matcherOf(pattern: string): (name: string) => boolean {
  return pattern.includes('*') ? globMatcher([pattern]) : (name): boolean => name === pattern;
}

async function foundTasks(context: Context, target: string): Promise<Task[]> {
  const found = (await adaptersFor(context.layout)).flatMap((adapter) =>
    adapter
      .suitesIn(context.layout)
      .flatMap((suite) => orItsParts(suite, context, target))
      .map((suite) => ({ adapter, suite })),
  );
  const tasks = found.map(({ adapter, suite }) => ({
    name: suiteNameOf(suite.project.directory, suite.runner),
    framework: suite.runner,
    directory: suite.project.directory,
    testFiles: suite.testFiles,
    takesWholeFiles: adapter.takesWholeFiles,
    leavesOut: adapter.leavesOut,
    nameableOf: adapter.nameableOf,
    divide: (args: readonly string[]) => adapter.divide?.(suite, context.layout, args),
    plan: (launch: Launch) => adapter.plan(suite, launch),
  }));
  const suites = found.map(({ suite }) => suite);
  return withDistinctNames([...tasks, ...(await unclaimedTasks(context, suites))]);
}

function withDistinctNames(tasks: Task[]): Task[] {
  const counts = new Map<string, number>();
  return tasks.map((task) => {
    const count = (counts.get(task.name) ?? 0) + 1;
    counts.set(task.name, count);
    return count === 1 ? task : { ...task, name: `${task.name}#${count}` };
  });
}

function configuredTask(suite: ConfiguredSuite, replaced: Task | undefined): Task {
  const directory = posix.join(suite.directory ?? replaced?.directory ?? '', '.').replace(/^\.$/, '');
  return {
    name: suite.name,
    framework: replaced?.framework ?? 'custom',
    directory,
    testFiles: undefined,
    plan: async (launch) => (await import('./configured.js')).configuredPlan(suite, launch),
  };
}

/** Those in the target or with tests in it; failing that, the nearest around it. */
function inScope(tasks: Task[], found: Task[], target: string): Task[] {
  const filesOf = (task: Task): readonly string[] => found.find(({ name }) => name === task.name)?.testFiles ?? [];
  const inside = tasks.filter(
    (task) => isWithin(target, task.directory) || filesOf(task).some((file) => isWithin(target, file)),
  );
  if (inside.length > 0) return inside;
  const around = tasks.filter(({ directory }) => isWithin(directory, target));
  const depth = Math.max(...around.map(({ directory }) => directory.length));
  return around.filter(({ directory }) => directory.length === depth);
}

export async function discover(
  context: Context,
  target: string,
): Promise<{ tasks: Task[]; excluded: string[]; warnings: string[] }> {
  const { suites, exclude } = context.settings.run;
  const found = await foundTasks(context, target);
  const byName = new Map(found.map((task) => [task.name, task]));
  for (const suite of suites) byName.set(suite.name, configuredTask(suite, byName.get(suite.name)));
  const all = [...byName.values()].toSorted(
    (a, b) => compareText(a.directory, b.directory) || compareText(a.name, b.name),
  );
  const matches = exclude.map((pattern) => ({ pattern, names: [...byName.keys()].filter(matcherOf(pattern)) }));
  const excluded = new Set(matches.flatMap(({ names }) => names));
  const chosen = inScope(all, found, target);
  const tasks = chosen.filter(({ name }) => !excluded.has(name));
  // A suite that the config adds may be the one that runs them.
  const addsSuite = byName.size > found.length;
  const warnings = [
    ...(addsSuite ? [] : unrunWarnings(context, found, target)),
    ...matches
      .filter(({ names }) => names.length === 0)
      .map(({ pattern }) => `"${pattern}" under run.exclude in the config names no suite.`),
    ...tasks
      .filter(({ directory }) => target !== '' && !isWithin(target, directory))
      .map(({ name }) => `The suite ${name} reaches beyond ${target}, and the path does not narrow it.`),
  ];
  return { tasks, excluded: chosen.map(({ name }) => name).filter((name) => excluded.has(name)), warnings };
}
