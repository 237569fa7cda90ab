/** Whether a line ran, as far as the regions that ran can tell. */
import type { Hits } from '../../model/reach.js';
import type { Code, Line } from './code.js';

export function reaches(hits: Hits, { path }: Code, region: number): boolean {
  return region > 0 && (hits.get(path)?.includes(region) ?? false);
}

export function mayRun(hits: Hits, { code, regions }: Line): boolean {
  return regions.some((region) => reaches(hits, code, region));
}

/** Not where a branch above it, which ran too, leaves the function. */
export function surelyRuns(hits: Hits, line: Line): boolean {
  const { code, number, regions } = line;
  const isRun = (one: Line): boolean => one.regions.every((region) => region === 0 || reaches(hits, code, region));
  if (!mayRun(hits, line) || !isRun(line)) return false;
  const own = code.linesOf.get(code.owners[regions.at(-1)!]!)!;
  return !own.some((one) => one.number < number && one.words.includes('return') && isRun(one));
}
