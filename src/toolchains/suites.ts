import { groupBy } from '../model/group.js';
import type { Layout } from '../model/layout.js';
import { memoised } from '../model/memo.js';
import type { Project } from '../model/project.js';
import type { Suite } from './adapter.js';

/** The test files of each project. Those that belong to none are under `undefined`. */
export const testFilesOf = memoised((layout: Layout): ReadonlyMap<Project | undefined, readonly string[]> =>
  groupBy(
    layout.files.filter((file) => layout.roleOf(file) === 'test'),
    (file) => layout.projectOf(file),
  ),
);

/** One suite for each project that the runner runs. */
export function suitesOf(layout: Layout, runner: string, isOwn: (project: Project) => boolean): Suite[] {
  return layout.projects
    .filter(isOwn)
    .map((project) => ({ project, runner, testFiles: testFilesOf(layout).get(project) ?? [] }));
}
