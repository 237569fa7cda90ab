/** The task that runs each file, and the settings that it gets. */
import type { Layout } from '../../../../model/layout.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import { type TestTask, testTasksOf } from '../../../../toolchains/jvm/gradle/tasks.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';
import { isGeneratedWorkflow } from '../../ci/workflow.js';
import type { CiCommand } from '../support.js';
import { type CiRun, meetsCondition, ranked, type Settings, settingsFrom } from './today.js';

export interface GradleRoute {
  /** What the command line names. */
  selector: string;
  /** The path of the test task to filter, or `:module:*` for all of a module's. */
  task: string;
  onDevice: boolean;
}

export interface Member extends Placed<PlannedFile> {
  settings: Settings;
  /** The command of today's whose job shows how to prepare for it. */
  today: CiCommand | undefined;
  /** Unset under Maven. */
  route?: GradleRoute;
}

const PRODUCTION = /(?:Prod(?:uction)?|Live)(?![a-z])/;

export const taskOf = ({ name }: CiRun): string => name.slice(name.lastIndexOf(':') + 1);

export function isKnown({ test, namedBy }: CiRun): boolean {
  return !test || test.knownBy === 'build' || namedBy === 'path' || (test.knownBy === 'name' && namedBy === 'name');
}

function gradleRoute(
  placed: Placed,
  test: TestTask,
  runs: readonly CiRun[],
  notes: Set<string>,
): GradleRoute | undefined {
  const { module, sourceSet } = placed;
  const { onDevice, isLifecycle } = test;
  const where = `src/${sourceSet} of ${module.path || 'the root project'}`;
  if (!meetsCondition(placed, runs[0])) {
    const always = testTasksOf(placed).some(({ routes }) => routes.flat().includes('test')) ? 'test' : 'allTests';
    const outcome = onDevice
      ? 'Add its device tests to the workflow yourself.'
      : `Its tests run by \`${always}\` once the workflow meets it.`;
    notes.add(`Gradle includes ${module.path} only under a condition. ${outcome}`);
    return onDevice ? undefined : { selector: always, task: `${module.path}:*`, onDevice };
  }
  const same = runs.filter((run) => run.test?.task === test.task);
  // Screenshots are compared only under their tool's task, and a task that CI names in this module exists.
  const own =
    same.find((run) => /^verify(?:Roborazzi|Paparazzi)\w/.test(taskOf(run))) ??
    same.find((run) => isLifecycle && run.namedBy === 'path' && /^(?:test|connected)\w+$/.test(taskOf(run)));
  const verifies = same.map(taskOf).find((task) => /^verify(?:Roborazzi|Paparazzi)$/.test(task));
  const name = own ? taskOf(own) : (verifies?.concat(test.task.replace(/^test|UnitTest$/g, '')) ?? test.task);
  if (isLifecycle && !own) {
    notes.add(`Could not tell which one task runs ${where}, so \`${name}\` runs it for every variant or target.`);
  }
  for (const other of runs.filter((run) => run.namedBy && !run.isGuess && !same.includes(run))) {
    notes.add(`CI also runs tests under ${taskOf(other)}. The workflow runs each test once, so keep that job.`);
  }
  return { selector: `${module.path}:${name}`, task: `${module.path}:${isLifecycle ? '*' : test.task}`, onDevice };
}

/**
 * The task for a source set that CI does not run. A flavour may decide which server the tests log in to, so it is the one
 * that CI tests in the module, or else in the build, and on a device production comes last.
 */
function usualTask(entry: Placed, inModule: readonly CiRun[], inBuild: readonly CiRun[]): TestTask | undefined {
  const names = (runs: readonly CiRun[], { variant }: TestTask): boolean =>
    !!variant?.flavour &&
    runs.some(({ test, name }) =>
      test?.variant ? test.variant.flavour === variant.flavour : name.includes(variant.flavour),
    );
  const isProduction = ({ onDevice, variant }: TestTask): boolean =>
    onDevice && PRODUCTION.test(variant?.flavour ?? '');
  const tasks = testTasksOf(entry);
  const known = tasks.filter(({ knownBy }) => knownBy === 'build');
  // CI's own command shows that the variant is not switched off.
  const shown = tasks.filter(
    ({ variant }) =>
      variant?.isTested && inModule.some((run) => isKnown(run) && run.test?.variant?.name === variant.name),
  );
  return (
    [...known, ...shown].find((task) => names(inModule, task)) ??
    known.find((task) => names(inBuild, task)) ??
    known.find((task) => !isProduction(task)) ??
    known[0]
  );
}

/** A file that CI does not run takes after another of its source set, or else after one of its build. */
export function routed(
  layout: Layout,
  placed: readonly Placed<PlannedFile>[],
  runsByFile: ReadonlyMap<string, CiRun[]>,
  notes: Set<string>,
): Member[] {
  const setOf = ({ module, sourceSet }: Placed): string => `${module.folder}/src/${sourceSet}`;
  const kindOf = (entry: Placed): string =>
    `${entry.module.tool} ${entry.module.build} ${testTasksOf(entry)[0]?.onDevice}`;
  const usual = new Map<string, CiRun[]>();
  const named = new Map<Placed['module'], Map<string, CiRun>>(placed.map(({ module }) => [module, new Map()]));
  for (const entry of placed) {
    for (const run of runsByFile.get(entry.file.file)!) if (run.namedBy) named.get(entry.module)!.set(run.name, run);
    const runs = runsByFile.get(entry.file.file)!.filter(({ isGuess }) => !isGuess);
    if (runs.length === 0) continue;
    if (!usual.has(setOf(entry))) usual.set(setOf(entry), runs);
    // Another module's run says nothing of this one's tasks.
    const shared = runs.map(({ command, properties }) => ({ command, properties, name: '' }));
    if (!usual.has(kindOf(entry)) && !entry.module.condition) usual.set(kindOf(entry), shared);
  }

  const inBuild = [...new Map([...named.values()].flatMap((runs) => [...runs])).values()];

  return placed.flatMap((entry): Member[] => {
    const own = runsByFile.get(entry.file.file)!;
    const meeting = own.filter((run) => meetsCondition(entry, run));
    const understood = meeting.filter(({ isGuess }) => !isGuess);
    const found =
      [understood, entry.module.condition ? meeting : [], usual.get(setOf(entry)), own, usual.get(kindOf(entry))].find(
        (list) => list?.length,
      ) ?? [];
    const known = found.map((run) => (isKnown(run) ? run : { ...run, test: undefined, namedBy: undefined }));
    const runs = ranked(entry, known);
    const settings = settingsFrom(layout, entry, runs, notes);
    const today = runs.find(({ command }) => !isGeneratedWorkflow(command.source))?.command;
    if (entry.module.tool === 'maven') return [{ ...entry, settings, today }];
    const test =
      runs.find((run) => run.test)?.test ?? usualTask(entry, [...named.get(entry.module)!.values()], inBuild);
    if (!test) notes.add(`No Gradle task is known to run ${entry.file.file}: add it to the workflow yourself.`);
    const route = test && gradleRoute(entry, test, runs, notes);
    return route ? [{ ...entry, settings, today, route }] : [];
  });
}
