/** CommonJS, because it is loaded inside a project's test runner. */
import fs = require('node:fs');

// Taken now: tests that share the process may replace them, or their environment.
const { openSync, writeSync } = fs;
const { stringify } = JSON;
const path = process.env.TESTWORTH_JOURNAL;
const descriptor = path ? openSync(path, 'a') : undefined;

/** Adds a line of JSON at once, so that it outlasts a process that is killed. */
export = function append(entry: unknown): void {
  if (descriptor !== undefined) writeSync(descriptor, `${stringify(entry)}\n`);
};
