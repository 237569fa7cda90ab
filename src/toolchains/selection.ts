/** For runners that select tests on the command line. */
import { posix } from 'node:path';
import type { SelectedTest } from './adapter.js';

export interface CommandLine {
  /** Relative to the root. */
  directory: string;
  words: string[];
}

/** A package manager may hand a command on as one string, which Linux limits to 128 kB. */
const BATCH = 400;

export function batchesOf<Item>(items: readonly Item[]): Item[][] {
  const count = Math.ceil(items.length / BATCH);
  return Array.from({ length: count }, (_, index) => items.slice(index * BATCH, (index + 1) * BATCH));
}

export function pathBelow(directory: string, path: string): string {
  return posix.relative(`/${directory}`, `/${path}`);
}

/** A path that no program takes for a flag. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}

/** Whether one command can hold these words. Linux limits a word to 128 kB, and Windows a command to 32 kB. */
export function fitsOneCommand(words: readonly string[]): boolean {
  return Buffer.byteLength(words.join(' ')) < (process.platform === 'win32' ? 30_000 : 120_000);
}

export function wholeFile(file: string): SelectedTest {
  return { file, line: 1, name: '', suite: [], framework: '', withItsFile: true };
}
