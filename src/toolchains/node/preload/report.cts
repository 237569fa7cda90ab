/** Has each runner write its results to the journal, beside whatever else it reports. */
import fs = require('node:fs');
import modules = require('node:module');
import path = require('node:path');
import url = require('node:url');
import coverage = require('./coverage.cjs');
import inject = require('./inject.cjs');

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

function isAtLeast({ entry }: inject.Start, name: string, version: string): boolean {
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

const REPORT: Record<string, (start: inject.Start, settings: Reporting) => void> = {
  vitest(start, { seed, members }) {
    inject.addVitestReporter(start, 'report', `load(${JSON.stringify(reporter('vitest'))})`);
    inject.addFlags(start, ...members.map((folder) => `--exclude=${folder}/**`));
    if (isAtLeast(start, 'vitest', '3') && !inject.hasFlag(start, /^--includeTaskLocation$/))
      inject.addFlags(start, '--includeTaskLocation');
    if (seed !== undefined && !inject.hasFlag(start, /^--sequence/))
      inject.addFlags(start, '--sequence.shuffle.tests', `--sequence.seed=${seed}`);
  },
  jest(start, { seed }) {
    if (!inject.hasFlag(start, /^--reporters$/)) inject.addFlags(start, '--reporters=default');
    inject.addFlags(start, `--reporters=${reporter('jest')}`, '--testLocationInResults');
    const canShuffle = isAtLeast(start, 'jest', '29.5') && !inject.hasFlag(start, /^--seed$/);
    if (seed !== undefined && canShuffle) inject.addFlags(start, '--randomize', `--seed=${seed % 2 ** 31}`);
  },
  mocha: (start) =>
    inject.addFlags(start, `--require=${inject.callerOf(start, reporter('mocha'), 'listen', start.entry)}`),
  'node:test': reportNodeTest,
  playwright(): void {
    Object.assign(process.env, { PW_TEST_REPORTER: reporter('playwright'), PLAYWRIGHT_HTML_OPEN: 'never' });
  },
};

export function hook(start: inject.Start, settings: Reporting): void {
  process.env.TESTWORTH_JOURNAL = settings.journal;
  if (start.runner !== 'coverage') inject.stopWatching(start);
  REPORT[start.runner]?.(start, settings);
  if (settings.coverage) coverage.measure(start, path.join(settings.coverage, String(process.pid)));
}
