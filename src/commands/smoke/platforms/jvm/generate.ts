import { posix } from 'node:path';
import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import { javaVersionsOf, place, type Placed } from '../../../../toolchains/jvm/modules.js';
import { captures } from '../../../../toolchains/jvm/text.js';
import { textOf } from '../../../../toolchains/read.js';
import { runningAt, type Generated, type Generation, type ScheduledTier, type WorkflowStep } from '../support.js';
import { runnableClasses } from './classes.js';
import { gradleSelection } from './gradle-selection.js';
import { mavenSelection } from './maven-selection.js';

const DEFAULT_JAVA = 17;
/** Its default cache comes with terms of use, which are not ours to accept. */
const SETUP_GRADLE = { uses: 'gradle/actions/setup-gradle@v6', with: { 'cache-provider': 'basic' } };

/** The version that most workflow steps set up, or a newer one that the build asks for. */
function javaVersion(layout: Layout, placed: readonly Placed[]): string {
  const setUp = layout
    .filesIn('.github/workflows')
    .filter((path) => /\.ya?ml$/.test(path))
    .flatMap((path) => captures(textOf(layout, path), /java-version: *["']?(\d+)/g));
  const [usual] = [...groupBy(setUp, String).values()].toSorted((a, b) => b.length - a.length);
  const needed = [...new Set(placed.map(({ module }) => module))].flatMap(javaVersionsOf);
  return String(Math.max(DEFAULT_JAVA, Number(usual?.[0] ?? 0), ...needed));
}

function emulatorSteps(tier: ScheduledTier, commands: readonly string[]): WorkflowStep[] {
  if (commands.length === 0) return [];
  return [
    { name: 'Let the emulator use KVM', run: 'sudo chmod 666 /dev/kvm' },
    {
      name: `${tier} device tests`,
      uses: 'reactivecircus/android-emulator-runner@v2',
      with: { 'api-level': '34', arch: 'x86_64', script: commands.join('\n') },
    },
  ];
}

export function generate(platform: string, files: readonly PlannedFile[], generation: Generation): Generated {
  const { layout } = generation;
  const placed = place(layout, files);
  const classesOf = runnableClasses(layout, placed);
  const held = new Set(placed.map(({ file }) => file));
  const notes = runningAt('T2', files)
    .filter((file) => !held.has(file))
    .map(({ file }) => `No Gradle or Maven build holds ${file}: add it to the workflow yourself.`);
  const written: Generated['files'] = [];

  const stepsOf = (tier: ScheduledTier): WorkflowStep[] => {
    const running = new Set(runningAt(tier, files));
    const builds = groupBy(
      placed.filter(({ file }) => running.has(file)),
      ({ module }) => `${module.tool}:${module.build}`,
    );
    const selections = [...builds.values()].map((members) => {
      const { tool, build } = members[0]!.module;
      const request = { ...generation, tier, build, folder: posix.join(platform, build), members, classesOf };
      return tool === 'maven' ? mavenSelection(request) : gradleSelection(request);
    });
    written.push(...selections.flatMap((selection) => selection.files));
    notes.push(...selections.flatMap((selection) => selection.notes));
    const onDevice = selections.flatMap((selection) => selection.onDevice);
    return [...selections.flatMap(({ steps }) => steps), ...emulatorSteps(tier, onDevice)];
  };

  const steps = { T0: stepsOf('T0'), T1: stepsOf('T1'), T2: stepsOf('T2') };
  const setUp: WorkflowStep[] = [
    { uses: 'actions/setup-java@v6', with: { distribution: 'temurin', 'java-version': javaVersion(layout, placed) } },
    ...(placed.some(({ module }) => module.tool === 'gradle') ? [SETUP_GRADLE] : []),
  ];
  const unselected = files.filter((file) => !held.has(file)).map(({ file }) => file);
  return { files: written, unselected, runsOn: 'ubuntu-latest', setUp, steps, notes: [...new Set(notes)] };
}
