/** The contents of git's objects, by their ids. */
import { join } from 'node:path';
import { UnreadableError } from '../model/errors.js';
import { gitBytes } from './git.js';
import { readSource } from './text.js';

export const LACKED = 'this partial clone lacks its content';

const ON_DISK = 'file:';

/** Stands for the content that a file has in the working tree. */
export function idOnDisk(path: string): string {
  return ON_DISK + path;
}

export class Blobs {
  /** Null for one that the clone lacks. */
  readonly #read = new Map<string, Buffer | null>();

  constructor(private readonly root: string) {}

  has(id: string): boolean {
    return this.#read.has(id) || id.startsWith(ON_DISK);
  }

  /** Of those that were asked for. */
  lacks(id: string | undefined): boolean {
    return id !== undefined && this.#read.get(id) === null;
  }

  /** Throws `UnreadableError`. */
  read(id: string): Buffer {
    if (id.startsWith(ON_DISK)) return Buffer.from(readSource(join(this.root, id.slice(ON_DISK.length))));
    this.fetch([id]);
    const bytes = this.#read.get(id);
    if (!bytes) throw new UnreadableError(LACKED);
    return bytes;
  }

  /** Null for one that cannot be read. */
  get(id: string): Buffer | null {
    try {
      return this.read(id);
    } catch (error) {
      if (error instanceof UnreadableError) return null;
      throw error;
    }
  }

  /** Starting git costs as much as reading a hundred files, so ask for many at once. */
  fetch(ids: readonly string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.has(id));
    for (let next = 0; next < wanted.length;) {
      const output = gitBytes(this.root, ['cat-file', '--batch'], `${wanted.slice(next).join('\n')}\n`);
      for (let at = 0, end; (end = output.indexOf('\n', at)) >= 0; next += 1) {
        const [, kind, size] = output.toString('latin1', at, end).split(' ');
        const stop = size === undefined ? end : end + 1 + Number(size);
        this.#read.set(wanted[next]!, kind === 'blob' ? output.subarray(end + 1, stop) : null);
        at = stop + 1;
      }
      // Before version 2.45, git stops at an object that it may not fetch.
      if (next < wanted.length) this.#read.set(wanted[next++]!, null);
    }
  }
}
