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

function makeNamed(name: string): string | undefined {
  try {
    const folder = join(realpathSync(tmpdir()), `testworth-${name}`);
    mkdirSync(folder, { mode: 0o700 });
    return folder;
  } catch {
    // Another run has it.
    return undefined;
  }
}

function makeFolder(): string {
  try {
    return realpathSync(mkdtempSync(join(tmpdir(), 'testworth-run-')));
  } catch (error) {
    throw new InputError(`cannot make a temporary folder in ${tmpdir()}: ${reasonOf(error)}. Set TMPDIR to another.`);
  }
}

/** Lends an empty temporary folder, and removes it however the work ends. It has the `name` where that is free. */
export async function withScratch<Result>(work: (folder: string) => Promise<Result>, name?: string): Promise<Result> {
  const folder = (name && makeNamed(name)) || makeFolder();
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

export function temporaryFolder(): string {
  return tmpdir();
}
