/** The contents of git's objects, by their ids. */
import { gitBytes } from './git.js';

export class Blobs {
  /** Null for one that the clone lacks. */
  readonly #read = new Map<string, Buffer | null>();

  constructor(private readonly root: string) {}

  has(id: string): boolean {
    return this.#read.has(id);
  }

  get(id: string): Buffer | null {
    this.fetch([id]);
    return this.#read.get(id)!;
  }

  /** Starting git costs as much as reading a hundred files, so ask for many at once. */
  fetch(ids: readonly string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.#read.has(id));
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
