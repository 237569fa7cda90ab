import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';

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
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Only for a path in a folder that `withScratch` lent. */
export function writeScratch(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
