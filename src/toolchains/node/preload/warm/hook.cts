/** Puts the host in the runner's place, and gives the runner a driver. */
import path = require('node:path');
import type inject = require('../inject.cjs');
import steer = require('../steer.cjs');
import type { Settings } from './protocol.cjs';

export function hook(start: inject.Start, settings: Settings): void {
  if (start.runner === 'coverage') return;
  // Another runner's tests are no set-up.
  if (start.runner !== settings.runner) process.exit(0);
  const driver = steer.callerOf(start, path.join(__dirname, `${start.runner}.cjs`), 'driver', settings, start.entry, start.folder);
  if (start.runner === 'vitest') steer.addVitestReporter(start, driver);
  else if (start.runner === 'jest') {
    steer.dropFlags(start, /^--(?:silent|detectOpenHandles|detectLeaks|forceExit)$/, /^--testSequencer$/);
    steer.addFlags(start, `--testSequencer=${driver}`, '--silent', '--forceExit');
  } else {
    steer.dropFlags(start, /^(?:-p|--parallel)$/);
    steer.addFlags(start, '--no-parallel', '--exit', `--require=${driver}`);
  }
  start.wrapper.unshift(process.execPath, path.join(__dirname, 'host.cjs'), JSON.stringify(settings));
}
