import type { Attempt } from './launch.js';

/** The launches of a suite's parts, as one run of it. */
export function joinAttempts(attempts: readonly Attempt[]): Attempt {
  // A part that holds no test may end before its runner starts, and then nothing is counted.
  const first = attempts.find(({ tests }) => tests.length > 0) ?? attempts[0]!;
  return {
    ...first,
    timedOut: attempts.some(({ timedOut }) => timedOut),
    duration: attempts.reduce((sum, { duration }) => sum + duration, 0),
    tests: attempts.flatMap(({ tests }) => tests),
    faults: attempts.flatMap(({ faults }) => faults),
    warnings: attempts.flatMap(({ warnings }) => warnings),
  };
}
