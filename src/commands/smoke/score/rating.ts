import type { TraitKind } from '../../../model/tests.js';
import { plural } from '../../../model/words.js';
import type { RunningTest, Sign } from '../inventory/entry.js';

/** From 1 to 5, with the evidence. */
export type Rating = [score: number, evidence: string];

/** Of equals, the first. */
export function worstOf(ratings: (Rating | false | undefined)[], otherwise: Rating): Rating {
  return ratings.filter((rating) => Array.isArray(rating)).toSorted(([a], [b]) => a - b)[0] ?? otherwise;
}

export function signsOf({ signs }: RunningTest, kind: TraitKind): Sign[] {
  return signs.filter((sign) => sign.kind === kind);
}

/** Such as "the real clock in 2 tests: Date()". Nothing when no test has the trait. */
export function rateTrait(tests: RunningTest[], kind: TraitKind, score: number, label: string): Rating | undefined {
  const found = tests.flatMap((test) => signsOf(test, kind).slice(0, 1));
  return found[0] && [score, `${label} in ${plural(found.length, 'test')}: ${found[0].what}`];
}

export function rateSleeps(tests: RunningTest[], score: number): Rating | undefined {
  const sleepers = tests.map((test) => signsOf(test, 'sleep')).filter((sleeps) => sleeps.length > 0);
  if (sleepers.length === 0) return undefined;
  const sleeps = sleepers.flat();
  const seconds = sleeps.reduce((sum, { milliseconds = 0 }) => sum + milliseconds / 1000, 0);
  const length = sleeps.every(({ milliseconds }) => milliseconds !== undefined) ? `${durationText(seconds)} of ` : '';
  return [score, `${length}sleeps in ${plural(sleepers.length, 'test')}`];
}

export function durationText(seconds: number): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${Number(seconds.toFixed(1))} s`;
}
