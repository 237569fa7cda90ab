/** The doubles of a story: what each replaces, and from when to when. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import { keep, type Kept, reuse } from '../../languages/contract/memo.js';
import type { Double } from '../../../model/doubles.js';
import { wordsOf } from '../../../model/words.js';
import type { Linker } from '../linker.js';
import type { Beat } from './beats.js';
import { familyOfImports, familyOfName } from './families.js';
import { type Key, keyOf, keyOfReference, prefixesOf, startsWith } from './keys.js';
import type { Creation } from './uses.js';

export interface Live extends Pick<Double, 'name' | 'answer' | 'address'> {
  beat: Beat;
  use: DoubleUse & { does: 'create' | 'replace' };
  key: Key;
  prefixes: readonly string[];
  /** Its place in the test's own beats; -1 from set-up. */
  from: number;
  /** The offset in the test at which it stops being live. */
  until: number;
  /** A whole object, as against a member that was replaced. */
  creation?: Creation;
  constrained: boolean;
  reachesImports: boolean;
}

/** A beat of set-up that has uses. Its doubles are worked out for the first test that needs them. */
export interface Telling {
  beat: Beat;
  installed: Kept<readonly Live[]> | undefined;
}

export function liveDoubles(
  linker: Linker,
  setUp: readonly { telling: readonly Telling[] }[],
  test: readonly Beat[],
): Live[] {
  let lives: Live[] = [];
  for (const { telling } of setUp) {
    for (const one of telling) {
      const ends = endedBy(linker, one.beat);
      if (ends) lives = lives.filter((live) => !ends(live));
      // A `with` block in set-up is taken to stay open, as it does around a fixture's `yield`.
      one.installed ??= keep(() => installedBy(linker, one.beat, -1, Infinity));
      for (const live of reuse(one.installed)) lives.push(live);
    }
  }
  test.forEach((beat, from) => {
    if (beat.uses.length === 0) return;
    const ends = endedBy(linker, beat);
    if (ends)
      lives = lives.map((live) => (ends(live) ? { ...live, until: Math.min(live.until, beat.code.start) } : live));
    lives.push(...installedBy(linker, beat, from, beat.until ?? Infinity));
  });
  return lives;
}

function endedBy(linker: Linker, { uses, scope }: Beat): ((live: Live) => boolean) | undefined {
  const restored = uses.find((use) => use.does === 'restore');
  if (!restored) return undefined;
  const key = restored.what && keyOfReference(linker, restored.what, scope);
  return (live) => !live.creation && !live.reachesImports && (!key || startsWith(live.key, key));
}

function installedBy(linker: Linker, beat: Beat, from: number, until: number): Live[] {
  const { scope, holder } = beat;
  const lives: Live[] = [];
  for (const use of beat.uses) {
    if (use.does !== 'create' && use.does !== 'replace') continue;
    const told = use.does === 'replace' ? use : undefined;
    const creation = use.does === 'create' ? use : undefined;
    const key = told ? keyOfReference(linker, told.what, scope) : holder ? keyOf(linker, holder, scope) : [];
    const name = told
      ? (told.what.module ? [told.what.module, ...(told.what.members ?? [])] : key).join('.') || (use.family ?? '')
      : (creation?.type ?? key.join('.'));
    if (creation && !name) continue;
    lives.push({
      beat,
      use,
      key,
      prefixes: prefixesOf(key),
      name,
      answer: use.answer,
      address: told?.address,
      from,
      until,
      creation,
      constrained: told?.constrained ?? false,
      reachesImports: told?.reachesImports ?? false,
    });
  }
  return lives;
}

export function familyOf({ sources }: Linker, { use, name, key }: Live): Double['family'] {
  if (use.family) return use.family;
  // `TestExecuteSql` is more likely input than a database.
  if (use.does === 'create')
    return /^Test[A-Z]/.test(name) && !/(Database|Db|Client|FileSystem)$/.test(name) ? undefined : familyOfName(name);
  // A long method name that merely mentions a database is no API of one.
  const api = key.length > 1 && wordsOf(key.at(-1) ?? '').split(' ').length > 2 ? key.slice(0, -1).join('.') : name;
  const family = familyOfName(api);
  const path = use.what.module ? key[0] : undefined;
  const imports = !family && path && sources.layout.has(path) ? sources.file(path)?.imports : undefined;
  return imports ? familyOfImports(imports.map(({ module }) => module)) : family;
}
