/** Which folders start a Maven or Gradle build, and which are modules of one. */
import { join, posix } from 'node:path';
import { findProgram } from '../../host/programs.js';
import type { Layout } from '../../model/layout.js';
import { gradleBuildOf } from './gradle-build.js';
import { isWithin, pathIn, upwardsFrom } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { textOf } from '../reports.js';

type Tool = 'maven' | 'gradle';

function holds(layout: Layout, directory: string, name: RegExp): boolean {
  return layout.filesIn(directory).some((path) => name.test(posix.basename(path)));
}

/** Where a folder has both builds, a Gradle wrapper decides. */
function toolOf(layout: Layout, directory: string): Tool | undefined {
  const isGradle = holds(layout, directory, /^(?:build|settings)\.gradle(?:\.kts)?$/);
  if (!layout.has(pathIn(directory, 'pom.xml'))) return isGradle ? 'gradle' : undefined;
  return isGradle && layout.has(pathIn(directory, 'gradlew')) ? 'gradle' : 'maven';
}

export function pomOf(layout: Layout, directory: string): string {
  return textOf(join(layout.root, directory, 'pom.xml')).replace(/<!--[^]*?-->/g, '');
}

/** A folder and every module that its build can take in. */
export function reactorOf(layout: Layout, directory: string): string[] {
  const modules = new Set([directory]);
  for (const parent of modules) {
    for (const [, name = ''] of pomOf(layout, parent).matchAll(/<(?:module|subproject)>\s*([^<]+?)\s*</g)) {
      const path = posix.join(parent, name.replace(/[^/]*\.xml$/, ''), '.');
      modules.add(path === '.' ? '' : path);
    }
  }
  return [...modules];
}

/** From each project's folder to the folder whose build runs it. */
function buildsOf(layout: Layout, tool: Tool, folders: string[]): Map<string, string> {
  if (tool === 'gradle') {
    return new Map(folders.map((folder) => [folder, gradleBuildOf(layout, folder) ?? folder]));
  }
  // The largest reactor comes last, and so wins.
  const reactors = folders.map((folder) => reactorOf(layout, folder)).toSorted((a, b) => a.length - b.length);
  return new Map(reactors.flatMap((modules) => modules.map((module) => [module, modules[0]!] as const)));
}

export function buildSuites(layout: Layout, tool: Tool): Suite[] {
  const projects = layout.projects.filter(
    ({ stack, directory }) => (stack === 'java' || stack === 'kotlin') && toolOf(layout, directory) === tool,
  );
  if (projects.length === 0) return [];
  const builds = buildsOf(
    layout,
    tool,
    projects.map(({ directory }) => directory),
  );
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

/** The nearest wrapper script. Git and archives can lose its executable bit, so `sh` starts it then. */
export function wrapperOf(layout: Layout, directory: string, name: string, onWindows: string): string[] | undefined {
  const file = process.platform === 'win32' ? onWindows : name;
  const folder = upwardsFrom(directory).find((above) => layout.has(pathIn(above, file)));
  if (folder === undefined) return undefined;
  const path = join(layout.root, folder, file);
  return file === onWindows || findProgram(path) ? [path] : ['sh', path];
}
