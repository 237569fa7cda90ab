/** Where every selection starts: each suite whole, and the record if there is one. */
import { type Stored, viewOf } from '../evidence/record/index.js';
import type { Context, Task } from '../execution/task.js';
import type { RunSelection } from '../model/run-report.js';
import type { Choice, Selecting } from './choice.js';
import { declaredBy } from './declared.js';

export async function startSelection(
  tasks: readonly Task[],
  context: Context,
  { part }: Stored,
  warnings: string[],
): Promise<{ choices: Choice[]; selecting: Selecting }> {
  const declared = await declaredBy(tasks, context);
  const selection: RunSelection = {
    modes: [],
    hasRecord: part !== undefined,
    selected: 0,
    total: declared.flat().length,
    base: null,
    widened: [],
    orderDependent: [],
    notes: [],
  };
  return {
    choices: tasks.map((task, index) => ({ task, declared: declared[index]!, tests: 'all' })),
    selecting: { context, record: part && viewOf(context.layout.root, part), part, selection, warnings },
  };
}
