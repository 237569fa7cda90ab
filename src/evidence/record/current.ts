/** Which recorded tests still rest on the files that are on disk. */
import type { Hits, RecordedTest, TestRecord } from '../../model/reach.js';
import { plural } from '../../model/words.js';
import { dependence } from './part.js';

/** `smoke` and `audit` write these themselves. */
const OWN_OUTPUT = /^(?:ci-smoke\/|testworth-baseline\.json$)/;

export interface Current {
  /** Skipped ones too. */
  tests: RecordedTest[];
  /** Says how many are left out, if any are. */
  notes: string[];
}

/**
 * A test is stale after an edit of a file that it or its set-up reached, or of any file that counts where its reach is unknown.
 * With `all`, so is every test after an edit of a file that was not watched, since a fixture or a config can turn an outcome.
 */
export function currentIn(record: TestRecord, inScope: (file: string) => boolean, counted: 'code' | 'all'): Current {
  const own = record.tests.filter(({ file }) => inScope(file));
  const changed = own.length > 0 ? record.changedFiles() : [];
  const code = new Set(changed.filter((file) => record.regionsOf(file)));
  const unwatched = counted === 'all' ? changed.find((file) => !code.has(file) && !OWN_OUTPUT.test(file)) : undefined;
  const isEdited = (hits: Hits | undefined): boolean => !hits || [...hits.keys()].some((file) => code.has(file));
  const restsOnEdit = dependence(code.size > 0 ? record.shared.filter((one) => isEdited(one.hits())) : []);
  const isCurrent = ({ file, suiteName, passes, failures, hits }: RecordedTest): boolean =>
    // A partial run takes the counts and the reach from a test that an edit may matter to.
    (passes + failures > 0 || hits() !== undefined) &&
    record.isCurrent(file) &&
    (code.size === 0 || !(restsOnEdit(suiteName, file) || isEdited(hits())));
  const tests = unwatched === undefined ? own.filter(isCurrent) : [];
  if (tests.length === own.length) return { tests, notes: [] };
  const [cause] = unwatched === undefined ? code : [unwatched];
  const stale = `${own.length - tests.length} of its ${plural(own.length, 'test')}`;
  const why = cause === undefined ? '' : `, as ${cause} has changed`;
  return {
    tests,
    notes: [`The record is out of date and not used for ${stale}${why}. \`testworth run --record\` renews it.`],
  };
}
