/** The parsed files that stay in memory. Helpers are used again and again, so the one that was used longest ago goes first. */
import type { Kept } from '../languages/contract/memo.js';
import type { CodeFile } from '../languages/contract/names.js';
import { UnreadableError } from '../../model/errors.js';

export type Parsed = Kept<CodeFile | UnreadableError>;

/** In characters of code, each of which takes about 30 bytes once parsed. */
const [FIRST_ROOM, MOST_ROOM] = [2_000_000, 8_000_000];

/** A comment takes little more room than its text. */
function sizeOf({ value }: Parsed): number {
  if (value instanceof UnreadableError) return 0;
  const commented = value.facts.comments.reduce((sum, { start, end }) => sum + end - start, 0);
  return value.text.length - Math.floor(commented * 0.9);
}

export class KeptFiles {
  readonly #files = new Map<string, { parsed: Parsed; size: number }>();
  readonly #dropped = new Set<string>();
  #used = 0;

  constructor(
    private room = FIRST_ROOM,
    private readonly mostRoom = MOST_ROOM,
  ) {}

  get(path: string): Parsed | undefined {
    return this.#files.get(path)?.parsed;
  }

  /** A file that had to be parsed again shows that the room was too small, and adds to it. */
  use(path: string, parsed: Parsed): Parsed {
    const entry = this.#files.get(path) ?? { parsed, size: sizeOf(parsed) };
    if (!this.#files.delete(path)) this.#used += entry.size;
    if (this.#dropped.delete(path)) this.room = Math.min(this.mostRoom, this.room + 2 * entry.size);
    this.#files.set(path, entry);
    if (this.#used > this.room) this.#makeRoom();
    return parsed;
  }

  #makeRoom(): void {
    for (const [oldest, { size }] of this.#files) {
      if (this.#used <= this.room) return;
      this.#files.delete(oldest);
      this.#dropped.add(oldest);
      this.#used -= size;
    }
  }
}
