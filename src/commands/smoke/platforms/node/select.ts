/** The commands that run exactly some files under a JavaScript runner. */
import escapeRegExp from 'escape-string-regexp';
import type { Layout } from '../../../../model/layout.js';
import { groupBy } from '../../../../model/group.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { recordOf } from '../../../../toolchains/manifests.js';
import { isWithin, pathIn } from '../../../../model/paths.js';
import { commandsOf } from '../../../../toolchains/shell/follow.js';
import { valuesOf } from '../../ci/membership.js';
import { dataOf } from '../../../../toolchains/read.js';
import { asArgument, batchesOf, type Launch, pathBelow } from '../../ci/selection.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { homeFinder } from './homes.js';
import { managerOf } from './managers.js';
import { type Invocation, invocationOf, PROGRAMS, takenBy } from './runners.js';
import { EXACT_VITEST, needsExactVitest } from './vitest-projects.js';

type Start = Invocation & { variables: Record<string, string> };

/** Flags that set a runner up, and choose no tests. */
const SET_UP = ['config', 'config-file', 'require', 'import', 'loader', 'env', 'environment', 'timeout', 'ui'];
const SWITCH = /^--(?:exit|globals|dom|runInBand|forceExit|check-leaks|experimental-(?!test-coverage)[\w-]+)$/;
const GLOB_SIGN = /[!()*+?@[\\\]{|}]/g;

function globFor(path: string): string {
  return asArgument(path.replaceAll(GLOB_SIGN, '\\$&'));
}

/** How the package's own scripts start the runner, `test` first. */
function startsIn(layout: Layout, runner: string, directory: string): Start[] {
  const names = Object.keys(recordOf(dataOf(layout, pathIn(directory, 'package.json')).scripts));
  const wanted = names.filter((name) => /test|e2e|unit/.test(name) && !/watch|debug|update|bench|cov/.test(name));
  const text = ['test', ...wanted].map((name) => shellLine(['npm', 'run', name])).join('\n');
  return commandsOf(layout, { text, directory, variables: {} }).flatMap((command) => {
    const found = command.directory === directory && !/^(?:npm|pnpm|yarn)$/.test(command.words[0] ?? '');
    const invocation = found ? invocationOf(command.words) : undefined;
    return invocation?.runner === runner ? [{ ...invocation, variables: command.variables }] : [];
  });
}

function launcherOf(layout: Layout, runner: string, directory: string, start: Start | undefined): string[] {
  const { program = PROGRAMS[runner] ?? [], args = [], before = [], variables = {} } = start ?? {};
  const short = runner === 'mocha' || runner === 'node:test' ? { '-r': '--require' } : { '-c': '--config' };
  const spelt = args.map((word) => Object.entries(short).find(([flag]) => flag === word)?.[1] ?? word);
  const flags = SET_UP.filter((name) => name !== 'ui' || runner === 'mocha').flatMap((name) =>
    valuesOf(spelt, new RegExp(`^--${name}$`)).map((value) => `--${name}=${value}`),
  );
  const nodeFlags = before[0] === 'node' ? before.filter((word) => /^--(?:experimental|max-old)/.test(word)) : [];
  const settings = Object.entries({ ...variables, ...(nodeFlags.length > 0 && { NODE_OPTIONS: nodeFlags.join(' ') }) })
    .map((entry) => entry.join('='))
    .filter((setting) => !setting.includes('$'));
  return [
    ...(settings.length > 0 ? ['env', ...settings] : []),
    ...(/^(?:node|bun|deno)$/.test(program[0] ?? '') ? [] : managerOf(layout, directory).exec),
    ...program,
    ...[...flags, ...args.filter((word) => SWITCH.test(word))].filter((flag) => !flag.includes('$')),
  ];
}

