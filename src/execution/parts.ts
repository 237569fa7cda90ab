/** One run of a suite that takes several launches. */
import { groupBy } from '../model/group.js';
import type { Launch } from '../toolchains/adapter.js';
import type { Attempt } from './attempt.js';
import type { Context, Task } from './task.js';

export type Narrowing = Pick<Launch, 'only' | 'part'>;

export function launchesOf({ only, parts, takesWholeFiles }: Task, { options }: Context): Narrowing[] {
  if (parts) return parts.map((part) => ({ part }));
  if (!only?.length || !takesWholeFiles || !options.budget || options.coverage) return [{ only }];
  // Beside one whole file, every other selected file would run whole, and break the budget.
  return [...groupBy(only, ({ withItsFile }) => Boolean(withItsFile)).values()].map((some) => ({ only: some }));
}

export function joinAttempts(attempts: readonly Attempt[]): Attempt {
  // A part that holds no test may end before its runner starts, and then nothing is counted.
  const first = attempts.find(({ tests }) => tests.length > 0) ?? attempts[0]!;
  const recordings = attempts.flatMap(({ recording }) => recording ?? []);
  const recording = {
    regions: new Map(recordings.flatMap(({ regions }) => [...regions])),
    traces: recordings.flatMap(({ traces }) => traces),
  };
  return {
    ...first,
    timedOut: attempts.some(({ timedOut }) => timedOut),
    duration: attempts.reduce((sum, { duration }) => sum + duration, 0),
    tests: attempts.flatMap(({ tests }) => tests),
    faults: attempts.flatMap(({ faults }) => faults),
    warnings: attempts.flatMap(({ warnings }) => warnings),
    recording: recordings.length > 0 ? recording : undefined,
  };
}
