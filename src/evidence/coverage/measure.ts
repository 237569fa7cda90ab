/** The rules by which one measure of one file is merged. */
import type { Count } from '../../model/coverage.js';
import { eachPoint, NO_POINTS, type Packed, toMap, unite } from './points.js';

/** A sum that a report states, with whatever detail it gives besides. */
interface Stated {
  count: Count;
  points: Packed;
}

export interface Measure {
  points: Packed;
  stated?: Stated[];
}

function countOf(points: Packed): Count {
  const count = { covered: 0, total: 0 };
  eachPoint(points, (_key, ran) => {
    count.total++;
    if (ran) count.covered++;
  });
  return count;
}

export function measureOf(points: Packed, count: Count | undefined): Measure | undefined {
  if (count) {
    const own = countOf(points);
    if (own.covered !== count.covered || own.total !== count.total) {
      return { points: NO_POINTS, stated: [{ count, points }] };
    }
  }
  return points === NO_POINTS ? undefined : { points };
}

/** A file that a report repeats many times must not grow with each. */
function withStated(known: Stated[], part: Stated): Stated[] {
  const twin = known.find(
    ({ count, points }) =>
      count.total === part.count.total &&
      count.covered === part.count.covered &&
      (count.total === 0 || points === part.points),
  );
  if (!twin) return [...known, part];
  return known.with(known.indexOf(twin), { count: twin.count, points: unite(twin.points, part.points) });
}

export function combine(first: Measure | undefined, second: Measure): Measure {
  if (!first) return second;
  const points = unite(first.points, second.points);
  const stated = (second.stated ?? []).reduce(withStated, first.stated ?? []);
  return stated.length > 0 ? { points, stated } : { points };
}

export function allPoints({ points, stated = [] }: Measure): Packed {
  return stated.reduce((all, part) => unite(all, part.points), points);
}

/** Sums cannot be added without counting twice, so each is a candidate. It gains its missed points that ran elsewhere. */
export function candidatesOf(measure: Measure): Count[] {
  const joined = { count: countOf(measure.points), points: measure.points };
  if (!measure.stated) return [joined.count];
  const ranAnywhere = toMap(allPoints(measure));
  return [joined, ...measure.stated].map(({ count: { covered, total }, points }) => {
    let gained = 0;
    eachPoint(points, (key, ran) => {
      if (!ran && ranAnywhere.get(key)) gained++;
    });
    return { covered: Math.min(total, covered + gained), total };
  });
}

/** The most covered, then the largest. Nothing of nothing is no data. */
export function best(candidates: Count[]): Count | null {
  const ranked = candidates
    .filter(({ total }) => total > 0)
    .toSorted((a, b) => b.covered - a.covered || b.total - a.total);
  return ranked[0] ?? null;
}
