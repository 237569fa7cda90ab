/** Tests of the base that have no counterpart at the head. */
import { tryReading } from '../../analysis/workspace/index.js';
import type { CheckClaim } from '../../model/claims.js';
import type { Confidence } from '../../model/findings.js';
import { allIn, isSame, literalsIn } from '../../model/expression.js';
import { groupBy } from '../../model/group.js';
import { Lines } from '../../model/lines.js';
import { plural } from '../../model/words.js';
import { nameSpan, quoted } from '../../rules/subjects.js';
import { type Change, textAt } from './change.js';
import { isMadeBy } from './claims.js';
import { type Grouped, isCollected, isIdle, isRunning, leftOut } from './disabled.js';
import type { Elsewhere } from './edited.js';
import { bodyOf, overlap, type Pairing, placeOf, titleOf, valuesOf } from './pairing.js';
import { compared } from './strength.js';
import { locationOf, nameOf, type Version, type Versions, versionsIn } from './versions.js';

const MOST_FILES = 6;
const MOSTLY = 0.75;
const WORD = /[\p{L}\p{N}_]+/gu;

function ownClaims({ content }: Version): CheckClaim[] {
  const claims = content?.claims.filter(({ helper }) => helper?.name !== '') ?? [];
  return claims.some(({ isIncidental }) => !isIncidental) ? claims.filter(({ isIncidental }) => !isIncidental) : claims;
}

/** The calls whose results it checks, and its actions. */
function callsOf(version: Version): Set<string> {
  const parts = allIn(...ownClaims(version).map(({ subject }) => subject), ...(version.content?.actions ?? []));
  return new Set(parts.filter(({ isCalled }) => isCalled).map(({ name }) => name));
}

function share<Item>(part: ReadonlySet<Item>, whole: ReadonlySet<Item>): number {
  return part.size === 0 ? 1 : [...part].filter((item) => whole.has(item)).length / part.size;
}

/** Tests with one body can differ in the set-up of their groups. */
function isRepeatedBy(old: Version, other: Version): boolean {
  const [own, theirs] = [old.content!, other.content];
  if (!theirs || !isRunning(other)) return false;
  const names = ({ suites }: Version): string => suites.map(({ name }) => name).join();
  const claims = ownClaims(old);
  const isSelfContained = claims.every(({ subject }) => literalsIn(subject).size > 0);
  const isSameSetting =
    (old.file === other.file && names(old) === names(other)) ||
    isSelfContained ||
    (own.setUp.length === 0 && names(old) === names(other));
  return (
    isSameSetting &&
    own.actions.every((action) => theirs.actions.some(({ key }) => key === action.key)) &&
    own.rows.every((row) => theirs.rows.some((one) => isSame(one, row))) &&
    (claims.length > 0 || bodyOf(old) === bodyOf(other)) &&
    claims.every((claim) =>
      theirs.claims.some((one) => one.subject.key === claim.subject.key && compared(claim, one).is === 'kept'),
    )
  );
}

/** A neighbour makes its calls and its checks, with its values and more. */
function isOutdoneBy(old: Version, other: Version): boolean {
  const claims = ownClaims(old);
  return (
    isRunning(other) &&
    old.suites.at(-1)?.name === other.suites.at(-1)?.name &&
    claims.length > 0 &&
    valuesOf(old).size > 1 &&
    claims.every((claim) => isMadeBy(claim, ownClaims(other))) &&
    share(valuesOf(old), valuesOf(other)) === 1 &&
    share(callsOf(old), callsOf(other)) === 1 &&
    ownClaims(other).length > claims.length
  );
}

function checksNothing({ test }: Version): boolean {
  return test!.behaviour?.checkedElsewhere.answer === 'no' && test!.behaviour.checks.every(({ flaw }) => flaw);
}

class Removals {
  readonly #tests = new Map<string, Version[]>();
  readonly #newCalls: Set<string>;
  readonly #newTitles: Set<string>[];
  #newWords: Set<string> | undefined;

  constructor(
    private readonly change: Change,
    private readonly versions: Versions,
    pairing: Pairing,
    private readonly elsewhere: Elsewhere,
  ) {
    // A test that has gained checks may have taken others in.
    const grown = pairing.pairs.filter(({ before, after }) => ownClaims(after).length > ownClaims(before).length);
    const added = [...pairing.added, ...grown.map(({ after }) => after)].filter(isRunning);
    this.#newCalls = new Set(added.flatMap((version) => [...callsOf(version)]));
    this.#newTitles = added.map(titleOf);
  }

