/**
 * Divides a suite among launches. The runner itself sorts the tests that it finds, by file and name, and one launch takes
 * all that no other names. So a test runs exactly once, whether or not it is known to be there.
 */
import type { ListedTest } from '../model/reports.js';

export interface Subset {
  /** Missing for all that there may be. */
  only?: readonly string[];
  except: readonly string[];
}

/** What one launch runs. */
export interface Part {
  /** Relative to the root. */
  files: Subset;
  /** Set where the part is a slice of one file. */
  names?: Subset;
}

/** What a test is sorted by. Tests with the same file and name stay together. */
export interface Position {
  file: string;
  /** Missing where the test cannot be named, and stays with the rest of its file. */
  name?: string;
}

export type Division = (test: ListedTest) => Position;

export function isIn({ only, except }: Subset, item: string): boolean {
  return (only?.includes(item) ?? true) && !except.includes(item);
}

export function mapped({ only, except }: Subset, change: (item: string) => string): Subset {
  return { only: only?.map(change), except: except.map(change) };
}
