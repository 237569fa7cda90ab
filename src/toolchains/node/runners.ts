/** The command line of each runner. */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Launch } from '../adapter.js';
import { addCommand, commandFor, isAtLeast, isInstalled } from './packages.js';

export interface Start extends Launch {
  program: string;
  /** The words that start the program. */
  binary: string[];
  /** From the project's script, without those that `switches` and `options` name. */
  args: string[];
  configText: string;
  /** Folders below that are suites of their own. */
  members: string[];
  /** Where `lcov.info` is to be written. */
  reports: string;
  warn(warning: string): void;
}

export interface Runner {
  id: string;
  program: string;
  package: string;
  /** Flags of a script that watch, rewrite snapshots or choose reports: those without a value, and those with one. */
  switches: RegExp;
  options: RegExp;
  /** What it says when it finds nothing to run. */
  noTests: RegExp;
  command(start: Start): string[];
}

function reporter(name: string): URL {
  return new URL(`reporters/${name}.cjs`, import.meta.url);
}

function withoutCoverage(start: Start, provider: string): [] {
  start.warn(`There is no coverage without ${provider}. Install it: ${addCommand(start.directory, provider)}`);
  return [];
}

/** The words that go before a command to measure it with c8 or nyc. */
function coverageWrapper({ directory, scratch, reports }: Start): string[] | undefined {
  const tool = commandFor(directory, 'c8') ?? commandFor(directory, 'nyc');
  const folders = [`--report-dir=${reports}`, `--temp-directory=${join(scratch, 'raw-coverage')}`];
  return tool && [...tool, '--reporter=lcovonly', '--check-coverage=false', ...folders];
}

function vitestCoverage(start: Start): string[] {
  if (!start.coverage) return ['--coverage.enabled=false'];
  const configured = /\bprovider\s*:\s*['"](v8|istanbul)['"]/.exec(start.configText)?.[1];
  const candidates = configured ? [configured] : ['v8', 'istanbul'];
  const provider = candidates.find((one) => isInstalled(start.directory, `@vitest/coverage-${one}`));
  if (!provider) return ['--coverage.enabled=false', ...withoutCoverage(start, `@vitest/coverage-${candidates[0]}`)];
  const settings = ['enabled', `provider=${provider}`, 'reporter=lcovonly', 'reportOnFailure'];
  return [...settings, `reportsDirectory=${start.reports}`].map((setting) => `--coverage.${setting}`);
}

const vitest: Runner = {
  id: 'vitest',
  program: 'vitest',
  package: 'vitest',
  switches: /^(?:-[wu]|--(?:no-)?(?:run|watch|ui|open|update|coverage(?:\.enabled)?))$/,
  options: /^--(?:reporter|outputFile(?:\.\w+)?|coverage\.(?:reporter|reportsDirectory|provider))$/,
  noTests: /^No test files found/m,
  command: (start) => [
    ...start.binary,
    'run',
    ...start.args.slice(/^(?:run|watch|dev)$/.test(start.args[0] ?? '') ? 1 : 0),
    `--reporter=${fileURLToPath(reporter('vitest'))}`,
    // Only a built-in reporter says that no file was found.
    '--reporter=dot',
    ...(isAtLeast(start.directory, 'vitest', '3') ? ['--includeTaskLocation'] : []),
    ...start.members.map((folder) => `--exclude=${folder}/**`),
    ...(start.seed === undefined ? [] : ['--sequence.shuffle.tests', `--sequence.seed=${start.seed}`]),
    ...vitestCoverage(start),
  ],
};

const jest: Runner = {
  id: 'jest',
  program: 'jest',
  package: 'jest',
  switches: /^(?:-u|--(?:no-)?(?:watch|watchAll|updateSnapshot|coverage|collectCoverage|json))$/,
  options: /^--(?:reporters|outputFile|coverageDirectory|coverageReporters)$/,
  noTests: /^No tests found/m,
  command(start) {
    const { binary, program, args, seed, members, reports } = start;
    const canShuffle = seed !== undefined && isAtLeast(start.directory, 'jest', '29.5');
    if (members.length > 0) start.warn(`Jest may also run the tests of ${members.join(', ')}, which then count twice.`);
    return [
      ...binary,
      ...(program === 'jest' ? [] : ['test']),
      ...args,
      '--watchAll=false',
      '--testLocationInResults',
      `--reporters=${fileURLToPath(reporter('jest'))}`,
      ...(canShuffle ? ['--randomize', `--seed=${seed % 2 ** 31}`] : []),
      `--coverage=${start.coverage}`,
      ...(start.coverage ? ['--coverageReporters=lcovonly', `--coverageDirectory=${reports}`] : []),
      // Without a reporter of its own, Jest does not say that a threshold failed the run.
      '--coverageThreshold={}',
    ];
  },
};

const mocha: Runner = {
  id: 'mocha',
  program: 'mocha',
  package: 'mocha',
  switches: /^(?:-w|--watch)$/,
  options: /^(?:-[RO]|--reporter(?:-options?)?)$/,
  noTests: /^Error: No test files found/m,
  command: (start) => [
    ...(start.coverage ? (coverageWrapper(start) ?? withoutCoverage(start, 'c8')) : []),
    ...start.binary,
    ...start.args,
    `--reporter=${fileURLToPath(reporter('mocha'))}`,
  ],
};

const nodeTest: Runner = {
  id: 'node:test',
  program: 'node',
  package: 'node',
  switches: /^--(?:test|watch|test-update-snapshots|experimental-test-coverage)$/,
  options: /^--test-(?:reporter(?:-destination)?|coverage-(?:lines|branches|functions))$/,
  noTests: /^Could not find '/m,
  command(start) {
    const wrapper = start.coverage ? coverageWrapper(start) : [];
    const lcov = ['--test-reporter=lcov', `--test-reporter-destination=${join(start.scratch, 'lcov.info')}`];
    // Node takes every word after the first path for another path.
    return [
      ...(wrapper ?? []),
      ...start.binary,
      '--test',
      `--test-reporter=${reporter('node-test').href}`,
      '--test-reporter-destination=stdout',
      ...(wrapper ? [] : ['--experimental-test-coverage', ...lcov]),
      ...start.args,
    ];
  },
};

const playwright: Runner = {
  id: 'playwright',
  program: 'playwright',
  package: '@playwright/test',
  switches: /^(?:-u|--(?:ui|debug|headed|update-snapshots))$/,
  options: /^--(?:reporter|output)$/,
  noTests: /^(?:Error: )?No tests found/m,
  command(start) {
    if (start.coverage) start.warn('Playwright has no coverage provider, so its tests add nothing to the coverage.');
    const own = [`--reporter=${fileURLToPath(reporter('playwright'))}`, `--output=${join(start.scratch, 'output')}`];
    return [...start.binary, 'test', ...start.args, ...own];
  },
};

export const RUNNERS = [vitest, jest, mocha, nodeTest, playwright];
