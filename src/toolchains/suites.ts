import type { Layout } from '../model/layout.js';
import type { Project } from '../model/project.js';
import type { Suite } from './adapter.js';

const testFilesByLayout = new WeakMap<Layout, Map<Project | undefined, string[]>>();

/** The test files of each project. Those that belong to none are under `undefined`. */
export function testFilesOf(layout: Layout): ReadonlyMap<Project | undefined, readonly string[]> {
  let byProject = testFilesByLayout.get(layout);
  if (byProject) return byProject;
  byProject = new Map();
  for (const file of layout.files) {
    if (layout.roleOf(file) !== 'test') continue;
    const project = layout.projectOf(file);
    if (!byProject.has(project)) byProject.set(project, []);
    byProject.get(project)!.push(file);
  }
  testFilesByLayout.set(layout, byProject);
  return byProject;
}

/** One suite for each project that the runner runs. */
export function suitesOf(layout: Layout, runner: string, isOwn: (project: Project) => boolean): Suite[] {
  return layout.projects
    .filter(isOwn)
    .map((project) => ({ project, runner, testFiles: testFilesOf(layout).get(project) ?? [] }));
}
