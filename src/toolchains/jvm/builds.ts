/** Which folders start a Maven or Gradle build, and which are modules of one. */
import { join } from 'node:path';
import { findProgram } from '../../host/programs.js';
import type { Layout } from '../../model/layout.js';
import { isWithin, pathIn, upwardsFrom } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { gradleBuildOf, isIncluded, scriptIn, settingsOf } from './gradle/settings.js';
import { aggregatorsOf } from './maven/reactor.js';

export type Tool = 'maven' | 'gradle';

/** Where Maven and Gradle could both build a folder, a Gradle wrapper decides. */
export function toolOf(layout: Layout, folder: string): Tool | undefined {
  const build = gradleBuildOf(layout, folder);
  if (!layout.has(pathIn(folder, 'pom.xml'))) return build === undefined ? undefined : 'gradle';
  if (build === undefined || !layout.has(pathIn(build, 'gradlew'))) return 'maven';
  const isProject = isIncluded(settingsOf(layout, build), folder) ?? scriptIn(layout, folder, 'build') !== undefined;
  return isProject ? 'gradle' : 'maven';
}

/** For a folder with build files of its own. */
function ownToolOf(layout: Layout, folder: string): Tool | undefined {
  return scriptIn(layout, folder, 'build') || scriptIn(layout, folder, 'settings') ? toolOf(layout, folder) : 'maven';
}

/** The folder in which the build of a module starts. */
export function buildOf(layout: Layout, tool: Tool, folder: string): string {
  if (tool === 'gradle') return gradleBuildOf(layout, folder) ?? folder;
  return aggregatorsOf(layout, folder).findLast((start) => ownToolOf(layout, start) === 'maven') ?? folder;
}

export function buildSuites(layout: Layout, tool: Tool): Suite[] {
  const projects = layout.projects.filter(
    ({ stack, directory }) => (stack === 'java' || stack === 'kotlin') && ownToolOf(layout, directory) === tool,
  );
  const builds = new Map(projects.map(({ directory }) => [directory, buildOf(layout, tool, directory)]));
  const tests = layout.files.filter((path) => /\.(?:java|kt)$/.test(path) && layout.roleOf(path) === 'test');
  const roots = projects.filter(({ directory }) => builds.get(directory) === directory);
  const suites = roots.map((project) => ({
    project,
    runner: tool,
    testFiles: tests.filter((path) => builds.get(layout.projectOf(path)?.directory ?? '/') === project.directory),
  }));
  // A build inside another that has no tests is build logic or a sample.
  const isInner = (folder: string): boolean =>
    roots.some(({ directory }) => directory !== folder && isWithin(directory, folder));
  return suites.filter(({ project, testFiles }) => testFiles.length > 0 || !isInner(project.directory));
}

/** The nearest wrapper script, as a path from the root. */
export function wrapperAbove(layout: Layout, folder: string, script: string): string | undefined {
  return upwardsFrom(folder)
    .map((above) => pathIn(above, script))
    .find((path) => layout.has(path));
}

/** Git and archives can lose a wrapper's executable bit, so `sh` starts it then. */
export function wrapperOf(layout: Layout, directory: string, name: string, onWindows: string): string[] | undefined {
  const file = process.platform === 'win32' ? onWindows : name;
  const wrapper = wrapperAbove(layout, directory, file);
  if (wrapper === undefined) return undefined;
  const path = join(layout.root, wrapper);
  return file === onWindows || findProgram(path) ? [path] : ['sh', path];
}
