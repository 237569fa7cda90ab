/** Picks tests one at a time, each the one that adds most for its time. */

export interface Candidate {
  seconds: number;
  /** Numbers that stand for the regions which it reaches. */
  regions: readonly number[];
}

/** What a region is worth, when so many of the chosen tests reach it. It must not rise with the count. */
export type Worth = (count: number) => number;

interface Entry<Item> {
  item: Item;
  order: number;
  value: number;
}

function isBefore(a: Entry<unknown>, b: Entry<unknown>): boolean {
  return a.value > b.value || (a.value === b.value && a.order < b.order);
}

/** Restores a binary heap whose first entry has changed. */
function sink(heap: Entry<unknown>[]): void {
  for (let at = 0, child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && isBefore(heap[child + 1]!, heap[child]!)) child += 1;
    if (!isBefore(heap[child]!, heap[at]!)) return;
    [heap[at], heap[child]] = [heap[child]!, heap[at]!];
  }
}

export class Basket<Item extends Candidate> {
  readonly chosen = new Set<Item>();
  readonly #counts: Uint32Array;
  #left: number;

  constructor(seconds: number, regions: number) {
    this.#left = seconds;
    this.#counts = new Uint32Array(regions);
  }

  get reached(): number {
    return this.#counts.filter((count) => count > 0).length;
  }

  /** Takes each that still fits, in the given order. */
  take(items: readonly Item[]): void {
    for (const item of items) {
      if (item.seconds > this.#left || this.chosen.has(item)) continue;
      this.chosen.add(item);
      this.#left -= item.seconds;
      for (const region of item.regions) this.#counts[region]! += 1;
    }
  }

  /** Until nothing that fits is worth anything. Values only fall, so only the best one has to be worked out again. */
  takeBest(items: readonly Item[], worth: Worth): void {
    const valueOf = ({ regions, seconds }: Item): number =>
      regions.reduce((sum, region) => sum + worth(this.#counts[region]!), 0) / seconds;
    const heap = items
      .filter((item) => !this.chosen.has(item))
      .map((item, order) => ({ item, order, value: valueOf(item) }))
      .toSorted((a, b) => (isBefore(a, b) ? -1 : 1));
    for (let best = heap[0]; best && best.value > 0; best = heap[0]) {
      const value = best.item.seconds > this.#left ? 0 : valueOf(best.item);
      if (value === best.value) this.take([best.item]);
      best.value = this.chosen.has(best.item) ? 0 : value;
      sink(heap);
    }
  }
}
