/** The one place where `changed`, `budget` and `shard` narrow the suites down to tests. */
import type { Attempt } from '../../execution/launch.js';
import type { Context, Task } from '../../execution/task.js';
import type { RunSelection } from '../../model/run-report.js';
import { type Step, taskOf } from '../../selection/choice.js';

/** In the order in which they apply. */
function stepsOf({ options }: Context): [RunSelection['modes'][number], Step][] {
  const steps: ReturnType<typeof stepsOf> = [];
  if (options.changed)
    steps.push(['changed', async (...given) => (await import('../../selection/changed.js')).byChange(...given)]);
  if (options.budget) steps.push(['budget', async (...given) => (await import('./budget.js')).byBudget(...given)]);
  if (options.shard) steps.push(['shard', async (...given) => (await import('./shard.js')).byShard(...given)]);
  return steps;
}

export interface Selected {
  tasks: Task[];
  selection: RunSelection | null;
  /** Looks into the failures of a narrowed suite, and gives warnings. */
  explain?(task: Task, attempt: Attempt): Promise<string[]>;
}

export async function select(tasks: Task[], context: Context, warnings: string[]): Promise<Selected> {
  const steps = stepsOf(context);
  if (steps.length === 0) return { tasks, selection: null };
  const { readStored } = await import('../../evidence/record/index.js');
  const { startSelection } = await import('../../selection/start.js');
  const stored = readStored(context.layout.root);
  warnings.push(...stored.warnings);
  const { choices: whole, selecting } = await startSelection(tasks, context, stored, warnings);
  const { selection, record } = selecting;
  selection.modes = steps.map(([mode]) => mode);
  let choices = whole;
  for (const [, step] of steps) choices = await step(choices, selecting);
  for (const choice of choices) selection.selected += (choice.tests === 'all' ? choice.declared : choice.tests).length;
  return {
    tasks: choices.map(taskOf),
    selection,
    async explain(task, attempt) {
      if (!record || !(task.only ?? task.parts) || !attempt.tests.some(({ status }) => status === 'failed')) return [];
      const own = whole.find((choice) => choice.task.name === task.name)!.declared;
      return (await import('./order.js')).settleOrder(task, attempt, context, { declared: own, record, selection });
    },
  };
}
