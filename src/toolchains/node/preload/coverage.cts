/** Has a runner write `lcov.info` into a folder of ours. */
import modules = require('node:module');
import path = require('node:path');
import inject = require('./inject.cjs');
import record = require('./record.cjs');
import steer = require('./steer.cjs');

/** Set by a c8 or nyc of the script's own, for the runner below it. */
const MEASURED = 'TESTWORTH_MEASURED';
const NOT_A_RUN = /^(?:report|check-coverage|instrument|merge)$/;

function find(name: string): string | undefined {
  try {
    return modules.createRequire(path.resolve('package.json')).resolve(name);
  } catch {
    return undefined;
  }
}

function measureVitest(start: inject.Start, folder: string): string | undefined {
  const providers = ['v8', 'istanbul'].filter(
    (name) => find(`@vitest/coverage-${name}/package.json`) ?? find(`@vitest/coverage-${name}`),
  );
  if (providers.length === 0) return '@vitest/coverage-v8';
  if (!steer.hasFlag(start, /^--coverage(?:\.enabled)?$/)) steer.liftThresholds(start);
  steer.dropFlags(start, /^--(?:no-)?coverage(?:\.enabled|\.reportOnFailure)?$/, /^--coverage\.reportsDirectory$/);
  const settings = ['enabled', 'reporter=lcovonly', 'reportOnFailure', `reportsDirectory=${folder}`];
  if (providers.length === 1 && !steer.hasFlag(start, /^--coverage\.provider$/))
    settings.push(`provider=${providers[0]}`);
  steer.addFlags(start, ...settings.map((setting) => `--coverage.${setting}`));
  return undefined;
}

function measureJest(start: inject.Start, folder: string): undefined {
  if (!steer.hasFlag(start, /^--(?:coverage|collectCoverage)$/)) steer.liftThresholds(start);
  steer.dropFlags(start, /^--(?:no-)?(?:coverage|collectCoverage)$/, /^--coverageDirectory$/);
  steer.addFlags(start, '--coverage=true', '--coverageReporters=lcovonly', `--coverageDirectory=${folder}`);
}

function measureOwnTool(start: inject.Start, folder: string): undefined {
  process.env[MEASURED] = '1';
  steer.dropFlags(start, /^$/, /^--reports?-dir$/);
  start.args.unshift('--reporter=lcovonly', `--report-dir=${folder}`);
}

function measureUnderTool(start: inject.Start, folder: string): string | undefined {
  const tool = find('c8/bin/c8.js') ?? find('nyc/bin/nyc.js');
  const flags = [
    '--reporter=lcovonly',
    '--check-coverage=false',
    `--report-dir=${folder}`,
    `--temp-directory=${folder}-raw`,
  ];
  if (tool) start.wrapper = [process.execPath, tool, ...flags];
  else if (start.runner !== 'node:test') return 'c8';
  else {
    const report = inject.writeIn(folder, 'lcov.info', '');
    start.nodeFlags.push(
      '--experimental-test-coverage',
      '--test-reporter=lcov',
      `--test-reporter-destination=${report}`,
    );
  }
  return undefined;
}

/** Each gives the package that it lacks. */
const MEASURE: Record<string, (start: inject.Start, folder: string) => string | undefined> = {
  vitest: measureVitest,
  jest: measureJest,
  coverage: measureOwnTool,
};

export function measure(start: inject.Start, folder: string): void {
  const isReport = start.runner === 'coverage' && start.args.some((word) => NOT_A_RUN.test(word));
  if (process.env[MEASURED] || isReport || /^(?:playwright|cypress)$/.test(start.runner)) return;
  const lacks = (MEASURE[start.runner] ?? measureUnderTool)(start, folder);
  record.write(lacks ? { lacks } : { coverage: path.join(folder, 'lcov.info'), directory: process.cwd() });
}
