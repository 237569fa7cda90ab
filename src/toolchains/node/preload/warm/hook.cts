/** Puts the host in the runner's place, and gives the runner a driver. */
import path = require('node:path');
import type inject = require('../inject.cjs');
import steer = require('../steer.cjs');
import type { Settings } from './protocol.cjs';

/** Leaves the flags that Node would give to the process of each file, and returns the operands. */
function stripNodeTest(start: inject.Start): string[] {
  const flags = { ...start, args: start.nodeFlags };
  if (start.entry || steer.hasFlag(flags, /^--test-global-setup$/)) process.exit(1);
  steer.dropFlags(flags, /^--test$/, /^--test-(?:reporter(?:-destination)?|name-pattern|shard)$/);
  start.nodeFlags = flags.args;
  return start.args.splice(0);
}

function addDriver(start: inject.Start, settings: Settings): void {
  const module = path.join(__dirname, `${start.runner}.cjs`);
  const driver = steer.callerOf(start, module, 'driver', settings, start.entry, start.folder);
  if (start.runner === 'vitest') steer.addVitestReporter(start, driver);
  else if (start.runner === 'jest') {
    steer.dropFlags(start, /^--(?:silent|detectOpenHandles|detectLeaks|forceExit)$/, /^--testSequencer$/);
    steer.addFlags(start, `--testSequencer=${driver}`, '--silent', '--forceExit');
  } else {
    steer.dropFlags(start, /^(?:-p|--parallel)$/);
    steer.addFlags(start, '--no-parallel', '--exit', `--require=${driver}`);
  }
}

export function hook(start: inject.Start, settings: Settings): void {
  if (start.runner === 'coverage') return;
  // Another runner's tests are no set-up.
  if (start.runner !== settings.runner) process.exit(0);
  const operands = start.runner === 'node:test' ? stripNodeTest(start) : void addDriver(start, settings);
  start.wrapper.unshift(process.execPath, path.join(__dirname, 'host.cjs'), JSON.stringify({ ...settings, operands }));
}
