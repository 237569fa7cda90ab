/** The files that one runner loads under one config. */
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import type Picomatch from 'picomatch';
import type { TestSearch } from '../../model/project.js';
import { COMPUTED, expressionOf, isSettings, type Settings } from './config-data.js';

type Loads = TestSearch['loads'];

const require = createRequire(import.meta.url);
const CODE = '?(c|m)[jt]s?(x)';
const NAMED_AS_TESTS = `**/*.{test,spec}.${CODE}`;
const JEST_DEFAULTS = [`**/__tests__/**/*.${CODE}`, `**/?(*.)+(spec|test).${CODE}`];
const CYPRESS_DEFAULTS = { e2e: `cypress/e2e/**/*.cy.${CODE}`, component: `**/*.cy.${CODE}` };

function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

/** A setting, or its default where nothing else may supply it. */
function setting(config: Settings, key: string, fallback: unknown): unknown {
  return config[key] ?? (config[COMPUTED] ? COMPUTED : fallback);
}

/** The folder that a setting names; missing when it is computed. */
function folderIn(base: string | undefined, value: unknown): string | undefined {
  if (base === undefined || typeof value !== 'string' || value.startsWith('/')) return undefined;
  return posix.join(base, value.replace('<rootDir>', '.'));
}

function isBelow(folder: string, path: string): boolean {
  return !posix.relative(`/${folder}`, `/${path}`).startsWith('..');
}

