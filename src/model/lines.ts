import { countUpTo } from './sorted.js';

/** Turns offsets into lines and columns, both counted from 1. */
export class Lines {
  #found: number[] | undefined;

  constructor(readonly text: string) {}

  /** Found on first use: most files have no finding to place. */
  get #starts(): number[] {
    if (!this.#found) {
      this.#found = [0];
      const breaks = /\r\n?|\n/g;
      while (breaks.test(this.text)) this.#found.push(breaks.lastIndex);
    }
    return this.#found;
  }

  get count(): number {
    return this.#starts.length;
  }

  lineAt(offset: number): number {
    return Math.max(1, countUpTo(this.#starts, offset));
  }

  columnAt(offset: number): number {
    return offset - this.startOf(this.lineAt(offset)) + 1;
  }

  /** Past the last line, the end of the text. */
  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** Without its line break. */
  textOf(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1)).replace(/\r?\n$|\r$/, '');
  }
}
