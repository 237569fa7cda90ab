/** How long each test takes, as far as the record knows. */
import { keyOf } from '../../evidence/record/part.js';
import type { RecordedTest, TestRecord } from '../../model/reach.js';
import type { ListedTest } from '../../model/reports.js';

/** Runners round a quicker test to 0, and none is free. */
const LEAST_SECONDS = 0.001;

export interface Times {
  recorded(suiteName: string, test: ListedTest): RecordedTest | undefined;
  /** The mean of the recorded tests, for one that is not among them. */
  secondsOf(suiteName: string, test: ListedTest): number;
}

export function timesIn({ tests }: TestRecord): Times {
  const byKey = new Map(tests.map((test) => [keyOf(test), test]));
  // In whole microseconds, so that the sum does not depend on the order.
  const sum = tests.reduce((total, { duration }) => total + Math.round(duration * 1e6), 0);
  const mean = sum / 1e6 / (tests.length || 1);
  const recorded: Times['recorded'] = (suiteName, { id }) => byKey.get(keyOf({ suiteName, id }));
  return {
    recorded,
    secondsOf: (suiteName, test) =>
      Math.max(LEAST_SECONDS, recorded(suiteName, test)?.duration ?? (test.status === 'active' ? mean : 0)),
  };
}
