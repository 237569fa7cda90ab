import type { Context, Task } from '../execution/task.js';
import { groupBy } from '../model/group.js';
import type { ListedTest } from '../model/reports.js';

/** Selecting, recording and judging all ask for the tests of the same files. */
const LISTED = new WeakMap<Context, Map<string, ListedTest[]>>();

/** The analysis is loaded only when it is needed. */
async function listed({ layout: { root }, options }: Context, paths: string[]): Promise<ListedTest[]> {
  const { openCachedWorkspace } = await import('../analysis/workspace/index.js');
  const { listIn } = await import('../analysis/workspace/list.js');
  const { config, cache } = options;
  return (await listIn(await openCachedWorkspace({ root, cwd: root, config, cache, paths }))).tests;
}

/** The tests that these files and folders declare. */
export async function declaredIn(context: Context, paths: string[]): Promise<ListedTest[]> {
  const known = LISTED.get(context) ?? new Map<string, ListedTest[]>();
  LISTED.set(context, known);
  if (paths.every((path) => known.has(path))) {
    const asked = new Set(paths);
    return [...known].flatMap(([file, tests]) => (asked.has(file) ? tests : []));
  }
  const tests = await listed(context, paths);
  for (const [file, own] of groupBy(tests, (test) => test.file)) known.set(file, own);
  for (const path of paths) if (context.layout.has(path) && !known.has(path)) known.set(path, []);
  return tests;
}

/** Each suite's tests. */
export async function declaredBy(tasks: readonly Task[], context: Context): Promise<ListedTest[][]> {
  const all = await declaredIn(context, [...new Set(tasks.flatMap(({ testFiles }) => testFiles ?? []))]);
  return tasks.map(({ testFiles, leavesOut }) => {
    const files = new Set(testFiles);
    return all.filter((test) => files.has(test.file) && !leavesOut?.(test));
  });
}
