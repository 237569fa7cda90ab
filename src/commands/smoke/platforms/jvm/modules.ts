/** The Gradle or Maven module that holds a test file. */
import { posix } from 'node:path';
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { gradleBuildOf } from '../../../../toolchains/jvm/gradle-build.js';
import { folderOf, isWithin, nameOf, pathIn, upwardsFrom } from '../../../../model/paths.js';
import { configurationsOf, type Configuration } from './build-logic.js';
import { captures, codeOf, scriptIn } from './sources.js';

export interface Module extends Configuration {
  tool: 'gradle' | 'maven';
  /** The folder that its build starts in. */
  build: string;
  folder: string;
  /** As a command line names it: `:core:data`, or `:artifact` in Maven. Empty for Gradle's root project. */
  path: string;
}

export interface Placed<File extends InventoryFile = InventoryFile> {
  file: File;
  module: Module;
  sourceSet: string;
}

/** Files that no Gradle or Maven build holds are left out. */
export function place<File extends InventoryFile>(layout: Layout, files: readonly File[]): Placed<File>[] {
  const modules = new Map<string, Module | undefined>();
  const builds = new Map<string, (folder: string) => Module>();
  const read = (folder: string): Module | undefined => {
    const build = gradleBuildOf(layout, folder);
    const hasPom = layout.has(pathIn(folder, 'pom.xml'));
    if (build === undefined || (hasPom && !layout.has(pathIn(build, 'gradlew')))) {
      return hasPom ? mavenModule(layout, folder) : undefined;
    }
    if (!builds.has(build)) builds.set(build, gradleModules(layout, build));
    return builds.get(build)?.(folder);
  };
  return files.flatMap((file) => {
    const below = file.file.slice(file.project === '' ? 0 : file.project.length + 1);
    // A Gradle module needs no script of its own, so `src` tells its folder.
    const [, inner = '', sourceSet = 'test'] = /^(?:(.*?)\/)??src\/([^/]+)\/(?:java|kotlin)\//.exec(below) ?? [];
    const folder = inner === '' ? file.project : pathIn(file.project, inner);
    if (!modules.has(folder)) modules.set(folder, read(folder));
    const module = modules.get(folder);
    return module ? [{ file, module, sourceSet }] : [];
  });
}

function gradleModules(layout: Layout, build: string): (folder: string) => Module {
  const settings = codeOf(layout, scriptIn(layout, build, 'settings') ?? '');
  const configurationOf = configurationsOf(layout, build, settings);
  const changes = [
    ...settings.matchAll(/roject\(["'](:[^"']+)["']\)\.(name|projectDir)\s*=[^"'\n]*["'](?:\$[\w{}]+\/)?([^"']+)/g),
  ];
  return (folder) => {
    const inner = posix.relative(`/${build}`, `/${folder}`);
    const moved = changes.find(
      ([, , key, to = '']) => key === 'projectDir' && posix.relative(`/${to}`, `/${inner}`) === '',
    );
    const included = moved?.[1] ?? (inner && `:${inner.replaceAll('/', ':')}`);
    const renamed = changes.find(([, from, key]) => key === 'name' && from === included)?.[3];
    const path = renamed ? included.slice(0, included.lastIndexOf(':') + 1) + renamed : included;
    return { tool: 'gradle', build, folder, path, ...configurationOf(folder) };
  };
}

/** A module's folder, and then each folder whose pom.xml lists the one before. */
export function aggregatorsOf(layout: Layout, folder: string): string[] {
  const lists = (above: string): boolean =>
    captures(codeOf(layout, pathIn(above, 'pom.xml')), /<module>\s*([^<]+?)(?:\/pom\.xml)?\s*</g).some((listed) =>
      isWithin(posix.join('/', above, listed, '.'), `/${folder}`),
    );
  const owner = folder === '' ? undefined : upwardsFrom(folderOf(folder)).find(lists);
  return owner === undefined ? [folder] : [folder, ...aggregatorsOf(layout, owner)];
}

function mavenModule(layout: Layout, folder: string): Module {
  const folders = aggregatorsOf(layout, folder);
  const poms = folders.map((above) => codeOf(layout, pathIn(above, 'pom.xml')));
  const artifact = /<artifactId>\s*([^<\s]+)/.exec(poms[0]?.replace(/<parent>[^]*?<\/parent>/, '') ?? '')?.[1] ?? '';
  const code = poms.join('\n');
  const plugins = captures(code, /<artifactId>\s*([\w-]+-plugin)\b/g);
  return { tool: 'maven', build: folders.at(-1) ?? folder, folder, path: `:${artifact}`, plugins, code };
}

/** Whether Failsafe runs the file, and not Surefire. */
export function isFailsafe({ file, module }: Placed): boolean {
  return module.plugins.includes('maven-failsafe-plugin') && /^IT|IT(?:Case)?\.\w+$/.test(nameOf(file.file));
}