export function matching(base: string | undefined, patterns: readonly unknown[]): Loads {
  const expressions = patterns.filter((pattern) => pattern instanceof RegExp);
  const globs = patterns.filter((pattern) => typeof pattern === 'string');
  if (base === undefined || expressions.length + globs.length < patterns.length) return undefined;
  const wanted = globs
    .filter((glob) => glob && !/^!(?!\()/.test(glob))
    .map((glob) => posix.join(base, glob.replace('<rootDir>', '.')).replace(/\/$/, ''))
    // A folder stands for all that is below it.
    .flatMap((glob) => (glob.endsWith('*') ? [glob] : [glob, posix.join(glob, '**')]));
  let matches: ((path: string) => boolean) | undefined;
  return (path) =>
    (matches ??= (require('picomatch') as typeof Picomatch)(wanted, { dot: true }))(path) ||
    expressions.some((expression) => expression.test(`/${path}`));
}

function within(folders: readonly (string | undefined)[], loads: Loads): Loads {
  return loads && ((path) => folders.some((folder) => folder === undefined || isBelow(folder, path)) && loads(path));
}

/** A project that is named by its path has a config of its own, which is read by itself, or has the defaults. */
function ofProjects(projects: unknown, folder: string, read: Reader, inherited: Settings = {}): Loads[] {
  return listOf(projects).flatMap((project) => {
    if (isSettings(project)) return read({ ...inherited, ...project }, folder);
    return typeof project === 'string' ? read({}, folder) : [undefined];
  });
}

function ofJest(config: Settings, folder: string): Loads[] {
  if (config.projects) return ofProjects(config.projects, folder, ofJest);
  const root = folderIn(folder, setting(config, 'rootDir', '.'));
  const hasPreset = config.preset !== undefined && !/^(?:ts-jest|react-native)/.test(String(config.preset));
  const patterns = config.testRegex
    ? listOf(config.testRegex).map((source) => (typeof source === 'string' ? expressionOf(source) : source))
    : listOf(setting(config, 'testMatch', hasPreset ? COMPUTED : JEST_DEFAULTS));
  const roots = listOf(setting(config, 'roots', '.')).map((one) => folderIn(root, one));
  const [rooted, free] = [true, false].map((wanted) =>
    patterns.filter((pattern) => String(pattern).startsWith('<rootDir>') === wanted),
  );
  return [within(roots, matching(root ?? '**', rooted ?? [])), within(roots, matching('.', free ?? []))];
}

function ofVitest(config: Settings, folder: string): Loads[] {
  const test = setting(config, 'test', {});
  if (!isSettings(test) || typeof config.extends === 'string') return [undefined];
  const root = folderIn(folder, test.dir ?? test.root ?? config.root ?? '.');
  const projects = test.projects ?? test.workspace;
  const extra = ['benchmark', 'typecheck'].flatMap((key) => (isSettings(test[key]) ? listOf(test[key].include) : []));
  const include = listOf(setting(test, 'include', projects ? [] : NAMED_AS_TESTS));
  return [matching(root ?? '**', [...include, ...extra]), ...ofProjects(projects, folder, ofVitest)];
}

function ofPlaywright(config: Settings, folder: string): Loads[] {
  const { projects, ...shared } = config;
  // The spread in a project is nearly always that of a device.
  if (projects) return ofProjects(projects, folder, ofPlaywright, shared);
  const patterns = listOf(setting(config, 'testMatch', NAMED_AS_TESTS));
  return [within([folderIn(folder, setting(config, 'testDir', '.'))], matching('**', patterns))];
}

function ofCypress(config: Settings, folder: string): Loads[] {
  return Object.entries(CYPRESS_DEFAULTS).flatMap(([kind, fallback]) => {
    const part = setting(config, kind, undefined);
    if (part === undefined) return [];
    return [isSettings(part) ? matching(folder, listOf(setting(part, 'specPattern', fallback))) : undefined];
  });
}

function ofJasmine(config: Settings, folder: string): Loads[] {
  const base = folderIn(folder.replace(/(?:^|\/)spec\/support$/, ''), setting(config, 'spec_dir', '.'));
  return [matching(base, listOf(config.spec_files ?? COMPUTED))];
}

function ofAva(config: Settings, folder: string): Loads[] {
  return [matching(folder, listOf(config.files ?? COMPUTED))];
}

/** Mocha goes into the folders of a folder only when it is told to. */
export function mochaPatterns(sources: readonly unknown[]): string[] | undefined {
  if (!sources.every(isSettings) || sources.some((one) => one[COMPUTED] || one.extends || one.config || one.opts))
    return undefined;
  const named = sources.flatMap(({ spec }) => listOf(spec));
  if (!named.every((path) => typeof path === 'string')) return undefined;
  const below = sources.some(({ recursive }) => recursive) ? '**' : '*';
  return (named.length > 0 ? named : ['test']).map((path) =>
    /[*{]|\.\w+$/.test(path) ? path : posix.join(path, below),
  );
}

type Reader = (config: Settings, folder: string) => Loads[];

export const READERS: Record<string, Reader> = {
  jest: ofJest,
  vitest: ofVitest,
  playwright: ofPlaywright,
  cypress: ofCypress,
  jasmine: ofJasmine,
  ava: ofAva,
};

/** Projects have exclusions of their own, which are not read. Nor is an entry that is computed. */
function exclusionsOf(runner: string, config: unknown, folder: string): Loads {
  const own = isSettings(config) && runner === 'vitest' ? config.test : config;
  if (!isSettings(config) || !isSettings(own) || own.projects || own.workspace) return undefined;
  const written = (key: string): (string | RegExp)[] =>
    listOf(own[key]).filter((pattern) => typeof pattern === 'string' || pattern instanceof RegExp);
  if (runner === 'playwright') return matching('**', written('testIgnore'));
  if (runner === 'vitest') {
    const hasExceptions = written('exclude').some((glob) => String(glob).startsWith('!'));
    return hasExceptions
      ? undefined
      : matching(folderIn(folder, own.dir ?? own.root ?? config.root ?? '.'), written('exclude'));
  }
  const root = runner === 'jest' ? folderIn(folder, setting(own, 'rootDir', '.')) : undefined;
  if (root === undefined) return undefined;
  const rooted = (source: string): string => source.replace(/^<rootDir>\/?/, `^${posix.join('/', root, '/')}`);
  return matching(
    '.',
    written('testPathIgnorePatterns').map((source) => expressionOf(rooted(String(source)))),
  );
}

export function searchesOfConfig(runner: string, config: unknown, source: string): TestSearch[] {
  const [read, folder] = [READERS[runner], posix.dirname(source)];
  if (!read) return [{ runner, source }];
  const all = isSettings(config)
    ? read(config, folder)
    : Array.isArray(config)
      ? ofProjects(config, folder, read)
      : [undefined];
  const excludes = exclusionsOf(runner, config, folder);
  return all.map((loads) => ({ runner, source, loads, excludes }));
}
