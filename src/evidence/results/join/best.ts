/** The one item with the highest score; undefined when there is none, or a tie. */
export function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number = () => 0): Item | undefined {
  let [top, winner]: [number, Item | undefined] = [-Infinity, undefined];
  for (const item of items) {
    const score = scoreOf(item);
    if (score >= top) [top, winner] = [score, score > top ? item : undefined];
  }
  return winner;
}

/** How many items two lists share at their ends. */
export function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && count < b.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}
