/** The doubles of a test: what each replaces, and from when to when. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import { keep, type Kept, reuse } from '../../languages/contract/memo.js';
import type { Double } from '../../../model/doubles.js';
import { wordsOf } from '../../../model/words.js';
import type { Linker } from '../linker.js';
import type { Step } from './steps.js';
import { familyOfImports, familyOfName, isNamedForItsFamily } from './families.js';
import { type Key, keyOf, keyOfReference, originOf, prefixesOf, startsWith } from './keys.js';
import type { Creation } from './uses.js';

export interface LiveDouble extends Pick<Double, 'name' | 'answer' | 'address'> {
  step: Step;
  use: DoubleUse & { does: 'create' | 'replace' };
  key: Key;
  prefixes: readonly string[];
  /** Its place in the test's own steps; -1 from set-up. */
  from: number;
  /** The offset in the test at which it stops being live. */
  until: number;
  /** A whole object, as against a member that was replaced. */
  creation?: Creation;
  constrained: boolean;
  reachesImports: boolean;
}

/** A step of set-up that has uses. Its doubles are worked out for the first test that needs them. */
export interface DoubleStep {
  step: Step;
  installed: Kept<readonly LiveDouble[]> | undefined;
}

export function findLiveDoubles(
  linker: Linker,
  setUp: readonly { doubleSteps: readonly DoubleStep[] }[],
  test: readonly Step[],
): LiveDouble[] {
  let liveDoubles: LiveDouble[] = [];
  for (const { doubleSteps } of setUp) {
    for (const one of doubleSteps) {
      const ends = endedBy(linker, one.step);
      if (ends) liveDoubles = liveDoubles.filter((live) => !ends(live));
      // A `with` block in set-up is taken to stay open, as it does around a fixture's `yield`.
      one.installed ??= keep(() => installedBy(linker, one.step, -1, Infinity));
      for (const live of reuse(one.installed)) liveDoubles.push(live);
    }
  }
  test.forEach((step, from) => {
    if (step.uses.length === 0) return;
    const ends = endedBy(linker, step);
    if (ends)
      liveDoubles = liveDoubles.map((live) =>
        ends(live) ? { ...live, until: Math.min(live.until, step.code.start) } : live,
      );
    liveDoubles.push(...installedBy(linker, step, from, step.until ?? Infinity));
  });
  return liveDoubles;
}

function endedBy(linker: Linker, { uses, scope }: Step): ((live: LiveDouble) => boolean) | undefined {
  const restored = uses.find((use) => use.does === 'restore');
  if (!restored) return undefined;
  const key = restored.what && keyOfReference(linker, restored.what, scope);
  return (live) => !live.creation && !live.reachesImports && (!key || startsWith(live.key, key));
}

function installedBy(linker: Linker, step: Step, from: number, until: number): LiveDouble[] {
  const { scope, holder } = step;
  const liveDoubles: LiveDouble[] = [];
  for (const use of step.uses) {
    if (use.does !== 'create' && use.does !== 'replace') continue;
    const replacement = use.does === 'replace' ? use : undefined;
    const creation = use.does === 'create' ? use : undefined;
    const key = replacement
      ? keyOfReference(linker, replacement.what, scope)
      : holder
        ? keyOf(linker, holder, scope)
        : [];
    const name = replacement
      ? (replacement.what.module ? [replacement.what.module, ...(replacement.what.members ?? [])] : key).join('.') ||
        (use.family ?? '')
      : (creation?.type ?? key.join('.'));
    if (creation && !name) continue;
    liveDoubles.push({
      step,
      use,
      key,
      prefixes: prefixesOf(key),
      name,
      answer: use.answer,
      address: replacement?.address,
      from,
      until,
      creation,
      constrained: replacement?.constrained ?? false,
      reachesImports: replacement?.reachesImports ?? false,
    });
  }
  return liveDoubles;
}

/** Whether it is a member of an object that the test itself writes out. */
export function isOfARecord(linker: Linker, { key, step }: LiveDouble): boolean {
  return originOf(linker, key[0] ?? '', step.scope, false)?.code.kind === 'collection';
}

/** In a name of the project's own, a word such as `repository` or `sql` only hints at I/O. */
export function isFamilyGuessed({ sources }: Linker, { use, key, step }: LiveDouble): boolean {
  if (use.family) return false;
  const name = (use.does === 'create' ? use.type : key[0]) ?? '';
  return (
    !isNamedForItsFamily(name) &&
    sources.filesDeclaring(name, step.scope.file).some((path) => sources.layout.roleOf(path) === 'source')
  );
}

export function familyOf({ sources }: Linker, { use, name, key, step }: LiveDouble): Double['family'] {
  if (use.family) return use.family;
  const { libraries } = sources.frontEnd(step.scope.file);
  // `TestExecuteSql` is more likely input than a database.
  if (use.does === 'create')
    return /^Test[A-Z]/.test(name) && !/(Database|Db|Client|FileSystem)$/.test(name)
      ? undefined
      : familyOfName(name, libraries);
  // A long method name that merely mentions a database is no API of one.
  const api = key.length > 1 && wordsOf(key.at(-1) ?? '').split(' ').length > 2 ? key.slice(0, -1).join('.') : name;
  const family = familyOfName(api, libraries);
  const path = use.what.module ? key[0] : undefined;
  const imports = !family && path && sources.layout.has(path) ? sources.file(path)?.imports : undefined;
  return imports
    ? familyOfImports(
        imports.map(({ module }) => module),
        libraries,
      )
    : family;
}
