/** The tests that a change may fail. Whatever is unknown selects more. */
import { type Touched, touches } from '../evidence/record/edits.js';
import { readersAfter } from '../evidence/record/handovers.js';
import { dependence, isRead, isStray, type KeptTest, type Part, unionOf } from '../evidence/record/part.js';
import { groupBy } from '../model/group.js';
import type { Layout } from '../model/layout.js';
import { folderOf } from '../model/paths.js';
import type { Hits } from '../model/reach.js';
import type { ListedTest } from '../model/reports.js';
import { plural } from '../model/words.js';
import { editsOf, sinceBase, versionsOf } from './changes.js';
import { heirsOf } from './kept/index.js';
import { concernsIn } from './concerns.js';
import type { Choice, Step } from './choice.js';

interface Change {
  part: Part;
  edits: ReadonlyMap<string, Touched>;
  layout: Layout;
  /** A budget or a shard follows, and takes only declared tests. */
  isDivided: boolean;
  versionsOf(path: string): Buffer[];
  concerns(path: string): boolean;
  widen(file: string | null, reason: string): void;
}

/** The recorded tests that reach or read an edit, rest on set-up that does, or use what such a test left behind. */
function reaching(suiteName: string, own: readonly KeptTest[], change: Change): Set<KeptTest> {
  const { part, edits, widen } = change;
  const testFiles = new Set(own.map(({ file }) => file));
  const shared = part.shared.filter((one) => one.suiteName === suiteName).map((one) => ({ ...one, ran: one.hits() }));
  // Whoever reads test files as text may read a new one too.
  const hasNew = [...edits.keys()].some((path) => !part.files.has(path) && change.concerns(path));
  const touched = shared.filter(
    ({ ran }) => touches(ran, edits) || (hasNew && isRead(ran) && [...ran.keys()].some((file) => testFiles.has(file))),
  );
  const restsOnEdit = dependence(touched);
  for (const [file, edit] of edits) {
    if (!part.watched.get(suiteName)!.has(file)) continue;
    const users = touched.filter(({ ran }) => ran.has(file) && touches(ran, new Map([[file, edit]])));
    if (edit === 'all') widen(file, 'changed outside the body of a function, so every test that loads it runs');
    else if (users.some(({ ran }) => !isRead(ran)))
      widen(file, 'changed in code that runs at import or in shared set-up');
    if (users.some(({ ran }) => isRead(ran))) widen(file, 'is read as text, so the test files that read it run');
  }
  let unknown = 0;
  const fillers = new Map<KeptTest, Hits>();
  const others = new Map<KeptTest, Hits>();
  for (const test of own) {
    const hits = test.hits();
    const isBound = restsOnEdit(suiteName, test.file) || test.outcome === 'failed';
    if (!hits) unknown += isBound ? 0 : 1;
    else if (touches(hits, edits)) fillers.set(test, hits);
    else if (!isBound) others.set(test, hits);
  }
  if (unknown > 0) widen(null, `the reach of ${plural(unknown, 'test')} is unknown`);
  const kept = heirsOf({
    ...change,
    tests: own,
    fillers,
    others,
    testFiles,
    shared: unionOf(shared.filter(({ ran }) => !touches(ran, edits)).map(({ ran }) => ran)),
  });
  for (const { file, place, tests } of kept) {
    widen(file, `may keep a result of the changed code in ${place}, for ${plural(tests.length, 'more test')}`);
    for (const test of tests) others.delete(test);
  }
  const chosen = new Set(own.filter((test) => !others.has(test)));
  const readers = readersAfter(chosen, [...others.keys()], part.handovers);
  for (const [place, { length }] of readers)
    widen(null, `${plural(length, 'more test')} may read what a selected test leaves in ${place}`);
  return new Set([...chosen, ...[...readers.values()].flat()]);
}

/** An edit of a function that no test calls can still stop its file from compiling, so one test has to load it. */
function loaderOf(
  file: string,
  candidates: readonly KeptTest[],
  chosen: Set<KeptTest>,
  part: Part,
): KeptTest | undefined {
  const isLoadedBy = dependence(part.shared.filter((one) => one.hits().get(file)?.length));
  const isNear = (test: KeptTest): boolean => folderOf(test.file) === folderOf(file);
  const rank = (test: KeptTest): number => (test.file === file ? 0 : isNear(test) ? 2 : 4) + (chosen.has(test) ? 0 : 1);
  // A test of the file's own package is the one that surely compiles it.
  return candidates
    .toSorted((a, b) => Number(isStray(a)) - Number(isStray(b)) || rank(a) - rank(b) || a.duration - b.duration)
    .find((test) => isLoadedBy(test.suiteName, test.file) || test.hits()?.has(file));
}

/** An edit can fail the build or the vetting of each Go package that imports it, so one test of each has to run. */
function buildersOf(files: readonly string[], own: readonly KeptTest[], chosen: Set<KeptTest>, part: Part): KeptTest[] {
  if (files.length === 0) return [];
  const loads = dependence(
    part.shared.filter((one) => touches(one.hits(), new Map(files.map((file) => [file, 'all'])))),
  );
  const rank = (test: KeptTest): number => (chosen.has(test) ? 0 : test.outcome === 'skipped' ? 2 : 1);
  const tests = own.filter((test) => !isStray(test)).toSorted((a, b) => rank(a) - rank(b) || a.duration - b.duration);
  const packages = groupBy(tests, ({ file }) => folderOf(file));
  const builders = [...packages.values()].map(([first]) => first!).filter((test) => loads(test.suiteName, test.file));
  // Packages without tests are built with any selection, so there must be one.
  return [...builders, ...(builders.some((test) => rank(test) < 2) ? [] : tests.slice(0, 1))];
}

