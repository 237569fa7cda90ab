/** Runs part of a module's tests. Go selects by package and name. */
import escapeRegExp from 'escape-string-regexp';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { folderOf, nameOf } from '../../model/paths.js';
import type { SelectedTest } from '../adapter.js';
import { batchesOf, type CommandLine, fitsOneCommand } from '../selection.js';
import { type Declared, declaredIn } from './declared.js';
import { targetOf, untestedTargets } from './packages.js';

type Starter = Declared['functions'][number];

/** Top-level functions, and how the tests that they start are narrowed. */
interface Run {
  /** None stands for all. */
  names: string[];
  /** Flags that only a package with that library knows. */
  flags: string[];
  /** The subtests that the flags leave, where they lie directly below. */
  subtests?: string[];
}

const STARTS_GINKGO = /\bRunSpecs\w*\(/;
const STARTS_GOCHECK = /\bTestingT\(/;
const STARTS_TESTIFY = /\bsuite\.Run\(/;
const STARTS_SUBTEST = /(?<!\bsuite)\.Run\(/;

export function exactly(names: string[]): string {
  return `^(${[...new Set(names)].map(escapeRegExp).join('|')})$`;
}

function packageOf(layout: Layout, folder: string): Declared[] {
  return layout
    .filesIn(folder)
    .filter((path) => path.endsWith('_test.go'))
    .map((path) => declaredIn(layout, path));
}

/** The testify suites that a function starts, with those that they embed. */
function suitesOf({ body }: Starter, built: Declared[]): string[] {
  if (!STARTS_TESTIFY.test(body)) return [];
  const types = new Set(body.match(/\w+/g));
  const structs = built.flatMap((one) => one.structs);
  for (const type of types)
    for (const embedded of structs.find(({ name }) => name === type)?.embeds ?? []) types.add(embedded);
  return built.flatMap(({ methods }) => methods.map(({ suite }) => suite)).filter((suite) => types.has(suite));
}

function isStarter(one: Starter, built: Declared[]): boolean {
  return STARTS_GINKGO.test(one.body) || STARTS_GOCHECK.test(one.body) || suitesOf(one, built).length > 0;
}

/** The runs that reach the tests in `chosen`. Undefined where that takes the whole package. */
function runsIn(built: Declared[], chosen: Declared[]): Run[] | undefined {
  const functions = built.flatMap((one) => one.functions);
  const methods = chosen.flatMap((one) => one.methods);
  const specs = chosen.filter(({ hasSpecs }) => hasSpecs);
  const starters = (starts: RegExp): string[] =>
    functions.filter(({ body }) => starts.test(body)).map(({ name }) => name);
  const [gocheck, ginkgo] = [starters(STARTS_GOCHECK), starters(STARTS_GINKGO)];
  const testify = functions.map((starter) => {
    const suites = suitesOf(starter, built);
    return { starter, own: methods.filter(({ suite }) => suites.includes(suite)) };
  });
  // A helper may start a suite, and then any function may lead to it.
  const started = new Set(testify.flatMap(({ own }) => own));
  const isHidden = (one: Starter): boolean => STARTS_TESTIFY.test(one.body) && suitesOf(one, built).length === 0;
  if (methods.length > 0 && gocheck.length === 0 && (started.size < methods.length || functions.some(isHidden)))
    return undefined;
  if (specs.length > 0 && ginkgo.length === 0) return undefined;

  const plain = chosen.flatMap((one) => one.functions).map(({ name }) => name);
  const runs: Run[] = batchesOf(plain).map((names) => ({ names, flags: [] }));
  for (const { starter, own } of testify.filter((one) => one.own.length > 0)) {
    const names = own.map(({ name }) => name);
    const subtests = STARTS_SUBTEST.test(starter.body) ? undefined : names;
    runs.push({ names: [starter.name], flags: [`-testify.m=${exactly(names)}`], subtests });
  }
  if (gocheck.length > 0 && methods.length > 0) {
    runs.push({ names: gocheck, flags: [`-check.f=${exactly(methods.map(({ suite, name }) => `${suite}.${name}`))}`] });
  }
  if (specs.length > 0) {
    runs.push({ names: ginkgo, flags: specs.map(({ file }) => `-ginkgo.focus-file=/${escapeRegExp(nameOf(file))}$`) });
  }
  return runs;
}

/** The flags of each run that a package's files need. One run without flags is the whole package. */
function flagsFor(built: Declared[], files: readonly string[]): string[][] {
  const holding = built
    .map((one) => ({ ...one, functions: one.functions.filter((each) => !isStarter(each, built)) }))
    .filter((one) => one.methods.length + one.functions.length > 0 || one.hasSpecs);
  const chosen = holding.filter(({ file }) => files.includes(file));
  const runs = chosen.length < holding.length ? runsIn(built, chosen) : undefined;
  return runs?.map(({ names, flags }) => ['-run', exactly(names), ...flags]) ?? [[]];
}

/** The commands that run these files of a module. Each package's names go to that package alone. */
export function selectionsOf(layout: Layout, module: string, selected: readonly string[]): CommandLine[] {
  const runs = [...groupBy(selected, folderOf)].flatMap(([folder, files]) => {
    const declared = packageOf(layout, folder);
    const tagsOf = (file: string): string[] => declared.find((one) => one.file === file)?.tags ?? [];
    return [...groupBy(files, (file) => tagsOf(file).join(','))].flatMap(([tags, tagged]) => {
      const built = declared.filter((one) => one.tags.every((tag) => tags.split(',').includes(tag)));
      return flagsFor(built, tagged).map((flags) => ({ target: targetOf(module, folder), tags, flags }));
    });
  });
  // Packages with the same flags share a command, which builds them side by side.
  return [...groupBy(runs, ({ tags, flags }) => JSON.stringify([tags, flags])).values()].map((group) => {
    const { tags = '', flags = [] } = group[0] ?? {};
    const targets = group.map(({ target }) => target);
    return { directory: module, words: ['go', 'test', ...(tags ? [`-tags=${tags}`] : []), ...targets, ...flags] };
  });
}

/** `go test` runs no benchmark. */
export function isBenchmark({ suite, name }: SelectedTest): boolean {
  return suite.length === 0 && name.startsWith('Benchmark');
}

/** The file with only these tests. Undefined where one of them cannot be found in it. */
function narrowedTo(file: Declared, tests: readonly SelectedTest[]): Declared | undefined {
  const paths = tests.filter((test) => !isBenchmark(test)).map(({ suite, name }) => [...suite, name].join('.'));
  const wanted = new Set(paths);
  const functions = file.functions.filter(({ name }) => wanted.has(name));
  const methods = file.methods.filter(({ suite, name }) => wanted.has(`${suite}.${name}`));
  const hasOthers = functions.length + methods.length < wanted.size;
  return hasOthers && !file.hasSpecs ? undefined : { ...file, functions, methods, hasSpecs: hasOthers };
}

/** The packages and flags of one command that runs these tests. A namesake in another of its packages runs too. */
export function argumentsFor(layout: Layout, module: string, tests: readonly SelectedTest[]): string[] {
  // Any package may run a test that is declared outside a test file.
  if (tests.some(({ file }) => !file.endsWith('_test.go'))) return ['./...'];
  const packages = groupBy(tests, ({ file }) => folderOf(file));
  const runs = [...packages].flatMap(([folder, own]): Run[] => {
    const built = packageOf(layout, folder);
    const chosen = built.map((one) =>
      narrowedTo(
        one,
        own.filter(({ file }) => file === one.file),
      ),
    );
    const found = chosen.every((one) => one !== undefined) ? runsIn(built, chosen) : undefined;
    return found ?? [{ names: [], flags: [] }];
  });
  const targets = [...packages.keys()].map((folder) => targetOf(module, folder));
  const pattern = runs
    .map(({ names, subtests }) => exactly(names) + (subtests ? `/${exactly(subtests)}` : ''))
    .join('|');
  const flags = runs.length === 1 && targets.length === 1 && !runs[0]!.subtests ? runs[0]!.flags : [];
  const filter = runs.some(({ names }) => names.length === 0) ? [] : ['-run', pattern || '^$', ...flags];
  const all = targets.length > 0 ? [...targets, ...untestedTargets(layout, module)] : ['./...'];
  return [[...all, ...filter], ['./...', ...filter], all].find(fitsOneCommand) ?? ['./...'];
}
