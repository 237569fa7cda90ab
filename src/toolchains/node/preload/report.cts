/** Has each runner write its results to the journal, beside whatever else it reports. */
import fs = require('node:fs');
import modules = require('node:module');
import path = require('node:path');
import url = require('node:url');
import coverage = require('./coverage.cjs');
import type inject = require('./inject.cjs');
import steer = require('./steer.cjs');

export interface Reporting {
  journal: string;
  seed?: number;
  /** The folder for coverage reports, when they are wanted. */
  coverage?: string;
  /** Folders that are suites of their own. */
  members: string[];
}

function reporter(name: string): string {
  return path.join(__dirname, `${name}.cjs`);
}

export function isAtLeast({ entry }: inject.Start, name: string, version: string): boolean {
  try {
    const manifest = modules.createRequire(entry).resolve(`${name}/package.json`);
    const installed = (JSON.parse(fs.readFileSync(manifest, 'utf8')) as { version: string }).version;
    return installed.localeCompare(version, 'en', { numeric: true }) >= 0;
  } catch {
    return false;
  }
}

/** Node pairs each reporter with a destination, and has a default for either only while there is one reporter. */
function reportNodeTest({ nodeFlags }: inject.Start): void {
  const given = [...(process.env.NODE_OPTIONS ?? '').split(/\s+/), ...nodeFlags].map((word) => word.split('=')[0]);
  const usual = Number.parseInt(process.versions.node) < 23 ? 'tap' : 'spec';
  if (!given.includes('--test-reporter')) nodeFlags.push(`--test-reporter=${usual}`);
  if (!given.includes('--test-reporter-destination')) nodeFlags.push('--test-reporter-destination=stdout');
  nodeFlags.push(
    `--test-reporter=${url.pathToFileURL(reporter('node-test')).href}`,
    '--test-reporter-destination=stderr',
  );
}

interface JestConfigs {
  globalConfig: { reporters?: unknown[] };
}

/** A `--reporters` flag would displace the config's, so ours joins them once Jest has read it. */
function reportJest(start: inject.Start): void {
  // A tool such as react-scripts starts Jest in another process, and gives it the whole config.
  if (!/jest(?:-cli)?[\\/]bin[\\/]jest\.js$/.test(start.entry) || !isAtLeast(start, 'jest-cli', '27')) {
    if (!steer.hasFlag(start, /^--reporters$/)) steer.addFlags(start, '--reporters=default');
    return steer.addFlags(start, `--reporters=${reporter('jest')}`);
  }
  const file = ['jest-cli', '@jest/core', 'jest-config'].reduce(
    (from, name) => modules.createRequire(from).resolve(name),
    start.entry,
  );
  const config = require(file) as { readConfigs(...args: unknown[]): Promise<JestConfigs> };
  const { readConfigs } = config;
  config.readConfigs = async (...args): Promise<JestConfigs> => {
    const { globalConfig, ...rest } = await readConfigs(...args);
    const reporters = [...(globalConfig.reporters ?? [['default', {}]]), [reporter('jest'), {}]];
    return { ...rest, globalConfig: Object.freeze({ ...globalConfig, reporters }) };
  };
}

const REPORT: Record<string, (start: inject.Start, settings: Reporting) => void> = {
  vitest(start, { seed, members }) {
    steer.addVitestReporter(start, reporter('vitest'));
    steer.addFlags(start, ...members.map((folder) => `--exclude=${folder}/**`));
    if (isAtLeast(start, 'vitest', '3') && !steer.hasFlag(start, /^--includeTaskLocation$/))
      steer.addFlags(start, '--includeTaskLocation');
    if (seed !== undefined && !steer.hasFlag(start, /^--sequence/))
      steer.addFlags(start, '--sequence.shuffle.tests', `--sequence.seed=${seed}`);
  },
  jest(start, { seed }) {
    reportJest(start);
    steer.addFlags(start, '--testLocationInResults');
    const canShuffle = isAtLeast(start, 'jest', '29.5') && !steer.hasFlag(start, /^--seed$/);
    if (seed !== undefined && canShuffle) steer.addFlags(start, '--randomize', `--seed=${seed % 2 ** 31}`);
  },
  mocha: (start) =>
    steer.addFlags(start, `--require=${steer.callerOf(start, reporter('mocha'), 'listen', start.entry)}`),
  'node:test': reportNodeTest,
  playwright(): void {
    Object.assign(process.env, { PW_TEST_REPORTER: reporter('playwright'), PLAYWRIGHT_HTML_OPEN: 'never' });
  },
};

export function hook(start: inject.Start, settings: Reporting): void {
  process.env.TESTWORTH_JOURNAL = settings.journal;
  if (start.runner !== 'coverage') steer.stopWatching(start);
  REPORT[start.runner]?.(start, settings);
  if (settings.coverage) coverage.measure(start, path.join(settings.coverage, String(process.pid)));
}