function byReach({ task, declared }: Choice, change: Change): Pick<Choice, 'tests' | 'files'> {
  const { part, edits, layout, widen } = change;
  const watched = part.watched.get(task.name)!;
  const declaring = new Set(declared.map(({ file }) => file));
  const isNewTestFile = (path: string): boolean => declaring.has(path) && !part.files.has(path);
  const unwatched = [...edits.keys()].filter(
    (path) => !watched.has(path) && !isNewTestFile(path) && change.concerns(path),
  );
  for (const path of unwatched) {
    const state = layout.has(path) ? (part.files.has(path) ? 'changed' : 'is new') : 'is gone';
    widen(path, `${state}, and the record cannot tell which tests use it, so the whole suite runs`);
  }
  const unlisted = (task.testFiles ?? []).filter(
    (path) => watched.has(path) && edits.has(path) && !declaring.has(path),
  );
  for (const path of unlisted) widen(path, 'changed, and no test can be read in it, so the whole suite runs');
  if (unwatched.length + unlisted.length > 0) return { tests: 'all' };

  const lines = new Map(declared.map(({ id, line }) => [id, line]));
  const own = part.tests
    .filter(({ suiteName }) => suiteName === task.name)
    .toSorted((a, b) => (lines.get(a.id) ?? 0) - (lines.get(b.id) ?? 0));
  const chosen = reaching(task.name, own, change);
  const live = new Set(declared.filter(({ status }) => status === 'active').map(({ id }) => id));
  const runnable = own.filter((test) => (live.has(test.id) || isStray(test)) && test.outcome !== 'skipped');
  for (const path of [...edits.keys()].filter((one) => watched.has(one) && layout.has(one))) {
    const loader = loaderOf(path, runnable, chosen, part);
    if (loader) chosen.add(loader);
  }
  const goFiles = [...edits.keys()].filter((path) => watched.has(path) && path.endsWith('.go'));
  for (const test of buildersOf(goFiles, own, chosen, part)) chosen.add(test);
  const strayFiles = new Set([...chosen].filter(isStray).map(({ file }) => file));
  const runsWhole = (file: string): boolean => declaring.has(file) || (file !== '' && !change.isDivided);
  const unnamed = [...strayFiles].filter((file) => !task.takesWholeFiles || !runsWhole(file));
  if (unnamed.length > 0) {
    widen(unnamed[0] || null, 'has tests that cannot be selected by name, so the whole suite runs');
    return { tests: 'all' };
  }
  const files = [...strayFiles].filter((file) => !declaring.has(file));
  for (const file of files) widen(file, 'has tests that cannot be selected by name, so it runs whole');
  const [recorded, ids] = [new Set(own.map(({ id }) => id)), new Set([...chosen].map(({ id }) => id))];
  // The test files of a Go package are one program.
  const packages = new Set(
    declared.filter(({ file, language }) => language === 'go' && isNewTestFile(file)).map(({ file }) => folderOf(file)),
  );
  const isChosen = ({ id, file }: ListedTest): boolean =>
    ids.has(id) || !recorded.has(id) || strayFiles.has(file) || packages.has(folderOf(file));
  // An edit of a test file may add tests that only its runner sees.
  const inPart = new Set(declared.filter((test) => !isChosen(test)).map(({ file }) => file));
  const isWhole = (file: string): boolean => strayFiles.has(file) || (edits.has(file) && !inPart.has(file));
  const tests = declared.filter(isChosen).map((test) => (isWhole(test.file) ? { ...test, withItsFile: true } : test));
  return tests.length > 0 && tests.length === declared.length ? { tests: 'all' } : { tests, files };
}

export const byChange: Step = (choices, selecting) => {
  const { context, part, selection } = selecting;
  const { layout } = context;
  const base = sinceBase(selecting);
  const edits = part && editsOf(part, base, selecting);
  const isDivided = Boolean(context.options.budget ?? context.options.shard);
  const concernsFolder = concernsIn(layout);
  if (!part) selection.notes.push('There is no record, so suites run whole. `testworth run --record` makes one.');
  else if (edits!.size === 0) selection.notes.push('Nothing has changed.');
  return choices.map((choice) => {
    const { name: suiteName, directory } = choice.task;
    const concerns = (path: string): boolean => concernsFolder(directory, path);
    const widen: Change['widen'] = (file, reason) => void selection.widened.push({ suiteName, file, reason });
    if (part?.watched.has(suiteName)) {
      const change = { part, edits: edits!, layout, concerns, widen, isDivided };
      const chosen = byReach(choice, {
        ...change,
        versionsOf: (path) => versionsOf(path, base, layout).filter((bytes) => bytes !== undefined),
      });
      return { ...choice, ...chosen };
    }
    const cause = base ? [...base.keys()].find(concerns) : null;
    if (cause === undefined) return { ...choice, tests: [] };
    widen(cause, `${cause ? 'changed' : 'what changed is unknown'}, and the suite has no record, so it runs whole`);
    return choice;
  });
};
