/** The lines, branches, functions or statements of one file, each known by a whole number, and whether it ran. */

/** Sorted, distinct keys as variable-length differences: about one byte for a line. */
export type Packed = string & { readonly packed: unique symbol };

export const NO_POINTS = '' as Packed;

const MAX_BRANCHES_ON_LINE = 2 ** 16;

/** Collects points in any order. One that is added twice ran if it ran either time. */
export class Points {
  private readonly values: number[] = [];

  add(key: number, ran: boolean): void {
    this.values.push(key * 2 + Number(ran));
  }

  /** A branch is known by its line and its position among the branches of that line. */
  addBranch(line: number, position: number, ran: boolean): void {
    this.add(line * MAX_BRANCHES_ON_LINE + position, ran);
  }

  /** For formats that say how many branches of a line ran, but not which. */
  addBranches(line: number, covered: number, total: number): void {
    const count = Math.min(total, MAX_BRANCHES_ON_LINE);
    for (let position = 0; position < count; position++) this.addBranch(line, position, position < covered);
  }

  pack(): Packed {
    const values = Float64Array.from(this.values).toSorted();
    const bytes: number[] = [];
    let previous = 0;
    for (let index = 0; index < values.length; index++) {
      const value = values[index]!;
      const key = Math.floor(value / 2);
      if (index + 1 < values.length && Math.floor(values[index + 1]! / 2) === key) continue;
      let rest = value - previous * 2;
      for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
      bytes.push(rest);
      previous = key;
    }
    return Buffer.from(bytes).toString('latin1') as Packed;
  }
}

export function eachPoint(points: Packed, take: (key: number, ran: boolean) => void): void {
  let [key, value, scale] = [0, 0, 1];
  for (let index = 0; index < points.length; index++) {
    const byte = points.charCodeAt(index);
    value += (byte & 127) * scale;
    scale *= 128;
    if (byte >= 128) continue;
    key += Math.floor(value / 2);
    take(key, value % 2 === 1);
    value = 0;
    scale = 1;
  }
}

export function unite(first: Packed, second: Packed): Packed {
  if (first === NO_POINTS || first === second) return second;
  if (second === NO_POINTS) return first;
  const all = new Points();
  for (const points of [first, second]) eachPoint(points, (key, ran) => all.add(key, ran));
  return all.pack();
}

export function toMap(points: Packed): Map<number, boolean> {
  const map = new Map<number, boolean>();
  eachPoint(points, (key, ran) => map.set(key, ran));
  return map;
}

/** A key of 48 bits for what has a name and no number, so that no name need be kept. */
export function keyOf(name: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < name.length; index++) {
    const code = name.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x85ebca6b);
  }
  return (high >>> 16) * 2 ** 32 + (low >>> 0);
}
