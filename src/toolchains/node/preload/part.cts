/** Narrows each runner that a script starts to one part of the files that it finds itself. */
import fs = require('node:fs');
import path = require('node:path');
import type inject = require('./inject.cjs');
import only = require('./only.cjs');
import steer = require('./steer.cjs');

export interface PartSettings {
  files: only.FileSet;
  /** A pattern for the titles. */
  titles?: string;
}

/** For the process that Node starts for a file. What that file starts in turn is left alone. */
export function leaveUnlessWanted(files: only.FileSet, runner: string): void {
  if (process.env.TESTWORTH_RUNNER !== runner || !process.env.NODE_TEST_CONTEXT) return;
  delete process.env.TESTWORTH_RUNNER;
  if (!only.matcherOf(files)(process.argv[1] ?? '')) process.exit(0);
}

function narrowNodeTest(start: inject.Start, { files, titles }: PartSettings): void {
  const isWanted = only.matcherOf(files);
  // All tests lie in a root, and would run if either of its names matched.
  if (titles) only.filterTitles(start, `^(?!(?:<root>)?$)${titles}`);
  if (start.entry) return isWanted(start.entry) ? undefined : process.exit(0);
  const kept = start.args.filter((word) => !fs.statSync(word, { throwIfNoEntry: false })?.isFile() || isWanted(word));
  // With no path, Node would look for files.
  if (kept.length === 0 && start.args.length > 0) process.exit(0);
  start.args = kept;
  // Only Node knows what its globs and its own search find.
  if (kept.length > 0 && kept.every((word) => path.extname(word) !== '' && fs.existsSync(word))) return;
  const runner = (process.env.TESTWORTH_RUNNER = String(process.pid));
  start.nodeFlags.unshift('--require', steer.callerOf(start, __filename, 'leaveUnlessWanted', files, runner));
}

export function hook(start: inject.Start, settings: PartSettings): void {
  steer.liftThresholds(start);
  if (start.runner === 'coverage') return;
  if (start.runner === 'node:test') return narrowNodeTest(start, settings);
  steer.stopWatching(start);
  if (only.filterFiles(start, settings.files)) only.filterTitles(start, settings.titles);
  // Any other runner runs whole, in the part that takes the rest.
  else if (settings.files.only) process.exit(0);
}
