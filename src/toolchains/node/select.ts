/** The commands that run some test files alone, through the scripts that run them all. */
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { asArgument, type CommandLine, pathBelow } from '../selection.js';
import { runnersOfFile } from './files.js';
import { takenBy } from './operands.js';
import { managerOf } from './packages.js';
import { type Start, testScripts } from './scripts.js';
import { type NodeSuite, nodeSuites } from './suites.js';

/** These are no Node processes, so nothing can be preloaded into them. */
const OUTSIDE_NODE = new Set(['bun:test', 'deno']);

export interface Selection extends CommandLine {
  /** The files for each runner, relative to the root. Empty where the words themselves name them. */
  files: Map<string, string[]>;
}

export function commandOf(layout: Layout, { project, script, starts }: NodeSuite): string[] {
  return script === undefined ? starts[0]!.program : [managerOf(layout, project.directory).name, 'run', script];
}

/** By the runner that the suite is seen to start, where the file fits several. */
export function filesByRunner(
  layout: Layout,
  { starts, runner }: NodeSuite,
  files: readonly string[],
): Selection['files'] {
  return groupBy(files, (file) => {
    const runners = runnersOfFile(layout, file);
    return runners.find((id) => starts.some((start) => start.runner === id)) ?? runners[0] ?? runner;
  });
}

/** `test` may name only the unit tests, and leave the rest to another script. */
function runsOf(layout: Layout, suite: NodeSuite, selected: ReadonlySet<string>): [NodeSuite, string[]][] {
  const all = suite.testFiles.map((file) => ({ file }));
  const scripts = testScripts(layout, suite.project.directory).filter(({ name }) => name !== suite.script);
  const choices = [suite, ...scripts.map(({ name, starts }) => ({ ...suite, script: name, starts }))].map((choice) => {
    const isOwn = ({ runner }: Start): boolean => suite.starts.some((start) => start.runner === runner);
    const taken = choice.starts.filter(isOwn).flatMap((start) => takenBy(start, start.directory, all));
    return { choice, taken: new Set(taken.map(({ file }) => file)) };
  });
  const files = suite.testFiles.filter((file) => selected.has(file));
  return [...groupBy(files, (file) => choices.find(({ taken }) => taken.has(file))?.choice ?? suite)];
}

/** `unplaced` are the files that no suite runs. */
export function selectionsOf(
  layout: Layout,
  files: readonly string[],
): { selections: Selection[]; unplaced: string[] } {
  const suites = nodeSuites(layout);
  const runs = suites.flatMap((suite) => runsOf(layout, suite, new Set(files)));
  const selections = runs.map(([suite, own]): Selection => {
    const { directory } = suite.project;
    const words = commandOf(layout, suite);
    if (suite.script !== undefined || !OUTSIDE_NODE.has(suite.runner)) {
      return { directory, words, files: filesByRunner(layout, suite, own) };
    }
    return {
      directory,
      words: [...words, ...own.map((file) => asArgument(`./${pathBelow(directory, file)}`))],
      files: new Map(),
    };
  });
  const placed = new Set(runs.flatMap(([, own]) => own));
  return { selections, unplaced: files.filter((file) => !placed.has(file)) };
}
