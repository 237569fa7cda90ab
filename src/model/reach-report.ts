import type { ListedTest } from './reports.js';
import type { Outcome } from './results.js';

export interface ReachingTest extends Pick<ListedTest, 'id' | 'file' | 'line' | 'name' | 'suite'> {
  suiteName: string;
  /** As recorded. */
  outcome: Outcome;
  /** In seconds. */
  duration: number;
  /** The test itself reached it, or an import or shared set-up that it rests on did, or its reach is unknown. */
  via: 'test' | 'set-up' | 'unknown';
}

export interface ReachReport {
  schemaVersion: 1;
  /** Relative to the root. */
  file: string;
  function: string | null;
  status: 'reached' | 'not-reached' | 'unknown';
  /** Why it is unknown. */
  reason: string | null;
  /** By `via`, and then quickest first. */
  tests: ReachingTest[];
  warnings: string[];
}
