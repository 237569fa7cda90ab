/** Which runner a command starts, and on which files. */
import type { InventoryFile } from '../../../../model/smoke.js';
import { globMatcher } from '../../../../host/globs.js';
import { isWithin, nameOf } from '../../../../model/paths.js';
import { namedBy, operandsOf, patternMatcher, valuesOf } from '../../ci/membership.js';
import { pathFrom } from '../../../../toolchains/read.js';
import { pathBelow } from '../../ci/selection.js';

export interface Invocation {
  runner: string;
  /** The runner's program, with its subcommand. */
  program: string[];
  /** What stands before the program. */
  before: string[];
  args: string[];
}

/** How each runner is started. */
export const PROGRAMS: Record<string, string[]> = {
  vitest: ['vitest', 'run'],
  jest: ['jest'],
  mocha: ['mocha'],
  'node:test': ['node', '--test'],
  playwright: ['playwright', 'test'],
  cypress: ['cypress', 'run'],
  jasmine: ['jasmine'],
  ava: ['ava'],
  'bun:test': ['bun', 'test'],
  deno: ['deno', 'test'],
  tap: ['tap'],
  qunit: ['qunit'],
  uvu: ['node'],
};

const STARTS: [command: RegExp, runner: string][] = [
  [/^vitest(?! (?:bench|init|list)$)/, 'vitest'],
  [/^(?:jest|(?:react-scripts|react-app-rewired|craco) test)/, 'jest'],
  [/^(?:_|ts-)?mocha/, 'mocha'],
  [/^playwright test/, 'playwright'],
  [/^cypress run/, 'cypress'],
  [/^jasmine/, 'jasmine'],
  [/^ava/, 'ava'],
  [/^bun test/, 'bun:test'],
  [/^deno test/, 'deno'],
  [/^tape?/, 'tap'],
  [/^qunit/, 'qunit'],
  [/^uvu/, 'uvu'],
];
const WRAPPER = /^(?:npx|npm|pnpm|yarn|bunx?|node|tsx|c8|nyc|dotenv|timeout|percy)$/;
const INSTALLS = /^(?:install|i|add|remove|rm|uninstall|up|update|ls|why)$/;
const TAKES_VALUE =
  /^(?:-[crRtgw]|--(?:config|require|import|loader|reporters?|project|selectProjects|exclude|ignore|grep|env|environment|outputFile|testNamePattern|testPathIgnorePatterns|test-reporter|test-name-pattern|browser|mode|file|dir|root))$/;

export function invocationOf(words: readonly string[]): Invocation | undefined {
  const names = words.map((word) => word.replace(/^.*node_modules\/(?:.*\/)?|\.[cm]?js$/g, ''));
  if (/^(?:node|tsx)$/.test(nameOf(names[0] ?? '')) && words.includes('--test'))
    return { runner: 'node:test', program: [words[0] ?? '', '--test'], before: [], args: words.slice(1) };
  for (const [index, name] of names.entries()) {
    if (INSTALLS.test(name) || (index > 0 && !WRAPPER.test(names[0] ?? ''))) return undefined;
    const pair = `${name} ${names[index + 1] ?? ''}`;
    for (const [command, runner] of STARTS) {
      const [found] = command.exec(pair) ?? [];
      if (found !== name && found !== pair) continue;
      const length = found === pair || pair === 'vitest run' ? 2 : 1;
      const program = runner === 'vitest' ? ['vitest', 'run'] : names.slice(index, index + length);
      return { runner, program, before: words.slice(0, index), args: words.slice(index + length) };
    }
  }
  return undefined;
}

function matcherOf(runner: string, directory: string, operand: string): (path: string) => boolean {
  const asPath = globMatcher([pathFrom(directory, operand)]);
  const asPattern = patternMatcher(operand, 'i');
  if (runner === 'jest' || runner === 'playwright') return (path) => asPath(path) || asPattern(`/${path}`);
  if (runner !== 'vitest' && runner !== 'bun:test') return asPath;
  return (path) => asPath(path) || pathBelow(directory, path).toLowerCase().includes(operand.toLowerCase());
}

/** Of a runner's files, those that its arguments take in. */
export function takenBy({ runner, args }: Invocation, directory: string, files: InventoryFile[]): InventoryFile[] {
  const [inner = '.'] = valuesOf(args, /^--(?:root|dir|rootDir)$/);
  const below = files.filter(({ file }) => isWithin(pathFrom(directory, inner), file));
  const operands = [...operandsOf(args, TAKES_VALUE), ...valuesOf(args, /^--testPathPatterns?$/)];
  const specs = valuesOf(args, /^--spec$/).flatMap((list) => list.split(','));
  const matcher = (operand: string): ((path: string) => boolean) => matcherOf(runner, directory, operand);
  const ignored = valuesOf(args, /^--(?:exclude|ignore|testPathIgnorePatterns)$/);
  const left = new Set(namedBy(ignored, below, matcher));
  return (namedBy([...operands, ...specs], below, matcher) ?? below).filter((file) => !left.has(file));
}
