/** pytest, unittest and Django's runner. */
import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { globMatcher } from '../../../../host/globs.js';
import { folderOf, isWithin, nameOf, pathIn, upwardsFrom, pathFrom } from '../../../../model/paths.js';
import { membershipOf } from '../../ci/membership.js';
import { namedBy, operandsOf, valuesOf } from '../../../../toolchains/arguments.js';
import { scriptedTiers } from '../../ci/selection.js';
import { asArgument, batchesOf, type CommandLine, pathBelow } from '../../../../toolchains/selection.js';
import { type CiCommand, type PlatformSupport, runningAt } from '../support.js';
import { pythonIn, setUpFor } from './set-up.js';

type Project = { directory: string; runner: string; files: InventoryFile[] };

const TAKES_VALUE = /^(?:-[kmcpnoWt]|--(?:cov|ignore|ignore-glob|deselect|rootdir|junit-?xml|basetemp|settings))$/;
/** pytest reads these as the start of a test's name or parameters. */
const NOT_IN_ARGUMENT = /\[|::/;

function runnerIn(layout: Layout, directory: string, files: InventoryFile[]): string {
  const declared = layout.projects.some((one) => one.directory === directory && one.frameworks.includes('pytest'));
  if (declared || files.some(({ framework }) => framework !== 'unittest')) return 'pytest';
  return layout.has(pathIn(directory, 'manage.py')) ? 'django' : 'unittest';
}

function projectsOf(layout: Layout, selected: InventoryFile[], all: readonly InventoryFile[]): Project[] {
  return [...groupBy(selected, ({ project }) => project)].map(([directory, files]) => {
    const own = all.filter(({ project }) => project === directory);
    return { directory, files, runner: runnerIn(layout, directory, own) };
  });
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

function launchesOf(layout: Layout, { directory, runner, files }: Project): CommandLine[] {
  const paths = files.map(({ file }) => pathBelow(directory, file));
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
  const start = [...pythonIn(layout, directory), ...(runner === 'django' ? ['manage.py', 'test'] : ['-m', runner])];
  const selections = [
    ...batchesOf(paths.filter(isPlain).map(spelt)),
    ...paths.filter((path) => !isPlain(path)).map(alone),
  ];
  return selections.map((selection) => ({ directory, words: [...start, ...selection] }));
}

function runBy(layout: Layout, files: readonly InventoryFile[], { words, directory }: CiCommand): Project | undefined {
  const at = words.findIndex(
    (word, index) =>
      /^(?:py\.?test|unittest)$/.test(nameOf(word)) || (word === 'test' && words[index - 1]?.endsWith('manage.py')),
  );
  if (at < 0 || words.slice(0, at).some((word) => /^(?:install|add|uninstall|show|mkdir|grep)$/.test(word)))
    return undefined;
  const runner = words[at] === 'test' ? 'django' : words[at] === 'unittest' ? 'unittest' : 'pytest';
  const args = words.slice(at + 1);
  const own = files.filter(({ framework }) => runner === 'pytest' || framework === 'unittest');
  const matcherOf = (operand: string): ((path: string) => boolean) => {
    const path = pathFrom(directory, operand.replace(/::.*/, ''));
    const module = pathFrom(directory, operand.replaceAll('.', '/'));
    const matches = globMatcher(runner === 'pytest' ? [path] : [path, module]);
    return (file) => matches(file) || (runner !== 'pytest' && isWithin(file.replace(/\.py$/, ''), module));
  };
  const below = own.filter(({ file }) => isWithin(directory, file));
  const settings = layout.projects.find((one) => one.directory === directory && one.stack === 'python')?.runnerSettings;
  const named =
    namedBy(operandsOf(args, TAKES_VALUE), own, matcherOf) ??
    namedBy(runner === 'pytest' ? (settings?.testpaths ?? []) : [], below, matcherOf);
  const ignored = new Set(namedBy(valuesOf(args, /^--ignore(?:-glob)?$/), own, matcherOf));
  return { directory, runner, files: (named ?? below).filter((file) => !ignored.has(file)) };
}

export const python: PlatformSupport = {
  membership: (layout, files, commands) => membershipOf(commands, (command) => runBy(layout, files, command)),
  generate(files, generation) {
    const { layout } = generation;
    return {
      ...scriptedTiers('python', files, generation, (selected) =>
        projectsOf(layout, selected, files).flatMap((project) => launchesOf(layout, project)),
      ),
      setUp: setUpFor(layout, projectsOf(layout, runningAt('T2', files), files)),
      notes: ["Commit the scripts in python/, and check that the workflow's Install step has what the tests need."],
    };
  },
};
