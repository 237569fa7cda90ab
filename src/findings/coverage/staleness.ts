/** Which files the coverage reports cannot speak of, because they were written later. */
import { join, resolve } from 'node:path';
import { changedAfter } from '../../host/changes.js';
import { modifiedAt } from '../../host/stat.js';
import type { ReportRead } from '../../model/coverage.js';

/** A checkout or an unpacked archive writes its files over some time, and some file systems round. */
const CLOCK_SLACK_MS = 2000;

/**
 * Merged coverage does not say which report has a file, so a file must be newer than all of them. A checkout renews the time
 * of every file, so where git can tell, its content must have changed since then too.
 */
export function newerThan(root: string, reports: readonly ReportRead[], paths: readonly string[]): string[] {
  const written = Math.max(...reports.map(({ file }) => modifiedAt(resolve(root, file)) ?? Infinity));
  const touched = paths.filter((path) => (modifiedAt(join(root, path)) ?? 0) > written + CLOCK_SLACK_MS);
  const changed = touched.length > 0 ? changedAfter(root, written) : undefined;
  return touched.filter((path) => changed?.has(path) ?? true);
}
