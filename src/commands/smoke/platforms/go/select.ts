/** Go selects by package and name, so each package's names go to that package alone. */
import escapeRegExp from 'escape-string-regexp';
import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { folderOf, nameOf } from '../../../../model/paths.js';
import { batchesOf, type CommandLine, pathBelow } from '../../../../toolchains/selection.js';
import { type Declared, declaredIn } from './declared.js';

type Starter = Declared['functions'][number];

const STARTS_GINKGO = /\bRunSpecs\w*\(/;
const STARTS_GOCHECK = /\bTestingT\(/;

function exactly(names: string[]): string {
  return `^(${[...new Set(names)].map(escapeRegExp).join('|')})$`;
}

function packageOf(layout: Layout, folder: string): Declared[] {
  return layout
    .filesIn(folder)
    .filter((path) => path.endsWith('_test.go'))
    .map((path) => declaredIn(layout, path));
}

/** The flags of each run that a package needs. One run without flags is the whole package. */
function selectionsIn(built: Declared[], files: InventoryFile[], all: readonly InventoryFile[]): string[][] {
  const chosen = built.filter(({ file }) => files.some((one) => one.file === file));
  const methods = built.flatMap((one) => one.methods);
  const suitesOf = ({ body }: Starter): string[] => {
    const words = new Set(/\bsuite\.Run\(/.test(body) ? body.match(/\w+/g) : []);
    return methods.map(({ suite }) => suite).filter((suite) => words.has(suite));
  };
  const isStarter = (one: Starter): boolean =>
    STARTS_GINKGO.test(one.body) || STARTS_GOCHECK.test(one.body) || suitesOf(one).length > 0;
  const hasTests = (one: Declared): boolean =>
    one.methods.length > 0 ||
    one.functions.some((each) => !isStarter(each)) ||
    all.some(({ file, framework }) => file === one.file && framework === 'ginkgo');
  if (built.every((one) => chosen.includes(one) || !hasTests(one))) return [[]];

  const functions = built.flatMap((one) => one.functions);
  const own = chosen.flatMap((one) => one.methods);
  const through = (starters: Starter[], flags: string[]): string[][] =>
    starters.length > 0 && flags.length > 0 ? [['-run', exactly(starters.map(({ name }) => name)), ...flags]] : [];
  const filter = (flag: string, names: string[]): string[] => (names.length > 0 ? [`${flag}=${exactly(names)}`] : []);
  const plain = chosen.flatMap((one) => one.functions).filter((one) => !isStarter(one));
  const specs = files.filter(({ tests }) => tests.some(({ framework }) => framework === 'ginkgo'));
  return [
    ...batchesOf(plain).map((batch) => ['-run', exactly(batch.map(({ name }) => name))]),
    ...functions.flatMap((starter) => {
      const suites = suitesOf(starter);
      const names = own.filter(({ suite }) => suites.includes(suite)).map(({ name }) => name);
      return through([starter], filter('-testify.m', names));
    }),
    ...through(
      functions.filter(({ body }) => STARTS_GOCHECK.test(body)),
      filter(
        '-check.f',
        own.map(({ suite, name }) => `${suite}.${name}`),
      ),
    ),
    ...through(
      functions.filter(({ body }) => STARTS_GINKGO.test(body)),
      specs.map(({ file }) => `-ginkgo.focus-file=/${escapeRegExp(nameOf(file))}$`),
    ),
  ];
}

function launchesIn(
  layout: Layout,
  directory: string,
  selected: InventoryFile[],
  all: readonly InventoryFile[],
): CommandLine[] {
  const runs = [...groupBy(selected, ({ file }) => folderOf(file))].flatMap(([folder, files]) => {
    const declared = packageOf(layout, folder);
    const target = folder === directory ? '.' : `./${pathBelow(directory, folder)}`;
    const tagsOf = (file: string): string[] => declared.find((one) => one.file === file)?.tags ?? [];
    return [...groupBy(files, ({ file }) => tagsOf(file).join(','))].flatMap(([tags, tagged]) => {
      const built = declared.filter((one) => one.tags.every((tag) => tags.split(',').includes(tag)));
      return selectionsIn(built, tagged, all).map((flags) => ({ target, tags, flags }));
    });
  });
  // Packages with the same flags share a command, which builds them side by side.
  return [...groupBy(runs, ({ tags, flags }) => JSON.stringify([tags, flags])).values()].map((group) => {
    const { tags = '', flags = [] } = group[0] ?? {};
    const targets = group.map(({ target }) => target);
    return { directory, words: ['go', 'test', ...(tags ? [`-tags=${tags}`] : []), ...targets, ...flags] };
  });
}

export function goLaunches(layout: Layout, selected: InventoryFile[], all: readonly InventoryFile[]): CommandLine[] {
  return [...groupBy(selected, ({ project }) => project)].flatMap(([directory, files]) =>
    launchesIn(layout, directory, files, all),
  );
}