  /** Its code is still there, and no runner takes it for a test. */
  silenced(old: Version): Grouped | undefined {
    const { head, paths } = this.change;
    const body = bodyOf(old);
    const plain = this.versions.functions.find(
      (one) =>
        one.file === old.file && (bodyOf(one) === body || one.name.toLowerCase().includes(old.name.toLowerCase())),
    );
    if (plain && textAt(head, old.file)!.split(plain.name).length === 2)
      return leftOut(old, plain, 'the runner does not take it for a test');
    const written = old.lines.textOf(old.lines.lineAt(old.nameStart)).trim();
    const inFile = (file: string): Version | undefined => {
      const text = textAt(head, file) ?? '';
      const at = text.indexOf(written);
      return at < 0
        ? undefined
        : { ...old, file, lines: new Lines(text), nameStart: at + Math.max(0, written.indexOf(old.name)) };
    };
    const same = inFile(old.file);
    const comments =
      same && this.versions.files.find(({ after }) => after?.file.path === old.file)?.after?.file.comments;
    const isComment =
      same &&
      (comments?.some(({ start, end }) => start <= same.nameStart && same.nameStart < end) ??
        /^\s*(?:\/\/|#)|\/\*/m.test(same.lines.text.slice(0, same.nameStart)));
    if (isComment) return leftOut(old, same, 'it is commented out', `${old.file} comment`);
    const renamed = head.layout.has(old.file)
      ? undefined
      : paths
          .filter(
            (path) =>
              head.layout.has(path) && !this.change.base.layout.has(path) && head.layout.roleOf(path) !== 'test',
          )
          .map(inFile)
          .find(Boolean);
    return renamed && leftOut(old, renamed, 'its file is not named or placed like a test', renamed.file);
  }

  /** Undefined where nothing is lost with it. */
  confidenceOf(old: Version): Confidence | undefined {
    const { reach, claims, values } = this.elsewhere;
    const own = ownClaims(old);
    const setUp = allIn(...(old.content?.setUp ?? []), ...own.map(({ subject }) => subject)).map(({ name }) => name);
    const named = [old.lines.text.slice(old.start, old.end), ...old.suites.map(({ name }) => name), ...setUp].join(' ');
    const imports = this.change.head.layout.has(old.file)
      ? []
      : old.model!.imports.map(({ start, end }) => old.lines.text.slice(start, end));
    if (reach.namesWhatIsGone([named, ...imports].join(' '))) return undefined;
    if (!old.content) return 'high';
    const [valuesKept, callsKept] = [share(valuesOf(old), values), share(callsOf(old), this.#newCalls)];
    const isMade = own.length > 0 && own.every((claim) => isMadeBy(claim, claims));
    if ((isMade && valuesKept >= 0.5) || (valuesOf(old).size > 0 && valuesKept === 1) || this.#isRepeated(old))
      return undefined;
    const title = titleOf(old);
    const isRewritten =
      isMade ||
      this.#isWrittenElsewhere(old) ||
      this.#testsIn(old.file).some((other) => isOutdoneBy(old, other)) ||
      this.#newTitles.some((other) => overlap(title, other) >= 0.5) ||
      (valuesOf(old).size > 0 && valuesKept >= 0.6) ||
      (this.#newCalls.size > 0 && callsKept >= 0.6 && valuesKept >= 0.3);
    return isRewritten || checksNothing(old) ? 'low' : 'high';
  }

  /** Its values and calls are in new lines, as those of a shared example or of a data file. */
  #isWrittenElsewhere(old: Version): boolean {
    const { base, head, paths } = this.change;
    this.#newWords ??= new Set(
      paths
        .filter((path) => head.layout.has(path) && head.layout.roleOf(path) !== 'source')
        .flatMap((path) => {
          const known = new Set(
            textAt(base, path)
              ?.split('\n')
              .map((line) => line.trim()),
          );
          return (textAt(head, path) ?? '')
            .split('\n')
            .flatMap((line) => (known.has(line.trim()) ? [] : (line.match(WORD) ?? [])));
        }),
    );
    const wordsOf = (texts: Set<string>): Set<string> => new Set([...texts].join(' ').match(WORD));
    return (
      wordsOf(valuesOf(old)).size > 0 &&
      [valuesOf(old), callsOf(old)].every((part) => share(wordsOf(part), this.#newWords!) >= 0.8)
    );
  }

  /** By a test of its own file, or of one that makes the same rare call. */
  #isRepeated(old: Version): boolean {
    const { head, base } = this.change;
    const from = base.linker.sources.file(old.file);
    const [longest] = [...callsOf(old)].filter((name) => /^\w+$/.test(name)).toSorted((a, b) => b.length - a.length);
    if (this.#testsIn(old.file).some((other) => isRepeatedBy(old, other))) return true;
    const others = from && longest ? base.linker.sources.testFilesMentioning(longest, from) : [];
    return (
      others.length <= MOST_FILES &&
      others.some((path) => head.layout.has(path) && this.#testsIn(path).some((other) => isRepeatedBy(old, other)))
    );
  }

  #testsIn(path: string): Version[] {
    if (!this.#tests.has(path)) {
      const { head } = this.change;
      const read =
        head.layout.has(path) && head.linker.sources.frontEndAt(path) ? tryReading(head, path, 'claims') : undefined;
      this.#tests.set(path, read && 'file' in read ? versionsIn(read) : []);
    }
    return this.#tests.get(path)!;
  }
}

/** The file, or the outermost group, that has gone with all its tests. */
function wholeOf(
  old: Version,
  kept: readonly Version[],
): { label: string; at: Version['suites'][number] | undefined } | undefined {
  if (kept.length === 0) return { label: 'this file', at: undefined };
  const suite = old.suites.find((one) => !kept.some(({ suites }) => suites.includes(one)));
  return suite && { label: `group ${quoted(suite.name)}`, at: suite };
}

export function removalsIn(change: Change, versions: Versions, pairing: Pairing, elsewhere: Elsewhere): Grouped[] {
  const removals = new Removals(change, versions, pairing, elsewhere);
  const kept = groupBy(
    pairing.pairs.map(({ before }) => before),
    ({ file }) => file,
  );
  const problems: Grouped[] = [];
  const gone: { old: Version; confidence: Confidence; whole: ReturnType<typeof wholeOf> }[] = [];
  for (const old of pairing.removed.filter((one) => isRunning(one) && isCollected(one) && !isIdle(one))) {
    const silenced = removals.silenced(old);
    const confidence = silenced ? undefined : removals.confidenceOf(old);
    const isUnsure =
      versions.files.some(({ after }) => after?.file.path === old.file && after.hasSyntaxErrors) ||
      versions.unanalysed.some(({ file }) => !change.base.layout.has(file));
    if (silenced)
      problems.push(checksNothing(old) ? { ...silenced, confidence: 'low', cause: `${old.file} idle` } : silenced);
    else if (confidence)
      gone.push({ old, confidence: isUnsure ? 'low' : confidence, whole: wholeOf(old, kept.get(old.file) ?? []) });
  }
  const groups = groupBy(
    gone,
    ({ old, whole, confidence }) => `${old.file} ${confidence} ${whole ? whole.at?.start : `test ${old.start}`}`,
  );
  const byFile = groupBy(gone, ({ old }) => old.file);
  for (const all of groups.values()) {
    const { old, confidence, whole } = all[0]!;
    const inFile = byFile.get(old.file)!;
    const isAmongRewrites = inFile.filter((one) => one.confidence === 'low').length >= MOSTLY * inFile.length;
    const isOne = all.length === 1 || !whole;
    const isFileKept = whole?.at === undefined && change.head.layout.has(old.file);
    const lost = plural(all.length, 'test');
    problems.push({
      rule: 'test-removed',
      before: isOne || !whole.at ? nameOf(old) : locationOf(old, nameSpan(whole.at, old.lines)),
      test: isOne ? old.name : whole.at?.name,
      message: isOne
        ? `test ${quoted(old.name)} is removed`
        : isFileKept
          ? `this file has lost ${lost}`
          : `${whole.label} is removed, with ${lost}`,
      severity:
        (isAmongRewrites && confidence !== 'low') || all.every((one) => elsewhere.reach.hasChanged(one.old))
          ? 'medium'
          : 'high',
      confidence,
      identity: all.map((one) => placeOf(one.old)).join(),
    });
  }
  return problems;
}
