/** The reporters are CommonJS, which every version of every runner can load. */
import fs = require('node:fs');
import type { Entry, Grouped, Thrown } from '../entries.js';

const LONGEST = 20_000;
// Taken now: tests that share the process may replace them.
const { openSync, writeSync } = fs;
const { stringify } = JSON;
let descriptor: number | undefined;

/** Adds a line to the journal at once, so that it outlasts a process that is killed. A script may start several runners. */
function write(entry: Entry): void {
  descriptor ??= openSync(process.env.TESTWORTH_JOURNAL!, 'a');
  const { pid } = process;
  const own = 'group' in entry ? { group: `${pid} ${entry.group}` } : 'started' in entry && { pid };
  writeSync(descriptor, `${stringify({ ...entry, ...own })}\n`);
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value.slice(0, LONGEST) : undefined;
}

function vitestGroups({ suite }: Grouped): string[] {
  return suite && !suite.filepath ? [...vitestGroups(suite), suite.name] : [];
}

export = {
  write,
  vitestGroups,
  /** Anything can be thrown, and an error's own fields are not enumerable. */
  thrown(error: unknown): Thrown {
    if (typeof error !== 'object' || error === null) return { message: textOf(String(error)) };
    const { message, stack, value } = error as Record<string, unknown>;
    return { message: textOf(message) ?? textOf(value), stack: textOf(stack) };
  },
};
