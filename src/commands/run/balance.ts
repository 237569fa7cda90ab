/** Shares work out evenly, and breaks up as little of it as that allows. */

/** Below the 1.15 that is promised, since the weights are estimates. */
const TOLERANCE = 1.1;

export interface Load {
  weight: number;
  /** What it can be broken into. */
  pieces?: readonly Load[];
}

/** Heaviest first, each into the lightest bin. Ties go by the given order, so every machine comes to the same result. */
function pack(loads: readonly Load[], count: number): { bins: Map<Load, number>; totals: number[] } {
  const totals = Array.from({ length: count }, () => 0);
  const bins = new Map<Load, number>();
  for (const load of loads.toSorted((a, b) => b.weight - a.weight)) {
    const bin = totals.reduce((least, total, index) => (total < totals[least]! ? index : least), 0);
    bins.set(load, bin);
    totals[bin]! += load.weight;
  }
  return { bins, totals };
}

/** The bin of each load, or of each of its pieces. An excess of at most `slack` is not worth breaking one up for. */
export function balance(loads: readonly Load[], count: number, slack: number): ReturnType<typeof pack> {
  const mean = loads.reduce((sum, { weight }) => sum + weight, 0) / count;
  const limit = Math.max(mean * TOLERANCE, mean + slack);
  const longestOf = ({ totals }: ReturnType<typeof pack>): number => totals.reduce((a, b) => Math.max(a, b));
  const broken = new Set<Load>();
  let best = pack(loads, count);
  for (let last = best; longestOf(last) > limit;) {
    const { bins, totals } = last;
    const longest = totals.indexOf(longestOf(last));
    const [next] = loads
      .filter((load) => bins.get(load) === longest && (load.pieces?.length ?? 0) > 1)
      .toSorted((a, b) => b.weight - a.weight);
    if (!next) break;
    broken.add(next);
    last = pack(
      loads.flatMap((load) => (broken.has(load) ? load.pieces! : load)),
      count,
    );
    if (longestOf(last) < longestOf(best)) best = last;
  }
  return best;
}
