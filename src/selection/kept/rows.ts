/** Rows that one test leaves in a database, as when it creates a user whom the next one fetches. */
import { type KeptTest, unionOf } from '../../evidence/record/part.js';
import { groupBy } from '../../model/group.js';
import type { Hits } from '../../model/reach.js';
import { type Routine, routinesIn } from './callers.js';
import type { Code } from './code.js';
import { mayRun } from './runs.js';

/** As ORMs and drivers name them. Lists, maps and hashes have methods of the bare names. */
const INSERTS =
  /(?<!Object)\.(?:(?:bulk_?|get_or_)?create(?:Many)?|save|upsert|persist|insert(?:One|Many|_one|_many))\(|\.insert\((?!-?\d)|session\.add(?:_all)?\(/i;
const CHANGES = /\.(?:(?:update|delete)_?(?:one|many|row)|find\w+And\w+|destroy|commit)\(/i;
/** The recorder follows an SQLite file itself, from when it is opened. */
const STARTS_ANEW = /sqlite3\.connect\(|\.(?:drop_all|dropDatabase|truncate)\(/;

/** Tells whether a test ran one of these calls in the routines. */
function runnerOf(routines: readonly Routine[], ...calls: RegExp[]): (hits: Hits | undefined) => boolean {
  const lines = routines
    .flatMap((routine) => routine.lines)
    .filter(({ text }) => calls.some((call) => call.test(text)));
  return (hits) => hits !== undefined && lines.some((line) => mayRun(hits, line));
}

interface Scene {
  tests: readonly KeptTest[];
  fillers: ReadonlyMap<KeptTest, Hits>;
  others: ReadonlyMap<KeptTest, Hits>;
  /** What the fillers ran between them, and its functions. */
  ran: Hits;
  routines: readonly Routine[];
  open(path: string): Code;
}

/** For each test file, the tests that follow one which reaches the edit and writes, and that insert nothing themselves. */
export function laterReaders({ tests, fillers, others, ran, routines, open }: Scene): KeptTest[][] {
  // Django undoes each test's writes.
  const importsDjango = (path: string): boolean =>
    path.endsWith('.py') && (open(path).linesOf.get(0) ?? []).some(({ words }) => words.includes('django'));
  if ([...ran.keys()].some(importsDjango)) return [];
  const writes = runnerOf(routines, INSERTS, CHANGES);
  const later = [...groupBy(tests, ({ file }) => file).values()].map((own) => {
    const first = own.findIndex((test) => writes(fillers.get(test)));
    return first < 0 ? [] : own.slice(first).filter((test) => others.has(test) && test.outcome !== 'skipped');
  });
  const ranLater = unionOf(later.flat().map((test) => others.get(test)!));
  const inserts = runnerOf(routinesIn(ranLater, open), INSERTS, STARTS_ANEW);
  return later.map((own) => own.filter((test) => !inserts(others.get(test)))).filter((own) => own.length > 0);
}
