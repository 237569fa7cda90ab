/** Criticality and coverage value, from what the test files of one platform were seen to reach. */
import { Basket } from '../../../model/greedy.js';
import { percentText } from '../../../model/words.js';
import type { Rating } from './rating.js';

/** The files that it takes to reach this share are the critical path. */
const CRITICAL_SHARE = 0.8;

export interface FileReach {
  /** Numbers below `limit`, which stand for functions and branches. */
  regions: number[];
  limit: number;
  /** How many the platform's files reach together. */
  whole: number;
  /** Only for a file on the critical path. */
  criticality: Rating | undefined;
  coverageValue: Rating;
}

/** Times play no part, so a slower machine gives the same scores. */
export function weighReach(files: ReadonlyMap<string, number[]>, limit: number): Map<string, FileReach> {
  const counts = new Uint32Array(limit);
  for (const regions of files.values()) for (const region of regions) counts[region]! += 1;
  const whole = counts.filter((count) => count > 0).length;
  const found = new Map<string, FileReach>();
  if (whole === 0) return found;

  const items = [...files].map(([file, regions]) => ({ file, regions, seconds: 1 }));
  for (const { file, regions } of items) {
    // Each region is divided among the files that reach it.
    const part = regions.reduce((sum, region) => sum + 1 / counts[region]!, 0);
    const timesMean = Math.round(((part * files.size) / whole) * 100) / 100;
    const score = regions.length === 0 ? 2 : timesMean >= 2 ? 5 : timesMean >= 1 ? 4 : 3;
    const alone = regions.filter((region) => counts[region] === 1).length;
    const evidence = `reaches ${regions.length} of ${whole} recorded functions and branches, ${alone} of them alone`;
    found.set(file, { regions, limit, whole, criticality: undefined, coverageValue: [score, evidence] });
  }

  const basket = new Basket<(typeof items)[number]>(Infinity, limit);
  basket.takeBest(items, (count) => (count === 0 ? 1 : 0));
  const reached = new Set<number>();
  for (const { file, regions } of basket.chosen) {
    const before = reached.size;
    if (before >= whole * CRITICAL_SHARE) break;
    for (const region of regions) reached.add(region);
    const added = percentText((reached.size - before) / whole);
    found.get(file)!.criticality = [4, `adds ${added} of the recorded reach`];
  }
  return found;
}
