/** Readies a test script for switched code: each process has the switch, and nothing checks types or style, or measures coverage. */
import processes = require('node:child_process');
import fs = require('node:fs');
import path = require('node:path');
import inject = require('../inject.cjs');
import children = require('../reach/children.cjs');
import type { Settings } from '../reach/log.cjs';
import steer = require('../steer.cjs');
import checkers = require('./checkers.cjs');
import switches = require('./switch.cjs');

export function start(settings: Settings): void {
  if (!fs.existsSync(settings.folder)) return;
  switches.start(settings);
  checkers.muteTypeScript();
}

/** A script that sets NODE_OPTIONS has dropped the preload, so this and `hook` start it again. */
export function step(settings: Settings): void {
  start(settings);
  checkers.disarm();
}

/** c8 and nyc give way to the command that they wrap. */
function unwrap({ args }: inject.Start): void {
  if (args.some((word) => /^(?:report|check-coverage|merge)$/.test(word))) process.exit(0);
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const isProgram = (word: string): boolean =>
    /^\w[\w.-]*$/.test(word) && folders.some((folder) => fs.existsSync(path.join(folder, word)));
  const index = args.findIndex((word, at) => isProgram(word) && !/^-[^=]*$/.test(args[at - 1] ?? ''));
  // What their own flags load, the tests may need.
  if (index < 0 || process.platform === 'win32' || steer.hasFlag({ args: args.slice(0, index) }, /^(?:-i|--require)$/))
    return;
  inject.end(processes.spawnSync(args[index]!, args.slice(index + 1), { stdio: 'inherit' }));
}

export function hook(runner: inject.Start, settings: Settings): void {
  start(settings);
  if (runner.runner === 'vitest') {
    steer.dropFlags(runner, /^--(?:(?:no-)?(?:coverage|typecheck)(?:\.enabled)?|update)$|^-u$/, /^--(?:bail|retry)$/);
    steer.addFlags(runner, '--coverage.enabled=false', '--typecheck.enabled=false', '--bail=0', '--retry=0');
  } else if (runner.runner === 'jest') {
    steer.dropFlags(runner, /^--(?:(?:no-)?(?:coverage|collectCoverage|ci)|updateSnapshot|bail)$|^-[ub]$/);
    steer.addFlags(runner, '--coverage=false', '--ci', '--bail=0', '--watchman=false');
  } else if (runner.runner === 'mocha') {
    steer.dropFlags(runner, /^(?:-b|--bail)$/);
    steer.addFlags(runner, '--no-bail');
  } else if (runner.runner === 'node:test') {
    const isMeasure = /^--(?:experimental-test-coverage|test-coverage-\w+=.*|test-update-snapshots)$/;
    runner.nodeFlags = runner.nodeFlags.filter((word) => !isMeasure.test(word));
  } else if (runner.runner === 'coverage') {
    if (!hasOwnLoader()) unwrap(runner);
    steer.liftThresholds(runner);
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
