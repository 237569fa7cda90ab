/**
 * The tests that may use a value which another test computed with changed code, and left behind. They never reach that
 * code, so the value is followed by name: up through the callers, into what they store, and on to whoever reads that.
 */
import escapeRegExp from 'escape-string-regexp';
import type { Touched } from '../../evidence/record/edits.js';
import { type KeptTest, type Part, unionOf } from '../../evidence/record/part.js';
import { append } from '../../model/group.js';
import { folderOf } from '../../model/paths.js';
import type { Hits } from '../../model/reach.js';
import { routinesIn } from './callers.js';
import { type Code, codeOf, type Line, scopesOf } from './code.js';
import type { Lookup } from './lookups.js';
import { type Place, placesOf } from './places.js';
import { mayRun, reaches, surelyRuns } from './runs.js';
import { declares, isKeyedMemoiser, storesOn } from './stores.js';

export interface Evidence {
  part: Part;
  edits: ReadonlyMap<string, Touched>;
  /** What a file holds now, and held at the base. */
  versionsOf(path: string): Buffer[];
  /** The suite's, in the order of their files' text. */
  tests: readonly KeptTest[];
  /** The tests that reach an edit themselves, and the rest of their suite. */
  fillers: ReadonlyMap<KeptTest, Hits>;
  others: ReadonlyMap<KeptTest, Hits>;
  /** What ran at import or in shared set-up, and reaches no edit. */
  shared: Hits;
  testFiles: ReadonlySet<string>;
}

/** Whether the line can mean this place by its name. */
function sees(line: Line, { name, code, store }: Place): boolean {
  const scope = store?.scope;
  const scopes = scopesOf(line.code, line.regions.at(-1)!);
  if (scope === 0 && !line.text.includes(`.${name}`) && scopes.some((one) => one > 0 && declares(line.code, one, name)))
    return false;
  if (line.code === code) return !scope || scopes.includes(scope);
  if (scope) return false;
  if (line.text.includes(`.${name}`)) return true;
  if (store && scope === undefined) return false;
  if (code.path.endsWith('.go')) return folderOf(code.path) === folderOf(line.code.path);
  const isImport = ({ words, text }: Line): boolean =>
    words.includes(name) && (/\b(?:import|require)\b/.test(text) || !declares(line.code, 0, name));
  return line.code.linesOf.get(0)?.some(isImport) ?? false;
}

/** Tells whether a test read the place without having filled it itself. */
function heirTest(place: Place, mentions: readonly Line[], shared: Hits): (hits: Hits) => boolean {
  const { name, code, store, memoised = 0, getters, isExclusive, lookup } = place;
  if (lookup) return (hits) => mayRun(hits, lookup.asks) && !(lookup.stores && surelyRuns(hits, lookup.stores));
  const lines = mentions.filter((line) => sees(line, place));
  const resets = new Set(lines.filter((line) => storesOn(line).some((one) => one.name === name && one.isPlain)));
  // A function's name is often its module's too.
  const use = new RegExp(String.raw`${escapeRegExp(name)}\b(?!\.)`);
  const readers = lines.filter((line) => !resets.has(line) && (!memoised || use.test(line.text)));
  // An object or a closure that set-up made outlives the test, even where the test makes another.
  const own = [...resets].filter(
    (line) => line === store?.line || (store?.scope !== 0 && !(isExclusive && mayRun(shared, line))),
  );
  if (store && !store.guard) own.push(store.line);
  const maker =
    memoised > 0 && !isKeyedMemoiser(code, memoised)
      ? memoised
      : reaches(shared, code, store?.scope ?? 0) && isExclusive
        ? 0
        : (store?.scope ?? 0);
  // A field that other tests fill too counts only for those that come as far as its guard.
  const guard = getters && !isExclusive && store?.guard ? code.lines[store.guard - 1] : undefined;
  const looks = (hits: Hits): boolean =>
    guard && !guard.words.includes('return')
      ? surelyRuns(hits, { ...guard, regions: guard.regions.slice(0, 1) })
      : (guard ? [guard] : readers).some((line) => mayRun(hits, line));
  return (hits) =>
    (getters?.some((one) => reaches(hits, one.code, one.index)) ?? true) &&
    looks(hits) &&
    !reaches(hits, code, maker) &&
    !own.some((line) => surelyRuns(hits, line));
}

/** A cache starts empty, so the first test to ask has filled it. Any file may have run first. */
function isFilledFirst({ asks, stores }: Lookup, { tests, fillers, others }: Evidence): boolean {
  const files = new Set<string>();
  return tests.some((test) => {
    const hits = fillers.get(test) ?? others.get(test);
    if (!hits || files.has(test.file) || !mayRun(hits, asks)) return false;
    files.add(test.file);
    return stores ? mayRun(hits, stores) : fillers.has(test);
  });
}

/** Each place that has such tests. A test is named once. */
export function heirsOf(evidence: Evidence): { file: string; place: string; tests: KeptTest[] }[] {
  const { part, edits, fillers, others, shared, testFiles, versionsOf } = evidence;
  if (fillers.size === 0 || others.size === 0) return [];
  const codes = new Map<string, Code>();
  const open = (path: string): Code => {
    if (!codes.has(path)) codes.set(path, codeOf(path, part.files.get(path)!.outline!(), versionsOf(path)));
    return codes.get(path)!;
  };
  const all = routinesIn(unionOf([...fillers.values()]), open);
  const edited = all.filter(({ code, index }) => {
    const touched = edits.get(code.path);
    return touched !== 'all' && touched?.has(index);
  });
  const places = placesOf(all, { edited, others: [...others.values(), shared], shared, testFiles }).filter(
    ({ lookup }) => !lookup || isFilledFirst(lookup, evidence),
  );
  const names = new Set(places.filter(({ lookup }) => !lookup).map(({ name }) => name));
  const mentions = new Map<string, Line[]>();
  for (const path of new Set(names.size > 0 ? [...others.values()].flatMap((hits) => [...hits.keys()]) : [])) {
    if (!codes.has(path) && !versionsOf(path).some((bytes) => [...names].some((name) => bytes.includes(name))))
      continue;
    for (const line of open(path).lines)
      for (const word of new Set(line.words)) if (names.has(word)) append(mentions, word, line);
  }
  const left = new Map(others);
  return places.flatMap((place) => {
    const isHeir = heirTest(place, mentions.get(place.name) ?? [], shared);
    const tests = [...left].flatMap(([test, hits]) => (isHeir(hits) ? [test] : []));
    for (const test of tests) left.delete(test);
    return tests.length > 0 ? [{ file: place.code.path, place: `\`${place.name}\``, tests }] : [];
  });
}
