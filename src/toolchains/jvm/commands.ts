/** Which test files the Maven and Gradle commands of a script run. */
import type { Layout } from '../../model/layout.js';
import type { CommandLine } from '../selection.js';
import type { TestSource } from './classes.js';
import { gradleTasksRunning, readGradleCall, soundsLikeTests } from './gradle/commands.js';
import { testTasksOf } from './gradle/tasks.js';
import { mavenGoalRunning } from './maven/commands.js';
import { place } from './modules.js';

function argumentsOf({ words }: CommandLine, program: RegExp): string[] | undefined {
  const index = words.findIndex((word) => program.test(word));
  return index < 0 || /^(?:echo|printf|chmod|git|which)$/.test(words[0] ?? '') ? undefined : words.slice(index + 1);
}

/** `plans` gives the goals or tasks that run each file. `source` says where a command is written. */
export function goalsRunning(
  layout: Layout,
  files: readonly TestSource[],
  commands: readonly (CommandLine & { source: string })[],
): { plans: Map<string, string[]>; warnings: string[] } {
  const placed = place(layout, files);
  const inMaven = placed.filter(({ module }) => module.tool === 'maven');
  const inGradle = placed
    .filter(({ module }) => module.tool === 'gradle')
    .map((entry) => ({ entry, tasks: testTasksOf(entry) }));
  const plans = new Map<string, string[]>();
  const add = (file: string, plan: string): void => {
    plans.set(file, [...new Set([...(plans.get(file) ?? []), plan])]);
  };
  const warnings = new Set(
    inGradle
      .filter(({ tasks }) => tasks.length === 0)
      .map(
        ({ entry: { module, sourceSet } }) =>
          `Could not tell which Gradle task runs src/${sourceSet} of ${module.path || 'the root project'}.`,
      ),
  );

  for (const command of commands) {
    const maven = argumentsOf(command, /(?:^|[\\/])mvn[wd]?(?:\.cmd)?$/);
    for (const entry of inMaven) {
      const goal = maven && mavenGoalRunning(layout, command.directory, maven, entry);
      if (goal) add(entry.file.file, goal);
    }
    const gradle = argumentsOf(command, /(?:^|[\\/])gradlew?(?:\.bat)?$/);
    if (!gradle || inGradle.length === 0) continue;
    const call = readGradleCall(command.directory, gradle);
    const unexplained = new Set(call.tasks.map(({ selector }) => selector).filter(soundsLikeTests));
    for (const { entry, tasks } of inGradle) {
      for (const [selector, task] of gradleTasksRunning(layout, call, entry, tasks)) {
        unexplained.delete(selector);
        add(entry.file.file, task);
      }
    }
    for (const selector of unexplained) {
      warnings.add(`${command.source}: could not tell which tests the Gradle task ${selector} runs.`);
    }
  }
  return { plans, warnings: [...warnings] };
}
