/** Holds a header or summary against the records under it, so that a declared failure is never a pass. */
import type { ResultSet } from '../../model/results.js';
import { plural } from '../../model/words.js';
import { amount, runFault, testResult } from './record.js';

/** The name of a failed test that a header counts and does not list. */
export const UNLISTED = '(unlisted test)';
/** A damaged count must not fill the memory. */
const MOST_UNLISTED = 1000;

interface Header {
  name?: string;
  /** Its counts of failed tests, unchecked. */
  counts: unknown[];
  /** It says in another way that something failed. */
  isFailed?: boolean;
  /** How many failures it may count that are none: attempts before a rerun, or those of a todo. */
  excused?: number;
}

/** Counts are often wrong, so any failure among the records explains the header. */
export function withDeclared(found: ResultSet, { name, counts, isFailed, excused = 0 }: Header): ResultSet {
  if (found.faults.length > 0 || found.tests.some(({ status }) => status === 'failed')) return found;
  const count = counts.reduce<number>((sum, each) => sum + Math.floor(amount(each) ?? 0), 0);
  if (count <= excused && !isFailed) return found;
  const declared = count > 0 ? plural(count, 'failure') : 'that it did not succeed';
  const message = `It declares ${declared}, but lists no failed test.`;
  const suite = name ? [name] : [];
  const unlisted = Array.from({ length: found.tests.length > 0 ? 0 : Math.min(count, MOST_UNLISTED) }, () =>
    testResult({ name: UNLISTED, suite, status: 'failed', duration: null }),
  );
  return { tests: [...found.tests, ...unlisted], faults: [runFault(name || 'test run', { message })] };
}
