import { type Packed, toMap } from './points.js';

type Lines = ReadonlyMap<number, boolean>;

/** Unpacks a file's lines when they are first asked for. An audit asks only for those of changed files. */
export class LinesRun implements Lines {
  readonly #points: Packed;
  #map: Lines | undefined;

  constructor(points: Packed) {
    this.#points = points;
  }

  get #lines(): Lines {
    return (this.#map ??= toMap(this.#points));
  }

  get size(): number {
    return this.#lines.size;
  }

  get(line: number): boolean | undefined {
    return this.#lines.get(line);
  }

  has(line: number): boolean {
    return this.#lines.has(line);
  }

  forEach(take: (ran: boolean, line: number, lines: Lines) => void): void {
    this.#lines.forEach(take);
  }

  entries(): MapIterator<[number, boolean]> {
    return this.#lines.entries();
  }

  keys(): MapIterator<number> {
    return this.#lines.keys();
  }

  values(): MapIterator<boolean> {
    return this.#lines.values();
  }

  [Symbol.iterator](): MapIterator<[number, boolean]> {
    return this.entries();
  }
}
