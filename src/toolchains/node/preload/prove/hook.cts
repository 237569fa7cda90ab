/** Readies a test script for switched code: each process has the switch, and nothing checks types or style, or measures coverage. */
import processes = require('node:child_process');
import fs = require('node:fs');
import inject = require('../inject.cjs');
import children = require('../reach/children.cjs');
import type * as log from '../reach/log.cjs';
import record = require('../record.cjs');
import report = require('../report.cjs');
import steer = require('../steer.cjs');
import builds = require('./builds.cjs');
import checkers = require('./checkers.cjs');
import type * as Survey from './survey.cjs';
import switches = require('./switch.cjs');

/** With an `origin`, the run is the survey. */
export interface Settings extends log.Settings, builds.Builds {
  /** A break is on in code that runs during a build. */
  rebuilds?: boolean;
  /** A runner's exit code goes to the journal, and the script goes on to its next runner. */
  goesOn?: boolean;
}

const WRAPPED = /^(?:(?:_|ts-)?mocha|jest|vitest|node|tsx|npm|pnpm|yarn|cross-env)$/;
const DRIVEN = /^(?:vitest|jest|mocha|node:test)$/;

function survey(): typeof Survey {
  return require('./survey.cjs') as typeof Survey;
}

/** Runners set their exit code in listeners of their own. */
function keepExitCode(): void {
  const own = process as unknown as { emit(event: string, ...args: unknown[]): boolean };
  const { emit } = own;
  own.emit = function (event, ...args): boolean {
    const result = emit.call(this, event, ...args);
    if (event !== 'exit' || !process.exitCode) return result;
    record.write({ exited: Number(process.exitCode) });
    process.exitCode = 0;
    return result;
  };
}

export function start(settings: Settings): void {
  if (!fs.existsSync(settings.folder)) return;
  (settings.origin ? survey() : switches).start(settings);
  checkers.muteTypeScript();
}

/** A script that sets NODE_OPTIONS has dropped the preload, so this and `hook` start it again. */
export function step(settings: Settings): void {
  start(settings);
  checkers.disarm();
  if (settings.origin) builds.watch(settings);
  else if (!settings.rebuilds) builds.skip(settings);
}

/** c8 and nyc give way to the command that they wrap. */
function unwrap({ args }: inject.Start): void {
  if (args.some((word) => /^(?:report|check-coverage|merge)$/.test(word))) process.exit(0);
  const index = args.findIndex((word) => WRAPPED.test(word));
  // What their own flags load, the tests may need.
  if (index < 0 || process.platform === 'win32' || steer.hasFlag({ args: args.slice(0, index) }, /^(?:-i|--require)$/))
    return;
  inject.end(processes.spawnSync(args[index]!, args.slice(index + 1), { stdio: 'inherit' }));
}

export function hook(runner: inject.Start, settings: Settings): void {
  start(settings);
  if (settings.origin) survey().hook(runner, settings);
  if (settings.goesOn && DRIVEN.test(runner.runner)) keepExitCode();
  if (runner.runner === 'vitest') {
    steer.dropFlags(runner, /^--(?:(?:no-)?(?:coverage|typecheck)(?:\.enabled)?|update)$|^-u$/, /^--(?:bail|retry)$/);
    steer.addFlags(runner, '--bail=0', '--retry=0');
    // Older versions refuse the one, and take the other's `false` for true.
    if (report.isAtLeast(runner, 'vitest', '1'))
      steer.addFlags(runner, '--coverage.enabled=false', '--typecheck.enabled=false');
  } else if (runner.runner === 'jest') {
    steer.dropFlags(runner, /^--(?:(?:no-)?(?:coverage|collectCoverage|ci)|updateSnapshot|bail)$|^-[ub]$/);
    steer.addFlags(runner, '--coverage=false', '--ci', '--bail=0', '--watchman=false');
    // Only the survey needs the tests' lines, which Jest takes from source maps at some cost.
    if (!settings.origin) steer.dropFlags(runner, /^--testLocationInResults$/);
  } else if (runner.runner === 'mocha') {
    steer.dropFlags(runner, /^(?:-b|--bail)$/);
    steer.addFlags(runner, '--no-bail');
  } else if (runner.runner === 'node:test') {
    const isMeasure = /^--(?:experimental-test-coverage|test-coverage-\w+=.*|test-update-snapshots)$/;
    runner.nodeFlags = runner.nodeFlags.filter((word) => !isMeasure.test(word));
  } else if (runner.runner === 'coverage') {
    if (!hasOwnLoader()) unwrap(runner);
    steer.liftThresholds(runner);
  } else {
    record.write({ started: runner.runner });
    process.exit(0);
  }
}

/** nyc's settings may load the compiler that the tests need. */
function hasOwnLoader(): boolean {
  const files = fs.readdirSync('.').filter((name) => /^(?:\.nycrc|nyc\.config\.|package\.json$)/.test(name));
  return files.some((name) => {
    const text = fs.readFileSync(name, 'utf8');
    const settings = name === 'package.json' ? JSON.stringify((JSON.parse(text) as { nyc?: unknown }).nyc ?? {}) : text;
    return /require|extends/.test(settings);
  });
}

/** Fills the folder, and returns the variables that start the switch. */
export function install(settings: Settings, link?: string): Record<string, string> {
  const call = `require(${JSON.stringify(__filename)}).start(${JSON.stringify(settings)});\n`;
  inject.writeIn(settings.folder, 'preload.cjs', call);
  return { NODE_OPTIONS: children.optionsWith(settings, process.env), ...(link && { [children.LINK]: link }) };
}
