import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';
import { INTERRUPTS } from './process.js';

const lent = new Set<string>();

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  lent.delete(folder);
}

function makeFolder(): string {
  try {
    return realpathSync(mkdtempSync(join(tmpdir(), 'testworth-run-')));
  } catch (error) {
    throw new InputError(`cannot make a temporary folder in ${tmpdir()}: ${reasonOf(error)}. Set TMPDIR to another.`);
  }
}

/** Lends an empty temporary folder, and removes it however the work ends. */
export async function withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = makeFolder();
  lent.add(folder);
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}

function endBy(signal: NodeJS.Signals): void {
  for (const folder of lent) remove(folder);
  process.kill(process.pid, signal);
}

/** A signal still ends the process, once the lent folders are removed. */
export async function tidyOnInterrupt<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const name of INTERRUPTS) process.once(name, endBy);
  try {
    return await work();
  } finally {
    // A signal that came during synchronous work is delivered between two turns.
    await setImmediate();
    await setImmediate();
    for (const name of INTERRUPTS) process.off(name, endBy);
  }
}

/** Only for a path in a folder that `withScratch` lent. */
export function writeScratch(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Only for a path in a folder that `withScratch` lent. */
export function makeScratch(folder: string): string {
  mkdirSync(folder, { recursive: true });
  return folder;
}
