/** Where a Gradle build starts, and what its settings script says of its projects. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { memoised } from '../../../model/memo.js';
import { nameOf, pathFrom, pathIn, upwardsFrom } from '../../../model/paths.js';
import { textOf } from '../../read.js';
import { blocksIn, captures, codeIn } from '../text.js';

/** Folders are relative to the root. */
export interface GradleSettings {
  folder: string;
  /** The projects that it renames or moves, by the path that `include` gives them. */
  changed: Map<string, { name: string; folder: string }>;
  includedBuilds: string[];
  /** The paths that it includes. `undefined` when code works some of them out. */
  included: Set<string> | undefined;
  /** The paths that it includes only under an `if`, each with that condition. */
  conditions: Map<string, string>;
}

const CHANGE =
  /[pP]roject\(\s*['"]:?([^'"]+)['"]\s*\)\??\.(name|projectDir)\s*=[^'"\n]*['"](?:\$[\w{}]+\/)?([^'"]+)['"]/g;

export function scriptIn(files: Pick<Layout, 'has'>, folder: string, kind: 'build' | 'settings'): string | undefined {
  return [`${kind}.gradle.kts`, `${kind}.gradle`].map((file) => pathIn(folder, file)).find((path) => files.has(path));
}

/** The folder where the Gradle build that holds this folder starts: the nearest with settings, else with a build script. */
export const gradleBuildOf = memoised((layout: Layout, folder: string): string | undefined => {
  const above = upwardsFrom(folder);
  return (
    above.find((start) => nameOf(start) === 'buildSrc' || scriptIn(layout, start, 'settings')) ??
    above.find((start) => scriptIn(layout, start, 'build'))
  );
});

const INCLUDE = /\binclude\b\s*(\([^)]*\)|(?:[^\n]*,\s*)*[^\n]*)/g;
const PATH = /["']:?([\w:.-]+)["']/g;

function includedIn(code: string): string[] {
  return captures(code, INCLUDE).flatMap((list) => captures(list, PATH).map((path) => `:${path}`));
}

function isListedWhole(code: string): boolean {
  const lists = captures(code, INCLUDE);
  const isComputed = lists.some((list) => /[^\s(),;}]/.test(list.replace(PATH, '')));
  return (
    lists.length > 0 && !isComputed && !/\bapply\b|\bincludeFlat\b|\b(?:projectDir|buildFileName)\b.*[$+]/.test(code)
  );
}

function conditionsIn(code: string): GradleSettings['conditions'] {
  const branches = blocksIn(code).filter(({ head }) => /^(?:if|else)\b/.test(head));
  const always = includedIn(branches.reduce((rest, { body }) => rest.replace(body, ''), code));
  const pairs = branches.flatMap(({ head, body }) => includedIn(body).map((path) => [path, head] as const));
  return new Map(pairs.filter(([path]) => !always.includes(path)));
}

export function settingsOf(layout: Layout, build: string): GradleSettings {
  return parseSettings(build, textOf(layout, scriptIn(layout, build, 'settings') ?? ''));
}

export function parseSettings(folder: string, text: string): GradleSettings {
  const code = codeIn(text);
  const changed: GradleSettings['changed'] = new Map();
  for (const [, path = '', property, value = ''] of code.matchAll(CHANGE)) {
    const usual = pathIn(folder, path.replaceAll(':', '/'));
    changed.set(`:${path}`, {
      ...(changed.get(`:${path}`) ?? { name: nameOf(usual), folder: usual }),
      ...(property === 'name' ? { name: value } : { folder: pathFrom(folder, value) }),
    });
  }
  return {
    folder,
    changed,
    includedBuilds: captures(code, /\bincludeBuild\s*\(?\s*["']([^"']+)/g).map((path) => pathFrom(folder, path)),
    included: isListedWhole(code) ? new Set(includedIn(code)) : undefined,
    conditions: conditionsIn(code),
  };
}

/** Whether the settings make a project of this folder. `undefined` when they cannot be read that far. */
export function isIncluded(settings: GradleSettings, folder: string): boolean | undefined {
  if (folder === settings.folder || [...settings.changed.values()].some((moved) => moved.folder === folder))
    return true;
  const path = `${projectPathOf(settings, folder)}:`;
  return settings.included && [...settings.included].some((listed) => `${listed}:`.startsWith(path));
}

/** As a command line names the project in a folder: `:core:data`. Empty for the root project. */
export function projectPathOf(settings: GradleSettings, folder: string): string {
  for (const [path, project] of settings.changed) {
    if (project.folder === folder) return path.slice(0, path.lastIndexOf(':') + 1) + project.name;
  }
  const inner = posix.relative(`/${settings.folder}`, `/${folder}`);
  return inner && `:${inner.replaceAll('/', ':')}`;
}
