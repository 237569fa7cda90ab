/** The one place where `changed`, `budget` and `shard` narrow the suites down to tests. */
import type { Context, Task } from '../../execution/task.js';
import type { TestRecord } from '../../model/reach.js';
import type { ListedTest } from '../../model/reports.js';
import type { RunSelection } from '../../model/run-report.js';
import { declaredIn } from './declared.js';

/** What is to run of one suite. */
export interface Choice {
  task: Task;
  /** Empty where only its command knows its tests. */
  declared: readonly ListedTest[];
  /** `all` runs it whole. With none it is not started. */
  tests: readonly ListedTest[] | 'all';
}

export interface Selecting {
  context: Context;
  record: TestRecord | undefined;
  /** A step adds what it has to say. */
  selection: RunSelection;
  warnings: string[];
}

export type Step = (choices: Choice[], selecting: Selecting) => Choice[] | Promise<Choice[]>;

/** In the order in which they apply. */
function stepsOf({ options }: Context): [RunSelection['modes'][number], Step][] {
  const steps: ReturnType<typeof stepsOf> = [];
  if (options.changed) steps.push(['changed', async (...given) => (await import('./changed.js')).byChange(...given)]);
  return steps;
}

export async function declaredBy(tasks: readonly Task[], context: Context): Promise<ListedTest[][]> {
  const all = await declaredIn(context, [...new Set(tasks.flatMap(({ testFiles }) => testFiles ?? []))]);
  return tasks.map(({ testFiles, leavesOut }) => {
    const files = new Set(testFiles);
    return all.filter((test) => files.has(test.file) && !leavesOut?.(test));
  });
}

export async function select(
  tasks: Task[],
  context: Context,
  warnings: string[],
): Promise<{ tasks: Task[]; selection: RunSelection | null }> {
  const steps = stepsOf(context);
  if (steps.length === 0) return { tasks, selection: null };
  const record = (await import('../../evidence/record/index.js')).readRecord(context.layout.root, warnings);
  const declared = await declaredBy(tasks, context);
  const selection: RunSelection = {
    modes: steps.map(([mode]) => mode),
    hasRecord: record !== undefined,
    selected: 0,
    total: declared.flat().length,
    widened: [],
    notes: [],
  };
  let choices = tasks.map((task, index): Choice => ({ task, declared: declared[index]!, tests: 'all' }));
  for (const [, step] of steps) choices = await step(choices, { context, record, selection, warnings });
  for (const choice of choices) selection.selected += (choice.tests === 'all' ? choice.declared : choice.tests).length;
  return { tasks: choices.map(({ task, tests }) => (tests === 'all' ? task : { ...task, only: tests })), selection };
}
