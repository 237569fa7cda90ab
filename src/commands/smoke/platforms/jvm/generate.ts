import { posix } from 'node:path';
import { groupBy } from '../../../../model/group.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import { placeFor, runsOf } from '../../../../toolchains/jvm/commands.js';
import { testTasksOf } from '../../../../toolchains/jvm/gradle/tasks.js';
import {
  type CiCommand,
  runningAt,
  type Generated,
  type Generation,
  type ScheduledTier,
  type WorkflowStep,
} from '../support.js';
import { runnableClasses, unplannedTests } from './classes.js';
import { gradleSelection } from './gradle-selection.js';
import { mavenSelection } from './maven-selection.js';
import { routed } from './route.js';
import { javaSteps, stepsOf, usualJava } from './steps.js';
import { uncoveredAmong } from './uncovered.js';

/** Its default cache comes with terms of use, which are not ours to accept. */
const SETUP_GRADLE = { uses: 'gradle/actions/setup-gradle@v6', with: { 'cache-provider': 'basic' } };

function listOf(files: readonly PlannedFile[]): string {
  const names = files.map(({ file }) => posix.basename(file));
  return [...names.slice(0, 3), ...(names.length > 3 ? [`${names.length - 3} more`] : [])].join(', ');
}

export function generate(
  platform: string,
  files: readonly PlannedFile[],
  commands: readonly CiCommand[],
  generation: Generation,
): Generated {
  const { layout } = generation;
  const planned = placeFor(layout, files, commands);
  const classesOf = runnableClasses(layout, planned);
  const builds = new Set(planned.map(({ module }) => module.build));
  const unplanned = placeFor(layout, unplannedTests(layout, planned, classesOf), commands).filter(
    (entry) => builds.has(entry.module.build) && !testTasksOf(entry)[0]?.onDevice,
  );
  const { runs, skipped } = runsOf(layout, [...planned, ...unplanned], commands);
  const kept = unplanned.filter(({ file }) => runs.get(file.file)!.length > 0);

  const held = new Set(planned.map(({ file }) => file));
  const notes = new Set(
    runningAt('T2', files)
      .filter((file) => !held.has(file))
      .map(({ file }) => `No Gradle or Maven build holds ${file}: add it to the workflow yourself.`),
  );
  if (kept.length > 0) {
    const list = listOf(kept.map(({ file }) => file));
    notes.add(`T2 also runs classes that CI runs today and that the plan cannot score: ${list}.`);
  }
  const isSkipped = ({ file, pinned }: PlannedFile): boolean => skipped.has(file) && !pinned;
  const left = files.filter(isSkipped);
  if (left.length > 0)
    notes.add(`No tier runs the files that today's CI leaves out by a filter, unless you pin them: ${listOf(left)}.`);
  const scheduled = [...planned, ...kept].filter(({ file }) => file.tier !== 'T3' && !isSkipped(file));
  const withTask = routed(layout, scheduled, runs, notes);
  const selected = new Set(withTask.map(({ file }) => file));
  const members = withTask.filter((member) => classesOf(member, 'outer').length > 0);
  const java = usualJava(layout, members);
  const written: Generated['files'] = [];

  const stepsAt = (tier: ScheduledTier): WorkflowStep[] => {
    const running = members.filter(({ file }) => file.tier <= tier);
    const selections = [...groupBy(running, ({ module }) => `${module.tool}:${module.build}`).values()].map((own) => {
      const { tool, build } = own[0]!.module;
      const request = { ...generation, tier, build, folder: posix.join(platform, build), members: own, classesOf };
      return tool === 'maven' ? mavenSelection(request) : gradleSelection(request);
    });
    written.push(...selections.flatMap((selection) => selection.files));
    for (const note of selections.flatMap((selection) => selection.notes)) notes.add(note);
    return stepsOf(
      tier,
      selections.flatMap(({ launches }) => launches),
      java,
    );
  };

  const steps = { T0: stepsAt('T0'), T1: stepsAt('T1'), T2: stepsAt('T2') };
  const usesGradle = members.some(({ module }) => module.tool === 'gradle');
  return {
    files: written,
    unselected: runningAt('T2', files).flatMap((file) => (selected.has(file) ? [] : [file.file])),
    runsOn: 'ubuntu-latest',
    setUp: [...javaSteps(java), ...(usesGradle ? [SETUP_GRADLE] : [])],
    steps,
    todayAt: (tier) => [...new Set(members.flatMap(({ file, today }) => (file.tier <= tier && today) || []))],
    uncovered: uncoveredAmong(layout, commands, [...planned, ...unplanned], runs, withTask),
    notes: [...notes],
    readsPackages: members.some(({ settings }) => settings.readsPackages),
  };
}
