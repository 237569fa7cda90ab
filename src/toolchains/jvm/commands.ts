/** Which test files the Maven and Gradle commands of a script run, and how. */
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { CommandLine } from '../selection.js';
import type { TestSource } from './classes.js';
import { type GradleCall, type GradleRun, gradleRuns, readGradleCall } from './gradle/commands.js';
import { testTasksOf } from './gradle/tasks.js';
import { mavenGoalRunning } from './maven/commands.js';
import { place, type Placed } from './modules.js';

const MAVEN = /(?:^|[\\/])mvn[wd]?(?:\.cmd)?$/;
const GRADLE = /(?:^|[\\/])gradlew?(?:\.bat)?$/;

/** One way in which a command runs a file. */
export interface Run<Command> extends Partial<GradleRun> {
  command: Command;
  /** The goal or task. */
  name: string;
  /** Its `-P` and `-D` options, each as one word. */
  properties: string[];
}

function argumentsOf({ words }: CommandLine, program: RegExp): string[] | undefined {
  const index = words.findIndex((word) => program.test(word));
  const isMentioned = /^(?:echo|printf|chmod|git|which|cp|mv|rm|mkdir|cat|ls)$/.test(words[0] ?? '');
  return index < 0 || isMentioned ? undefined : withShortProperties(words.slice(index + 1));
}

/** Makes one word of `-D key=value`, and of its long forms. */
function withShortProperties(args: readonly string[]): string[] {
  const words = args.map((word) =>
    word.replace(/^--(?:project-prop|activate-profiles)=?/, '-P').replace(/^--(?:system-prop|define)=?/, '-D'),
  );
  const isBare = (index: number): boolean => /^-[PD]$/.test(words[index] ?? '');
  return words.flatMap((word, index) => (isBare(index) ? [] : [isBare(index - 1) ? words[index - 1] + word : word]));
}

export function mavenArgumentsOf(command: CommandLine): string[] | undefined {
  return argumentsOf(command, MAVEN);
}

export function gradleCallOf(command: CommandLine): GradleCall | undefined {
  const words = argumentsOf(command, GRADLE);
  return words && readGradleCall(command.directory, words);
}

/** Where both tools could build a module, the one that the commands use does. */
export function placeFor<File extends TestSource>(
  layout: Layout,
  files: readonly File[],
  commands: readonly CommandLine[],
): Placed<File>[] {
  const uses = (program: RegExp): boolean => commands.some((command) => argumentsOf(command, program));
  return place(layout, files, uses(MAVEN) && !uses(GRADLE) ? 'maven-first' : undefined);
}

/** By file. `skipped` are the files that a filter leaves out by name, and that no command is known to run. */
export function runsOf<Command extends CommandLine>(
  layout: Layout,
  placed: readonly Placed[],
  commands: readonly Command[],
): { runs: Map<string, Run<Command>[]>; skipped: Set<string> } {
  const runs = new Map<string, Run<Command>[]>(placed.map(({ file }) => [file.file, []]));
  const byTool = groupBy(placed, ({ module }) => module.tool);
  for (const command of commands) {
    const [maven, gradle] = [argumentsOf(command, MAVEN), argumentsOf(command, GRADLE)];
    const properties = (maven ?? gradle ?? []).filter((word) => /^-[PD]/.test(word));
    for (const entry of byTool.get('maven') ?? []) {
      const name = maven && mavenGoalRunning(layout, command.directory, maven, entry);
      if (name) runs.get(entry.file.file)!.push({ command, name, properties });
    }
    if (!gradle) continue;
    for (const run of gradleRuns(layout, readGradleCall(command.directory, gradle), byTool.get('gradle') ?? [])) {
      runs.get(run.file)!.push({ ...run, command, properties });
    }
  }
  const skipped = new Set<string>();
  for (const [file, all] of runs) {
    const kept = all.filter(({ isLeftOut }) => !isLeftOut);
    if (kept.length < all.length && kept.every(({ isGuess }) => isGuess)) skipped.add(file);
    runs.set(file, skipped.has(file) ? [] : kept);
  }
  return { runs, skipped };
}

/** `plans` gives the goals or tasks that run each file. `source` says where a command is written. */
export function goalsRunning(
  layout: Layout,
  files: readonly TestSource[],
  commands: readonly (CommandLine & { source: string })[],
): { plans: Map<string, string[]>; warnings: string[] } {
  const placed = placeFor(layout, files, commands);
  const plans = new Map<string, string[]>();
  const warnings = placed
    .filter((entry) => entry.module.tool === 'gradle' && testTasksOf(entry).length === 0)
    .map(({ module, sourceSet }) =>
      module.isIncluded
        ? `Could not tell which Gradle task runs src/${sourceSet} of ${module.path || 'the root project'}.`
        : `The Gradle settings do not include ${module.folder}, so no task runs its tests.`,
    );
  for (const [file, runs] of runsOf(layout, placed, commands).runs) {
    const understood = runs.filter(({ isGuess }) => !isGuess);
    if (runs.length > 0)
      plans.set(file, [...new Set((understood.length > 0 ? understood : runs).map(({ name }) => name))]);
    if (understood.length > 0) continue;
    for (const { command, name } of runs) {
      warnings.push(
        `${command.source}: could not tell which tests the Gradle task ${name} runs, so all that it could are taken to run.`,
      );
    }
  }
  return { plans, warnings: [...new Set(warnings)] };
}
