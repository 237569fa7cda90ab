/** Whether a runner that starts in a workspace's root also runs a member. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Layout } from '../../model/layout.js';
import type { Project } from '../../model/project.js';
import { pathBelow } from '../selection.js';
import { configsOf, isConfigured, memberPatterns } from './configs.js';
import type { Invocation } from './runners.js';
import { testScripts } from './scripts.js';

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
    const paths = [folder, ...configsOf(member, runner, layout).map(({ path }) => `${folder}/${path}`)];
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
