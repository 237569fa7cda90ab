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
  /** Kept, since every test asks again of the doubles of set-up. */
  family?: Kept<Double['family']>;
  isIdle?: Kept<boolean>;
  traits?: Kept<Pick<Double, 'isFamilyGuessed' | 'inProject'>>;
}

/** A step of set-up that has uses. Its doubles are worked out for the first test that needs them. */
interface DoubleStep {
  step: Step;
  installed: Kept<readonly LiveDouble[]> | undefined;
}

export interface DoubleSteps {
  doubleSteps: readonly DoubleStep[];
  /** The sequences that end with this set-up, by the one before. Kept here, so that they go when its file does. */
  sequences: WeakMap<Sequence, Sequence>;
}

/** What a sequence of set-ups leaves live. */
interface Sequence {
  left?: Kept<readonly LiveDouble[]>;
}

const NONE: readonly LiveDouble[] = [];
const noSetUp: Sequence = {};

/** Set-up runs before every test, and is gone through once. */
function leftBy(linker: Linker, setUps: readonly DoubleSteps[]): readonly LiveDouble[] {
  let sequence = noSetUp;
  for (const setUp of setUps) {
    if (setUp.doubleSteps.length === 0) continue;
    if (!setUp.sequences.has(sequence)) setUp.sequences.set(sequence, {});
    sequence = setUp.sequences.get(sequence)!;
  }
  if (sequence === noSetUp) return NONE;
  return reuse(
    (sequence.left ??= keep(() =>
      goThrough(
        linker,
        setUps.flatMap(({ doubleSteps }) => doubleSteps),
      ),
    )),
  );
}

/** Backwards, so that each double is held against the later restores at once. */
function goThrough(linker: Linker, steps: readonly DoubleStep[]): LiveDouble[] {
  const restored = new Set<string | undefined>();
  let isAllRestored = false;
  const isEnded = (live: LiveDouble): boolean =>
    mayEnd(live) && (isAllRestored || live.prefixes.some((prefix) => restored.has(prefix)));
  // A `with` block in set-up is taken to stay open, as it does around a fixture's `yield`.
  const left = steps.toReversed().map((one) => {
    one.installed ??= keep(() => installedBy(linker, one.step, -1, Infinity));
    const own = reuse(one.installed).filter((live) => !isEnded(live));
    const key = restoredBy(linker, one.step);
    if (key === 'all') isAllRestored = true;
    else if (key) restored.add(prefixesOf(key).at(-1));
    return own;
  });
  return left.toReversed().flat();
}

/** Tests that have the same set-up and change no double get the very same list, so that what comes of it can be kept. */
export function findLiveDoubles(
  linker: Linker,
  setUps: readonly DoubleSteps[],
  test: readonly Step[],
): readonly LiveDouble[] {
  let liveDoubles = leftBy(linker, setUps);
  test.forEach((step, from) => {
    if (step.uses.length === 0) return;
    const key = restoredBy(linker, step);
    const ends = (live: LiveDouble): boolean => mayEnd(live) && (key === 'all' || startsWith(live.key, key ?? []));
    if (key)
      liveDoubles = liveDoubles.map((live) =>
        ends(live) ? { ...live, until: Math.min(live.until, step.code.start) } : live,
      );
    const added = installedBy(linker, step, from, step.until ?? Infinity);
    if (added.length > 0) liveDoubles = liveDoubles.concat(added);
  });
  return liveDoubles;
}

function restoredBy(linker: Linker, { uses, scope }: Step): Key | 'all' | undefined {
  const restored = uses.find((use) => use.does === 'restore');
  return restored && (restored.what ? keyOfReference(linker, restored.what, scope) : 'all');
}

function mayEnd({ creation, reachesImports }: LiveDouble): boolean {
  return !creation && !reachesImports;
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

export function familyOf(linker: Linker, live: LiveDouble): Double['family'] {
  return reuse((live.family ??= keep(() => findFamily(linker, live))));
}

function findFamily({ sources }: Linker, { use, name, key, step }: LiveDouble): Double['family'] {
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
