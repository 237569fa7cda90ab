export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How far from square the worst tile of a row is. The row has `area`, and lies along `side`. */
function worstRatio(largest: number, smallest: number, area: number, side: number): number {
  return Math.max((side * side * largest) / (area * area), (area * area) / (side * side * smallest));
}

/** Fills a box with one tile an item, by area and as near to square as rows allow. Every `total` is above 0. */
export function tile<Item extends { total: number }>(items: readonly Item[], box: Box): [Item, Box][] {
  const scale = (box.width * box.height) / items.reduce((sum, { total }) => sum + total, 0);
  const waiting = items.toSorted((a, b) => b.total - a.total).map((item) => ({ item, area: item.total * scale }));
  const placed: [Item, Box][] = [];
  let { x, y, width, height } = box;
  while (waiting.length > 0) {
    const upright = width >= height;
    const side = upright ? height : width;
    const largest = waiting[0]?.area ?? 0;
    let [count, rowArea, best] = [0, 0, Infinity];
    for (const { area } of waiting) {
      const ratio = worstRatio(largest, area, rowArea + area, side);
      if (ratio > best) break;
      [count, rowArea, best] = [count + 1, rowArea + area, ratio];
    }
    const depth = rowArea / side;
    let along = 0;
    for (const { item, area } of waiting.splice(0, count)) {
      const length = area / depth;
      placed.push([
        item,
        upright ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth },
      ]);
      along += length;
    }
    if (upright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return placed;
}
