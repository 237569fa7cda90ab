/** The one place where `changed`, `budget` and `shard` narrow the suites down to tests. */
import type { Attempt } from '../../execution/launch.js';
import type { Context, Task } from '../../execution/task.js';
import type { RunSelection } from '../../model/run-report.js';
import type { Choice, Step } from '../../selection/choice.js';
import { declaredBy } from '../../selection/declared.js';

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
  const { readStored, viewOf } = await import('../../evidence/record/index.js');
  const { part, warnings: problems } = readStored(context.layout.root);
  warnings.push(...problems);
  const record = part && viewOf(context.layout.root, part);
  const declared = await declaredBy(tasks, context);
  const selection: RunSelection = {
    modes: steps.map(([mode]) => mode),
    hasRecord: record !== undefined,
    selected: 0,
    total: declared.flat().length,
    base: null,
    widened: [],
    orderDependent: [],
    notes: [],
  };
  let choices = tasks.map((task, index): Choice => ({ task, declared: declared[index]!, tests: 'all' }));
  for (const [, step] of steps) choices = await step(choices, { context, record, part, selection, warnings });
  for (const choice of choices) selection.selected += (choice.tests === 'all' ? choice.declared : choice.tests).length;
  return {
    tasks: choices.map(({ task, tests }) => (tests === 'all' || task.parts ? task : { ...task, only: tests })),
    selection,
    async explain(task, attempt) {
      if (!record || !(task.only ?? task.parts) || !attempt.tests.some(({ status }) => status === 'failed')) return [];
      const own = declared[tasks.findIndex(({ name }) => name === task.name)]!;
      return (await import('./order.js')).settleOrder(task, attempt, context, { declared: own, record, selection });
    },
  };
}