/** `others` are the files beside them that the runner might also collect. */
function argumentsFor(runner: string, paths: string[], others: string[], hasSpec: boolean): string[] {
  const plain = paths.map(asArgument);
  switch (runner) {
    case 'vitest': {
      // A filter takes in every path that holds it, in either case.
      const filters = paths.map((path) => path.toLowerCase());
      const caught = others.filter((other) => filters.some((filter) => other.toLowerCase().includes(filter)));
      return [...plain, ...caught.map((other) => `--exclude=${globFor(other)}`)];
    }
    case 'jest':
      return ['--runTestsByPath', ...plain];
    case 'mocha':
      // Arguments add to the `spec` of its config. Its globs know no backslash.
      return [
        ...plain,
        ...(hasSpec ? others.map((other) => `--ignore=${asArgument(other.replaceAll(/[*?[({]/g, '[$&]'))}`) : []),
      ];
    case 'playwright':
      return paths.map((path) => {
        const longer = others.filter((other) => other.endsWith(`/${path}`));
        return `${longer.map((other) => `(?<!/${escapeRegExp(other.slice(0, -path.length - 1))})`).join('')}/${escapeRegExp(path)}$`;
      });
    case 'cypress':
      return ['--spec', paths.map((path) => globFor(path).replaceAll(',', '?')).join(',')];
    default:
      return paths.map((path) => `./${path}`);
  }
}

function launchesIn(
  layout: Layout,
  runner: string,
  directory: string,
  files: InventoryFile[],
  all: InventoryFile[],
): Launch[] {
  const starts = startsIn(layout, runner, directory);
  const taken = starts.map((start) => new Set(takenBy(start, directory, all).map(({ file }) => file)));
  const launchers = starts.map((start) => launcherOf(layout, runner, directory, start));
  const fallback = launchers[0] ?? launcherOf(layout, runner, directory, undefined);
  const launcherFor = (file: string): string[] => launchers[taken.findIndex((set) => set.has(file))] ?? fallback;
  const hasSpec = layout.projects.some((one) => one.directory === directory && one.runnerSettings.spec);
  const nearby = layout.files
    .filter((path) => isWithin(directory, path) && /\.[cm]?[jt]sx?$/.test(path))
    .filter((path) => (runner === 'mocha' ? layout.roleOf(path) === 'test' : layout.roleOf(path) !== 'source'))
    .map((path) => pathBelow(directory, path));
  // Newer Node reads the arguments of `--test` as globs, and older Node does not. A file also runs by itself.
  const runsAlone = (file: string): boolean => runner === 'uvu' || (runner === 'node:test' && /[*?[{(]/.test(file));
  const groups = groupBy(files, ({ file }) => (runsAlone(file) ? file : JSON.stringify(launcherFor(file))));
  return [...groups.values()].flatMap(batchesOf).map((batch) => {
    const first = batch[0]?.file ?? '';
    const paths = new Set(batch.map(({ file }) => pathBelow(directory, file)));
    const others = nearby.filter((path) => !paths.has(path));
    const launcher = launcherFor(first).filter((word) => word !== '--test' || !runsAlone(first));
    if (runner === 'vitest' && needsExactVitest(layout, directory, batch, others)) {
      const at = launcher.indexOf('vitest');
      const settings = launcher.slice(0, at - managerOf(layout, directory).exec.length);
      return {
        directory,
        words: [...settings, ...EXACT_VITEST, ...launcher.slice(at + 2), ...[...paths].map(asArgument)],
      };
    }
    return { directory, words: [...launcher, ...argumentsFor(runner, [...paths], others, hasSpec)] };
  });
}

export function nodeLaunches(layout: Layout, selected: InventoryFile[], all: readonly InventoryFile[]): Launch[] {
  const homeOf = homeFinder(layout);
  return [...groupBy(selected, (file) => JSON.stringify(homeOf(file))).values()].flatMap((files) => {
    const { runner = '', directory = '' } = files[0] ? homeOf(files[0]) : {};
    return runner === '' ? [] : launchesIn(layout, runner, directory, files, [...all]);
  });
}
