/** A text without the middle of its long runs of padding, which a parser would read one character at a time. */
import { countUpTo } from '../../model/sorted.js';

const PADDING = /x{16,}| {16,}/g;
/** So many characters stay at each end of a run, for a token that takes in some of them. */
const MARGIN = 2;

export class Shortened {
  readonly text: string;
  /** Where each cut is in the short text, and how much it and those before it took out. */
  readonly #cuts: number[] = [];
  readonly #removed = [0];

  constructor(whole: string) {
    let removed = 0;
    this.text = whole.replaceAll(PADDING, (run, start: number) => {
      this.#cuts.push(start - removed + MARGIN);
      this.#removed.push((removed += run.length - 2 * MARGIN));
      return run.slice(0, 2 * MARGIN);
    });
  }

  offsetInWhole(offset: number): number {
    return offset + this.#removed[countUpTo(this.#cuts, offset)]!;
  }
}
