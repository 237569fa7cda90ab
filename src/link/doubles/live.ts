/** The doubles of a story: what each replaces, and from when to when. */
import type { Double } from '../../model/doubles.js';
import { wordsOf } from '../../model/words.js';
import type { Linker } from '../linker.js';
import { familyOfImports, familyOfName } from './families.js';
import { type Key, keyOf, keyOfReference, startsWith } from './keys.js';
import type { Beat, Story } from './story.js';
import type { Creation } from './uses.js';

export interface Live extends Pick<Double, 'name' | 'answer' | 'family' | 'address'> {
  beat: Beat;
  key: Key;
  /** Its place in the test's own beats; -1 from set-up. */
  from: number;
  /** The offset in the test at which it stops being live. */
  until: number;
  /** A whole object, as against a member that was replaced. */
  creation?: Creation;
  constrained: boolean;
  reachesImports: boolean;
}

const ofBeats = new WeakMap<Beat, Omit<Live, 'from' | 'until'>[]>();

export function liveDoubles(linker: Linker, { setUp, test }: Story): Live[] {
  let lives: Live[] = [];
  for (const [index, beat] of [...setUp, ...test].entries()) {
    if (beat.uses.length === 0) continue;
    const from = Math.max(-1, index - setUp.length);
    const restored = beat.uses.find((use) => use.does === 'restore');
    if (restored) {
      const key = restored.what && keyOfReference(linker, restored.what, beat.scope);
      const ends = (live: Live): boolean =>
        !live.creation && !live.reachesImports && (!key || startsWith(live.key, key));
      if (from < 0) lives = lives.filter((live) => !ends(live));
      else for (const live of lives.filter(ends)) live.until = Math.min(live.until, beat.code.start);
    }
    // A `with` block in set-up is taken to stay open, as it does around a fixture's `yield`.
    const until = from < 0 ? Infinity : (beat.until ?? Infinity);
    for (const installed of installedBy(linker, beat)) lives.push({ ...installed, from, until });
  }
  return lives;
}

function installedBy(linker: Linker, beat: Beat): Omit<Live, 'from' | 'until'>[] {
  let found = ofBeats.get(beat);
  if (found) return found;
  const { scope, holder } = beat;
  found = beat.uses.flatMap((use): Omit<Live, 'from' | 'until'>[] => {
    if (use.does === 'create') {
      const key = holder ? keyOf(linker, holder, scope) : [];
      const name = use.type ?? key.join('.');
      // `TestExecuteSql` is more likely input than a database.
      const family =
        use.family ??
        (/^Test[A-Z]/.test(name) && !/(Database|Db|Client|FileSystem)$/.test(name) ? undefined : familyOfName(name));
      return name
        ? [{ beat, key, name, answer: use.answer, family, creation: use, constrained: false, reachesImports: false }]
        : [];
    }
    if (use.does !== 'replace') return [];
    const key = keyOfReference(linker, use.what, scope);
    const name =
      (use.what.module ? [use.what.module, ...(use.what.members ?? [])] : key).join('.') || (use.family ?? '');
    // A long method name that merely mentions a database is no API of one.
    const api = wordsOf(key.at(-1) ?? '').split(' ').length > 2 && key.length > 1 ? key.slice(0, -1).join('.') : name;
    const family = use.family ?? familyOfName(api) ?? wrappedFamily(linker, use.what.module ? key[0] : undefined);
    const { answer, address, constrained = false, reachesImports = false } = use;
    return [{ beat, key, name, answer, family, address, constrained, reachesImports }];
  });
  ofBeats.set(beat, found);
  return found;
}

function wrappedFamily({ sources }: Linker, path: string | undefined): Live['family'] {
  const imports = path && sources.layout.has(path) ? sources.file(path)?.imports : undefined;
  return imports && familyOfImports(imports.map(({ module }) => module));
}
