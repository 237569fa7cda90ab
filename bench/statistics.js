import { median } from './median.js';

/**
 * Runs the contestants in turns, so that a slow spell of the machine falls on all of them. Each has `run(round)`, which
 * gives `{ seconds, megabytes }`. A `slow` one runs fewer rounds, and the others run once more first, unmeasured.
 */
export function inTurns(contestants, { rounds, slowRounds }) {
  for (const { run, slow } of contestants) if (!slow) run(0);
  const runs = contestants.map(() => []);
  for (let round = 1; round <= rounds; round++) {
    for (const [index, { run, slow }] of contestants.entries()) {
      if (!slow || round <= slowRounds) runs[index].push(run(round));
    }
  }
  return runs.map((all, index) => ({
    name: contestants[index].name,
    rounds: all.length,
    seconds: median(all.map(({ seconds }) => seconds)),
    megabytes: Math.max(...all.map(({ megabytes }) => megabytes)),
  }));
}

const BOUNDS = {
  'at most': (value, limit) => value <= limit,
  'at least': (value, limit) => value >= limit,
  under: (value, limit) => value < limit,
};

export function target(value, unit, bound, limit) {
  return { text: `${value.toFixed(2)} ${unit} (target: ${bound} ${limit})`, holds: BOUNDS[bound](value, limit) };
}

/** At most `count` items, evenly spaced. */
export function spread(items, count) {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / length)]);
}
