/** The reporters are CommonJS, which every version of every runner can load. */
import append = require('../../../host/journal.cjs');
import type { Entry, Thrown } from '../entries.js';

const LONGEST = 20_000;

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value.slice(0, LONGEST) : undefined;
}

export = {
  write: (entry: Entry): void => append(entry),
  /** Anything can be thrown, and an error's own fields are not enumerable. */
  thrown(error: unknown): Thrown {
    if (typeof error !== 'object' || error === null) return { message: textOf(String(error)) };
    const { message, stack, value } = error as Record<string, unknown>;
    return { message: textOf(message) ?? textOf(value), stack: textOf(stack) };
  },
};
