/** Which runner a file belongs to, and in which package of a monorepo that runner starts. */
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { isObject } from '../../../../model/values.js';
import { isWithin, nameOf, pathIn } from '../../../../model/paths.js';
import { dataOf } from '../../../../toolchains/read.js';
import { PROGRAMS } from './runners.js';

export interface Home {
  /** Empty when none is known. */
  runner: string;
  directory: string;
}

function directoryOf(layout: Layout, runner: string, above: string[]): string | undefined {
  const word = runner === 'node:test' ? '--test' : runner;
  const packages = above.map((directory) => {
    const manifest = dataOf(layout, pathIn(directory, 'package.json'));
    const names = layout.filesIn(directory).map(nameOf);
    const isNamed = JSON.stringify(manifest).includes(word);
    const hasConfig =
      isObject(manifest[runner]) ||
      names.some(
        (name) => name.startsWith(`.${runner}rc`) || (name.startsWith(runner) && /\.(?:config|workspace)\./.test(name)),
      ) ||
      (runner === 'vitest' && isNamed && names.some((name) => name.startsWith('vite.config.')));
    // Vitest looks for a config in the folders above, and then reads its paths from the wrong place.
    const hasScript = runner !== 'vitest' && JSON.stringify(manifest.scripts ?? {}).includes(word);
    return { directory, isNamed, startsHere: hasConfig || hasScript };
  });
  return (packages.find(({ startsHere }) => startsHere) ?? packages.find(({ isNamed }) => isNamed))?.directory;
}

export function homeFinder(layout: Layout): (file: InventoryFile) => Home {
  const known = new Map<string, Home>();
  return ({ framework, project }) => {
    const key = `${framework} ${project}`;
    const home = known.get(key) ?? homeOf(layout, framework, project);
    known.set(key, home);
    return home;
  };
}

function homeOf(layout: Layout, framework: string, project: string): Home {
  const above = layout.projects
    .filter(({ stack, directory }) => stack.startsWith('node') && isWithin(directory, project))
    .toSorted((one, other) => other.directory.length - one.directory.length);
  const runner = Object.hasOwn(PROGRAMS, framework) ? framework : (above.flatMap((one) => one.frameworks)[0] ?? '');
  const folders = above.map(({ directory }) => directory);
  return { runner, directory: directoryOf(layout, runner, folders) ?? project };
}
