/** The configs of the JavaScript runners, read as data. */
import { posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import type { Project } from '../../model/project.js';
import { stringsOf, valueAt } from '../manifests.js';
import { type Literal, literalsIn } from './config-literals.js';
import { manifestIn } from './packages.js';
import { textOf } from '../read.js';
import { pathIn } from '../../model/paths.js';

const CONFIGS: Record<string, RegExp> = {
  vitest: /^vite(?:st)?\.(?:config|workspace|projects)\./,
  jest: /^jest\.config\./,
  mocha: /^\.mocharc/,
  playwright: /^playwright\.config\./,
};

/** The runner's config files, with their text. */
export function configsOf(project: Project, runner: string, layout: Layout): { path: string; text: string }[] {
  return layout
    .filesIn(project.directory)
    .map((path) => posix.basename(path))
    .filter((name) => CONFIGS[runner]?.test(name))
    .map((path) => ({ path, text: textOf(layout, pathIn(project.directory, path)) }))
    .filter(({ path, text }) => !path.startsWith('vite.') || /\btest\s*[:,]/.test(text));
}

export function isConfigured(project: Project, runner: string, layout: Layout): boolean {
  return configsOf(project, runner, layout).length > 0 || runner in manifestIn(layout, project.directory);
}

function literalsOrNone(path: string, text: string): Literal[] {
  try {
    return path.endsWith('.json') ? [] : literalsIn(path, text);
  } catch {
    // The layout has warned of a config that cannot be read.
    return [];
  }
}

/** The patterns of the members that a root config lists: none where they are computed, undefined where it lists none. */
export function memberPatterns(root: Project, runner: string, layout: Layout): string[] | undefined {
  if (runner !== 'vitest' && runner !== 'jest') return undefined;
  const inManifest = valueAt(manifestIn(layout, root.directory), runner, 'projects');
  if (inManifest) return stringsOf(inManifest);
  for (const { path, text } of configsOf(root, runner, layout)) {
    const isList = /\.(?:workspace|projects)\./.test(path);
    if (!isList && !/\b(?:projects|workspace)["']?\s*[:,]/.test(text)) continue;
    const literals = literalsOrNone(path, text);
    const listed = literals.filter(
      ({ keys }) => (isList && keys === '') || /(?:^|\.)(?:projects|workspace)$/.test(keys),
    );
    // A project that is written out in place may reach into any member.
    const hasInline = literals.some(({ keys }) => /(?:projects|workspace)\./.test(keys) || (isList && keys !== ''));
    return hasInline ? [] : listed.map(({ value }) => value.replace('<rootDir>', '.'));
  }
  return undefined;
}
