/**
 * Part of testworth. Runs a command whole, and narrows each test runner that it starts to some files:
 *   node only.cjs --runner=NAME FILE... -- COMMAND...
 */
import children = require('node:child_process');
import fs = require('node:fs');
import os = require('node:os');
import path = require('node:path');
import inject = require('./inject.cjs');
import steer = require('./steer.cjs');

export interface Only {
  /** Absolute paths, by runner. */
  files: Record<string, string[]>;
  /** A pattern for the titles. */
  titles?: string;
}

/** Absolute paths. */
export interface FileSet {
  /** Missing for all. */
  only?: readonly string[];
  except?: readonly string[];
  /** Also leave out the tests for which Mocha knows no file. */
  dropsUnplaced?: boolean;
}

const TITLE_FLAGS: Record<string, [flag: string, given: RegExp]> = {
  vitest: ['--testNamePattern', /^(?:-t|--testNamePattern)$/],
  jest: ['--testNamePattern', /^(?:-t|--testNamePattern)$/],
  mocha: ['--grep', /^(?:-[gf]|--f?grep)$/],
  playwright: ['--grep', /^(?:-g|--grep)$/],
};
const GLOB_SIGN = /[*?[{(]/g;

function real(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : path.resolve(file);
}

export function matcherOf({ only, except = [] }: FileSet): (file: string) => boolean {
  const [wanted, unwanted] = [only && new Set(only.map(real)), new Set(except.map(real))];
  return (file) => (wanted?.has(real(file)) ?? true) && !unwanted.has(real(file));
}

/** Jest 29 takes objects, and Jest 30 paths. Each passes over the other kind. */
export function jestFilter(files: FileSet, own?: string): (found: string[]) => Promise<{ filtered: unknown[] }> {
  return async (found) => {
    const kept: (string | { test: string })[] = own ? (await require(own)(found)).filtered : found;
    const paths = kept.map((one) => (typeof one === 'string' ? one : one.test));
    return { filtered: paths.filter(matcherOf(files)).flatMap((test) => [test, { test }]) };
  };
}

/** Jest takes one filter, so ours calls the script's. */
function filterJest(start: inject.Start, files: FileSet): void {
  const words = start.args.flatMap((word) => word.split(/(?<=^--filter)=/));
  const own = words.includes('--filter')
    ? [path.resolve(words[words.indexOf('--filter') + 1]!.replace('<rootDir>', '.'))]
    : [];
  steer.dropFlags(start, /^$/, /^--filter$/);
  steer.addFlags(start, `--filter=${steer.callerOf(start, __filename, 'jestFilter', files, ...own)}`);
}

type Globbed = string[] | Record<string, string[]>;

/** Vitest's own filters match parts of paths, and differently within each of its projects. */
export function vitestFilter(files: FileSet): unknown {
  const narrow = (found: string[]): string[] => found.filter(matcherOf(files));
  return class {
    onInit({ projects }: { projects: { globTestFiles(...args: unknown[]): Promise<Globbed> }[] }): void {
      for (const project of projects) {
        const glob = project.globTestFiles.bind(project);
        project.globTestFiles = async (...args): Promise<Globbed> => {
          const found = await glob(...args);
          if (Array.isArray(found)) return narrow(found);
          return Object.fromEntries(Object.entries(found).map(([kind, paths]) => [kind, narrow(paths)]));
        };
      }
    }
  };
}

interface Mocha {
  files: string[];
  suite: Record<'suites' | 'tests', { file?: string }[]>;
}

/** The other files still load, since any of them may hold hooks for the whole run. */
export function mochaFilter(entry: string, files: FileSet): void {
  const isWanted = matcherOf(files);
  steer.aroundMocha<Mocha>(entry, (mocha, run) => {
    mocha.files = mocha.files.filter(isWanted);
    for (const kind of ['suites', 'tests'] as const) {
      mocha.suite[kind] = mocha.suite[kind].filter(({ file }) => (file ? isWanted(file) : !files.dropsUnplaced));
    }
    return run();
  });
}

/** Takes the paths and globs out of the arguments, and returns those of the files that they had named. */
export function takeOperands(start: inject.Start, files: string[]): string[] {
  const isOperand = (word: string, index: number): boolean =>
    !word.startsWith('-') &&
    !(start.runner !== 'node:test' && /^-[^=]*$/.test(start.args[index - 1] ?? '')) &&
    (fs.existsSync(word) || word.search(GLOB_SIGN) >= 0);
  const subcommand = /^(?:playwright|cypress)$/.test(start.runner) ? start.args.splice(0, 1) : [];
  const operands = start.args.filter(isOperand);
  start.args = [...subcommand, ...start.args.filter((word, index) => !isOperand(word, index))];
  const names = (operand: string, file: string): boolean =>
    fs.existsSync(operand)
      ? `${file}${path.sep}`.startsWith(`${real(operand)}${path.sep}`)
      : (path.matchesGlob?.(path.relative('.', file), path.normalize(operand)) ?? true);
  return files.map(real).filter((file) => (operands.length > 0 ? operands : ['.']).some((one) => names(one, file)));
}

function nameFiles(start: inject.Start, files: string[]): void {
  const paths = files.map((file) => `./${path.relative('.', file).replaceAll(path.sep, '/')}`);
  const globs = paths.map((file) => file.replaceAll(GLOB_SIGN, '[$&]'));
  if (start.runner === 'playwright') {
    const patterns = files.map((file) => `^${file.replaceAll(/\W/g, (sign) => (sign > '~' ? sign : `\\${sign}`))}$`);
    start.args.splice(1, 0, ...patterns, '--pass-with-no-tests');
  } else if (start.runner === 'cypress')
    steer.addFlags(start, `--spec=${globs.map((glob) => glob.replaceAll(',', '?')).join(',')}`);
  // Node reads the paths as globs from version 21 on.
  else
    start.args.unshift(
      ...(start.runner === 'node:test' && Number.parseInt(process.versions.node) > 20 ? globs : paths),
    );
}

/** For the three runners that choose among the files that they find themselves. False for any other. */
export function filterFiles(start: inject.Start, files: FileSet): boolean {
  const { runner, entry } = start;
  if (runner === 'vitest') steer.addVitestReporter(start, steer.callerOf(start, __filename, 'vitestFilter', files));
  else if (runner === 'jest') filterJest(start, files);
  else if (runner === 'mocha')
    steer.addFlags(start, `--require=${steer.callerOf(start, __filename, 'mochaFilter', entry, files)}`);
  else return false;
  if (runner !== 'mocha' && !steer.hasFlag(start, /^--passWithNoTests$/)) steer.addFlags(start, '--passWithNoTests');
  return true;
}

export function filterTitles(start: inject.Start, titles: string | undefined): void {
  const [flag, given] = TITLE_FLAGS[start.runner] ?? [];
  if (titles && given && !steer.hasFlag(start, given)) steer.addFlags(start, `${flag}=${titles}`);
  if (titles && start.runner === 'node:test') start.nodeFlags.push(`--test-name-pattern=${titles}`);
}

export function hook(start: inject.Start, { files, titles }: Only): void {
  const { runner, entry } = start;
  steer.liftThresholds(start);
  if (runner === 'coverage' || runner === 'uvu' || (runner === 'node:test' && entry)) return;
  steer.stopWatching(start);
  if (!filterFiles(start, { only: Object.values(files).flat() })) {
    const own = takeOperands(start, files[runner] ?? []);
    // With no path, a runner would run every test.
    if (own.length === 0) process.exit(0);
    nameFiles(start, own);
  }
  filterTitles(start, titles);
}

function main(args: string[]): void {
  const files: Only['files'] = {};
  let list: string[] = [];
  for (const word of args.slice(0, args.indexOf('--'))) {
    if (word.startsWith('--runner=')) list = files[word.slice('--runner='.length)] ??= [];
    else list.push(path.resolve(word));
  }
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'testworth-only-'));
  const bins = localBins(process.cwd());
  const env = { ...process.env, PATH: [...bins, process.env.PATH].join(path.delimiter) };
  const [program = '', ...words] = args.slice(args.indexOf('--') + 1);
  const options = {
    stdio: 'inherit',
    env: { ...env, ...inject.install(folder, [[__filename, { files }]], env) },
  } as const;
  const ending = children.spawnSync(program, words, options);
  fs.rmSync(folder, { recursive: true, force: true });
  inject.end(ending);
}

function localBins(folder: string): string[] {
  const above = path.dirname(folder);
  return [path.join(folder, 'node_modules', '.bin'), ...(above === folder ? [] : localBins(above))];
}

if (require.main === module) main(process.argv.slice(2));
