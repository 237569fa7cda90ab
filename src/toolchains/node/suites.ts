/** Which packages have a suite of a runner, and which are run from a workspace's root. */
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import type { Layout } from '../../model/layout.js';
import type { Project } from '../../model/project.js';
import { type Literal, literalsIn } from './config-literals.js';
import { stringsOf, valueAt } from '../manifests.js';
import type { Suite } from '../adapter.js';
import { manifestIn, scriptsIn, textAt } from './packages.js';
import { scriptsFor } from './scripts.js';

const CONFIGS: Record<string, RegExp> = {
  vitest: /^vite(?:st)?\.(?:config|workspace|projects)\./,
  jest: /^jest\.config\./,
  mocha: /^\.mocharc/,
  playwright: /^playwright\.config\./,
};
const IMPORTED = /(?:from|require\(|import)\s*['"](?:(vitest|node:test|ava)|@(playwright)\/test|@(jest)\/globals)['"]/;
const BORROWED_MOCK = /\{\s*mock\s*\}.*node:test/;
const HAVE_GLOBALS = new Set(['vitest', 'jest', 'mocha']);

function isBelow(inner: Project, outer: Project): boolean {
  return inner !== outer && (outer.directory === '' || inner.directory.startsWith(`${outer.directory}/`));
}

/** The runner's config files, with their text. */
export function configsOf(project: Project, runner: string, layout: Layout): { path: string; text: string }[] {
  return layout
    .filesIn(project.directory)
    .map((path) => posix.basename(path))
    .filter((name) => CONFIGS[runner]?.test(name))
    .map((path) => ({ path, text: textAt(join(layout.root, project.directory, path)) }))
    .filter(({ path, text }) => !path.startsWith('vite.') || /\btest\s*[:,]/.test(text));
}

function isConfigured(project: Project, runner: string, layout: Layout): boolean {
  return configsOf(project, runner, layout).length > 0 || runner in manifestIn(join(layout.root, project.directory));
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
function memberPatterns(root: Project, runner: string, layout: Layout): string[] | undefined {
  if (runner !== 'vitest' && runner !== 'jest') return undefined;
  const inManifest = valueAt(manifestIn(join(layout.root, root.directory)), runner, 'projects');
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

/** Mocha looks in `test` alone, and node:test in the paths that it is given, unless they are told of the folder. */
function reaches(root: Project, folder: string, runner: string, layout: Layout): boolean {
  if (runner !== 'mocha' && runner !== 'node:test') return true;
  const [script] = scriptsFor(runner, scriptsIn(join(layout.root, root.directory)));
  const words = [...(script?.args.map(({ text }) => text) ?? []), ...(root.runnerSettings.spec ?? [])];
  const paths = words.filter((word) => !word.startsWith('-') && /[/*]|^(?:tests?|spec)$/.test(word));
  if (paths.length === 0) return runner === 'node:test' || folder.startsWith('test/');
  const [top = ''] = folder.split('/');
  return paths.some((path) => /^[*{]/.test(posix.normalize(path)) || posix.normalize(path).split('/')[0] === top);
}

function runsMember(root: Project, member: Project, runner: string, layout: Layout): boolean {
  const patterns = memberPatterns(root, runner, layout)?.map((one) => posix.normalize(one).replace(/\/$/, ''));
  const folder = posix.relative(`/${root.directory}`, `/${member.directory}`);
  if (patterns) {
    const paths = [folder, ...configsOf(member, runner, layout).map(({ path }) => `${folder}/${path}`)];
    const names = (pattern: string): boolean => paths.some((path) => picomatch.isMatch(path, pattern));
    if (patterns.some((one) => one.startsWith('!') && names(one.slice(1)))) return false;
    return patterns.length === 0 || patterns.some((one) => !one.startsWith('!') && names(one));
  }
  const scriptIn = ({ directory }: Project): ReturnType<typeof scriptsFor> =>
    scriptsFor(runner, scriptsIn(join(layout.root, directory)));
  if (isConfigured(member, runner, layout)) return false;
  const [own] = scriptIn(member);
  if (!own) return reaches(root, folder, runner, layout);
  // Both start the runner. The root stands for the member only if neither narrows or changes what is run.
  const isPlain = (one: typeof own | undefined): boolean =>
    one !== undefined && one.program === runner && one.args.every(({ text }) => /^(?:--)?run$/.test(text));
  const searchesAll = (runner === 'vitest' || runner === 'jest') && !isConfigured(root, runner, layout);
  return searchesAll && isPlain(own) && isPlain(scriptIn(root)[0]);
}

/** By what the file imports, or else by the runners that its package has. */
function isFileOf(runner: string, path: string, layout: Layout, { frameworks }: Project): boolean {
  const imported = IMPORTED.exec(textAt(join(layout.root, path)).replace(BORROWED_MOCK, ''))
    ?.slice(1)
    .find(Boolean);
  if (imported) return imported === runner;
  if (/(?:^|\/)cypress\/|\.cy\.\w+$/.test(path)) return false;
  const isEndToEnd = frameworks.includes('playwright') && layout.declaredLayerOf(path) === 'e2e';
  if (isEndToEnd) return runner === 'playwright';
  return HAVE_GLOBALS.has(runner) ? frameworks.includes(runner) : frameworks.length === 1 && frameworks[0] === runner;
}

export function nodeSuites(layout: Layout, runner: string): Suite[] {
  const packages = layout.projects
    .filter(({ stack }) => stack.startsWith('node'))
    .toSorted((one, other) => one.directory.length - other.directory.length);
  const isStarted = (project: Project): boolean =>
    isConfigured(project, runner, layout) ||
    scriptsFor(runner, scriptsIn(join(layout.root, project.directory))).length > 0;
  const started = new Set(packages.filter(isStarted));
  // node:test needs no dependency, so only its files may show it.
  const mayHaveIt = ({ frameworks }: Project): boolean => frameworks.includes(runner) || runner === 'node:test';
  const suites: (Suite & { testFiles: string[] })[] = [];
  const suiteOf = new Map<Project | undefined, (typeof suites)[number]>();
  for (const project of packages) {
    const above = suites.findLast((suite) => isBelow(project, suite.project));
    const isCovered = above && started.has(above.project) && runsMember(above.project, project, runner, layout);
    if (isCovered) suiteOf.set(project, above);
    else if (started.has(project) || mayHaveIt(project)) {
      const suite = { project, runner, testFiles: [] };
      suites.push(suite);
      suiteOf.set(project, suite);
    } else if (above && !started.has(above.project) && project.frameworks.length === 0) suiteOf.set(project, above);
  }
  for (const path of suites.length > 0 ? layout.files : []) {
    const suite = layout.roleOf(path) === 'test' ? suiteOf.get(layout.projectOf(path)) : undefined;
    if (suite && isFileOf(runner, path, layout, suite.project)) suite.testFiles.push(path);
  }
  return suites.filter(({ project, testFiles }) => {
    if (testFiles.length > 0) return true;
    const hasMembers = suites.some((other) => isBelow(other.project, project));
    if (started.has(project)) return !hasMembers;
    return packages.length === 1 && project.frameworks.join() === runner;
  });
}
