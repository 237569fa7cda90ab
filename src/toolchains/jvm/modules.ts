/** The Gradle or Maven module that holds a test file. */
import escapeRegExp from 'escape-string-regexp';
import type { Layout } from '../../model/layout.js';
import { pathIn } from '../../model/paths.js';
import { pathBelow } from '../selection.js';
import { buildOf, type Tool, toolOf } from './builds.js';
import type { TestSource } from './classes.js';
import { androidBuildsOf } from './gradle/android.js';
import { type Configuration, configurationsOf } from './gradle/build-logic.js';
import { isIncluded, projectPathOf, settingsOf } from './gradle/settings.js';
import { aggregatorsOf, pomOf } from './maven/reactor.js';
import { captures } from './text.js';

export interface Module extends Configuration {
  tool: Tool;
  /** The folder that its build starts in. */
  build: string;
  folder: string;
  /** As a command line names it: `:core:data`, or `:artifact` in Maven. Empty for Gradle's root project. */
  path: string;
  /** False for a folder that Gradle's settings leave out. */
  isIncluded: boolean;
  /** The `if` under which the settings include it. */
  condition?: string | undefined;
  /** Its build has Android modules. */
  mayBeAndroid?: boolean;
}

export interface Placed<File = TestSource> {
  file: File;
  module: Module;
  sourceSet: string;
}

/** Files that no Gradle or Maven build holds are left out. `known` is for a caller that has chosen the tool, or
 * prefers Maven wherever there is a POM. */
export function place<File extends { file: string }>(
  layout: Layout,
  files: readonly File[],
  known?: Tool | 'maven-first',
): Placed<File>[] {
  const modules = new Map<string, Module | undefined>();
  const builds = new Map<string, (folder: string) => Module>();
  const read = (folder: string): Module | undefined => {
    const chosen = known === 'maven-first' ? layout.has(pathIn(folder, 'pom.xml')) && 'maven' : known;
    const tool = chosen || toolOf(layout, folder);
    if (tool !== 'gradle') return tool && mavenModule(layout, folder);
    const build = buildOf(layout, tool, folder);
    if (!builds.has(build)) builds.set(build, gradleModules(layout, build));
    return builds.get(build)?.(folder);
  };
  return files.flatMap((file) => {
    const project = layout.projectOf(file.file)?.directory ?? '';
    // A Gradle module needs no script of its own, so `src` tells its folder.
    const path = pathBelow(project, file.file);
    const [, inner = '', set = 'test', stray] =
      /^(?:(.*?)\/)??src\/([^/]+)\/(?:java|kotlin|groovy|scala)\//.exec(path) ??
      /^()src\/(\w*[tT]est)\/([^/]+)\//.exec(path) ??
      [];
    const folder = inner === '' ? project : pathIn(project, inner);
    if (!modules.has(folder)) modules.set(folder, read(folder));
    const module = modules.get(folder);
    // Beside `java` and `kotlin`, a folder is compiled only if the build names it or its parent.
    const isLeftOut =
      stray &&
      module?.tool === 'gradle' &&
      !new RegExp(`srcDir[^\\n]*\\bsrc/${set}(?:/${escapeRegExp(stray)}|/?["'])`).test(module.code);
    return module ? [{ file, module, sourceSet: isLeftOut ? `${set}/${stray}` : set }] : [];
  });
}

/** The versions of Java that a module's build asks for. */
export function javaVersionsOf({ code }: Module): number[] {
  const asked = /(?:jvmToolchain\(|JavaLanguageVersion\.of\(|<(?:java\.version|maven\.compiler\.\w+)>)(\d+)/g;
  return captures(code, asked).map(Number);
}

function gradleModules(layout: Layout, build: string): (folder: string) => Module {
  const settings = settingsOf(layout, build);
  const configurationOf = configurationsOf(layout, settings);
  const mayBeAndroid = androidBuildsOf(layout).has(build);
  return (folder) => ({
    tool: 'gradle',
    build,
    folder,
    path: projectPathOf(settings, folder),
    isIncluded: isIncluded(settings, folder) ?? true,
    condition: settings.conditions.get(projectPathOf(settings, folder)),
    mayBeAndroid,
    ...configurationOf(folder),
  });
}

function mavenModule(layout: Layout, folder: string): Module {
  const poms = aggregatorsOf(layout, folder).map((above) => pomOf(layout, above));
  return {
    tool: 'maven',
    build: buildOf(layout, 'maven', folder),
    folder,
    path: `:${pomOf(layout, folder).artifact ?? ''}`,
    isIncluded: true,
    plugins: poms.flatMap(({ plugins }) => plugins),
    code: poms.map(({ code }) => code).join('\n'),
  };
}
