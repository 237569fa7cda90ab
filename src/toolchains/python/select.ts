/** Runs part of a project's tests: some files by their names, or some tests by a filter that our reporters apply. */
import { join, posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin, nameOf, pathFrom, pathIn, upwardsFrom } from '../../model/paths.js';
import type { SelectedTest } from '../adapter.js';
import { isIn, mapped, type Part, type Position } from '../parts.js';
import { textOf } from '../read.js';
import { asArgument, batchesOf, type CommandLine, fitsOneCommand, pathBelow } from '../selection.js';
import { shellLine } from '../shell/quote.js';
import { testFilesOf } from '../suites.js';
import { optionsOf } from './commands.js';
import { managerOf, portablePython } from './environment.js';
import type { OwnCommand } from './own-command.js';
import { setupOf } from './runner.js';

/** pytest reads these as the start of a test's name or parameters. */
const NOT_IN_ARGUMENT = /\[|::/;

/** Paths are absolute. */
interface Filter {
  tests: [file: string, owner: string, name: string][];
  /** The files of which every test runs, inherited and generated ones too. */
  whole: string[];
  /** The test files that need not be loaded. */
  idle: string[];
}

/** A file that cannot be named is reached through a folder that can, with all else in it ignored. */
function pytestArguments(layout: Layout, directory: string, path: string): string[] {
  const folder = upwardsFrom(path).find((above) => !NOT_IN_ARGUMENT.test(above)) ?? '';
  const ignored = layout.files
    .filter((other) => other.endsWith('.py') && isWithin(pathFrom(directory, folder), other))
    .map((other) => pathBelow(directory, other))
    .filter((other) => other !== path && !/^(?:__init__|conftest)\.py$/.test(nameOf(other)));
  return [`./${folder}`, ...ignored.map((other) => `--ignore=${other}`)];
}

/** Only pytest takes options from outside, so only there can a command that runs whole be narrowed. */
function narrowed(layout: Layout, project: string, own: OwnCommand, files: readonly string[]): CommandLine[] {
  if (!own.runsWhole || !own.startsOnce || own.start.runner !== 'pytest') return [];
  const chosen = new Set(files);
  const others = (testFilesOf(layout).get(layout.projectOf(pathIn(project, 'any.py'))) ?? []).filter(
    (file) => !chosen.has(file),
  );
  const options = others.map((file) => `--ignore=${pathBelow(own.start.directory, file)}`);
  const words = ['env', `PYTEST_ADDOPTS=${shellLine(options)}`, ...own.name.split(' ')];
  return fitsOneCommand(words) ? [{ directory: project, words }] : [];
}

/** The commands that run these files of a project as its own command would. None, where that would lose its set-up. */
export function selectionsOf(layout: Layout, project: string, files: readonly string[]): CommandLine[] {
  const { start, own } = setupOf(layout, project);
  if (own && !own.isPlain) return narrowed(layout, project, own, files);
  const { runner, directory, entry } = start;
  const paths = files.map((file) => pathBelow(directory, file));
  const isImportable = (path: string): boolean =>
    /^[\w/]+\.py$/.test(path) &&
    (!path.includes('/') || layout.has(pathFrom(directory, `${folderOf(path)}/__init__.py`)));
  const isPlain = (path: string): boolean =>
    runner === 'pytest' ? !NOT_IN_ARGUMENT.test(path) : runner === 'django' || isImportable(path);
  const spelt = (path: string): string =>
    runner === 'django' ? path.replace(/\.py$/, '').replaceAll('/', '.') : asArgument(path);
  const alone = (path: string): string[] =>
    runner === 'pytest'
      ? pytestArguments(layout, directory, path)
      : ['discover', '-s', `./${folderOf(path)}`, `--pattern=${nameOf(path).replaceAll(/[*?[]/g, '[$&]')}`];
  const variables = Object.entries(own?.variables ?? {}).map(([name, value]) => `${name}=${value}`);
  const words = [
    ...(variables.length > 0 ? ['env', ...variables] : []),
    ...portablePython(managerOf(layout, directory)),
    ...entry,
  ];
  // unittest's options are those of its discovery.
  const options =
    runner === 'unittest'
      ? []
      : optionsOf(
          start,
          layout.files.filter((file) => file.endsWith('.py')),
        );
  const selections = [
    ...batchesOf(paths.filter(isPlain).map(spelt)),
    ...paths.filter((path) => !isPlain(path)).map(alone),
  ];
  // An option's value may be optional, so the options come last.
  return selections.map((selection) => ({ directory, words: [...words, ...selection, ...options] }));
}

export function canSelect(layout: Layout, project: string): boolean {
  const { own } = setupOf(layout, project);
  // With no file chosen, the command is at its longest.
  return !own || own.isPlain || narrowed(layout, project, own, []).length > 0;
}

/** These files, and those that may inherit or import a test from them: any that names one, or a class in one. */
function withHeirs(layout: Layout, files: readonly string[]): Set<string> {
  const texts = layout.files
    .filter((file) => file.endsWith('.py') && /^(?:test|support)$/.test(layout.roleOf(file)))
    .map((file) => ({ file, words: new Set(textOf(layout, file).match(/\w+/g)) }));
  const found = new Set(files);
  for (const file of found) {
    const module = posix.parse(file.replace(/\/__init__\.py$/, '')).name;
    const names = [module, ...(textOf(layout, file).match(/(?<=^class )\w+/gm) ?? [])];
    for (const other of texts) if (names.some((name) => other.words.has(name))) found.add(other.file);
  }
  return found;
}

/** A filter only narrows what the project's command collects, and has no limit to its length. */
export function filterOf(layout: Layout, testFiles: readonly string[], tests: readonly SelectedTest[]): Filter {
  const needed = withHeirs(
    layout,
    tests.map(({ file }) => file),
  );
  return {
    tests: tests.map(({ file, suite, name }) => [join(layout.root, file), suite.at(-1) ?? '', name]),
    whole: [...new Set(tests.flatMap(({ file, withItsFile }) => (withItsFile ? join(layout.root, file) : [])))],
    idle: testFiles
      .filter((file) => !needed.has(file) && nameOf(file) !== '__init__.py')
      .map((file) => join(layout.root, file)),
  };
}

/** A test is sorted by the file that it is collected from, and by its function's name. */
export function positionOf({ file, name }: SelectedTest): Position {
  return { file, name };
}

/** With absolute paths. */
export function partOf({ root }: Layout, testFiles: readonly string[], part: Part): Part & Pick<Filter, 'idle'> {
  const idle = testFiles.filter((file) => !isIn(part.files, file) && nameOf(file) !== '__init__.py');
  const absolute = (file: string): string => join(root, file);
  return { ...part, files: mapped(part.files, absolute), idle: idle.map(absolute) };
}
