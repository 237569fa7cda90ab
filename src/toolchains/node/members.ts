/** Whether a runner that starts in a workspace's root also runs a member. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Layout } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import type { Project } from '../../model/project.js';
import { pathBelow } from '../selection.js';
import { stringsOf } from '../manifests.js';
import { manifestsOf } from '../manifests-of.js';
import { COMPUTED, isSettings } from './config-data.js';
import { type Config, configsIn, isForTests, readConfig, readManifest } from './configs.js';
import type { Invocation } from './runners.js';
import { testScripts } from './scripts.js';

const readerOf = memoised(manifestsOf);

function configsOf({ directory }: Project, runner: string, layout: Layout): Config[] {
  const manifests = readerOf(layout);
  return configsIn(directory, manifests).filter(
    (one) => one.runner === runner && one.isUsual && isForTests(one, directory, manifests),
  );
}

export function isConfigured(project: Project, runner: string, layout: Layout): boolean {
  return configsOf(project, runner, layout).length > 0 || runner in readManifest(project.directory, readerOf(layout));
}

/** The patterns of the members that a root config lists: none where they may be any, undefined where it lists none. */
function memberPatterns(root: Project, runner: string, layout: Layout): string[] | undefined {
  if (runner !== 'vitest' && runner !== 'jest') return undefined;
  const manifests = readerOf(layout);
  const listIn = (settings: unknown): unknown =>
    isSettings(settings)
      ? (settings.projects ?? settings.workspace ?? listIn(settings.test))
      : Array.isArray(settings)
        ? settings
        : undefined;
  const lists = configsOf(root, runner, layout).map(({ path }) => {
    const isList = /\.(?:workspace|projects)\./.test(path);
    if (!isList && !/\b(?:projects|workspace)["']?\s*[:,]/.test(manifests.text(path))) return undefined;
    const { settings, literals } = readConfig(path, manifests);
    const written = literals.filter(({ keys }) => /(?:^|\.)(?:projects|workspace)(?:\.|$)/.test(keys));
    return (
      listIn(settings) ?? written.map(({ keys, value }) => (/(?:projects|workspace)$/.test(keys) ? value : COMPUTED))
    );
  });
  const list = [listIn(readManifest(root.directory, manifests)[runner]), ...lists].find(Boolean);
  if (!list) return undefined;
  // A project that is computed, or written out in place, may reach into any member.
  const patterns = stringsOf(list);
  return patterns.length < [list].flat().length ? [] : patterns.map((one) => one.replace('<rootDir>', '.'));
}

/** Mocha looks in `test` alone, and node:test in the paths that it is given, unless they are told of the folder. */
function reaches(root: Project, { runner, args }: Invocation, folder: string): boolean {
  if (runner !== 'mocha' && runner !== 'node:test') return true;
  const words = [...args, ...(root.runnerSettings.spec ?? [])];
  const paths = words.filter((word) => !word.startsWith('-') && /[/*]|^(?:tests?|spec)$/.test(word));
  if (paths.length === 0) return runner === 'node:test' || folder.startsWith('test/');
  const [top = ''] = folder.split('/');
  return paths.some((path) => /^[*{]/.test(posix.normalize(path)) || posix.normalize(path).split('/')[0] === top);
}

function isPlain({ runner, program, args }: Invocation): boolean {
  return program[0] === runner && args.every((word) => word === '--run');
}

export function runsMember(layout: Layout, root: Project, start: Invocation, member: Project): boolean {
  const { runner } = start;
  const patterns = memberPatterns(root, runner, layout)?.map((one) => posix.normalize(one).replace(/\/$/, ''));
  const folder = pathBelow(root.directory, member.directory);
  if (patterns) {
    const paths = [folder, ...configsOf(member, runner, layout).map(({ path }) => pathBelow(root.directory, path))];
    const names = (pattern: string): boolean => paths.some((path) => picomatch.isMatch(path, pattern));
    if (patterns.some((one) => one.startsWith('!') && names(one.slice(1)))) return false;
    return patterns.length === 0 || patterns.some((one) => !one.startsWith('!') && names(one));
  }
  if (isConfigured(member, runner, layout)) return false;
  const own = testScripts(layout, member.directory)
    .flatMap(({ starts }) => starts)
    .find((one) => one.runner === runner && one.directory === member.directory);
  if (!own) return reaches(root, start, folder);
  // Both start the runner. The root stands for the member only if neither narrows or changes what is run.
  const searchesAll = (runner === 'vitest' || runner === 'jest') && !isConfigured(root, runner, layout);
  return searchesAll && own.isBare && isPlain(own) && isPlain(start);
}
