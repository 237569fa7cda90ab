import type { Context, Task } from '../../execution/task.js';
import type { ListedTest } from '../../model/reports.js';

/** The tests that these files and folders declare. The analysis is loaded only when it is needed. */
export async function declaredIn({ layout: { root }, options }: Context, paths: string[]): Promise<ListedTest[]> {
  if (paths.length === 0) return [];
  const { openWorkspace } = await import('../../analysis/workspace/index.js');
  const { listIn } = await import('../../analysis/workspace/list.js');
  return (await listIn(await openWorkspace({ root, cwd: root, config: options.config, paths }))).tests;
}

/** Each suite's tests. */
export async function declaredBy(tasks: readonly Task[], context: Context): Promise<ListedTest[][]> {
  const all = await declaredIn(context, [...new Set(tasks.flatMap(({ testFiles }) => testFiles ?? []))]);
  return tasks.map(({ testFiles, leavesOut }) => {
    const files = new Set(testFiles);
    return all.filter((test) => files.has(test.file) && !leavesOut?.(test));
  });
}
