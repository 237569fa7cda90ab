/** Finds which of an earlier run's answers still hold. Only the files that changed are read. */
import { stampOf } from '../../../host/cache.js';
import { pathBelow } from '../../../host/path-below.js';
import type { LanguageId } from '../../../model/project.js';
import type { Sources } from '../sources.js';
import { capturesIn } from '../texts.js';
import { namesIn, wordPattern } from '../word-index.js';
import { answerOf, type DependencyLog, isSearch } from './dependency-log.js';
import type { Entry, Stored } from './store.js';

/** A file that a search for a name may now find or lose. One that is searched no more has no text. */
interface Candidate {
  path: string;
  names: Set<string>;
  /** Empty for production code, in which no mention is sought. */
  testText: string;
}

/** Notes the state of each file in the log. Gives those whose content differs, and whether any state does. */
function editsSince({ files }: Stored, { texts, layout }: Sources, log: DependencyLog): [Set<string>, boolean] {
  const edited = new Set<string>();
  let isOutdated = false;
  for (const [path, state] of files) {
    const [stamp, hash] = state;
    if (!log.files.has(path)) {
      if (stamp && stamp === stampOf(pathBelow(layout.root, path))) log.noteState(path, state);
      else texts.peek(path);
    }
    const [stampNow, hashNow] = log.files.get(path)!;
    if (hashNow !== hash) edited.add(path);
    // A file whose stamp can now be relied on need not be read next time.
    isOutdated ||= hashNow !== hash || (stampNow !== stamp && stampNow !== '');
  }
  return [edited, isOutdated];
}

/** By family: the files that were edited, added or removed, or that have another role. */
async function candidatesSince(
  { searched }: Stored,
  edited: ReadonlySet<string>,
  sources: Sources,
): Promise<Map<string, Candidate[]>> {
  const byFamily = new Map<string, Candidate[]>();
  for (const [family, files] of searched) {
    const [before, now] = [new Map(files), sources.rolesIn(family)];
    const gone = [...before.keys()].filter((path) => !now.has(path));
    const candidates = gone.map((path): Candidate => ({ path, names: new Set(), testText: '' }));
    for (const [path, role] of now) {
      if (before.get(path) === role && !edited.has(path)) continue;
      await sources.loadFor(path);
      const text = sources.texts.peek(path);
      const names = namesIn(text, sources.frontEndAt(path)?.naming.declares);
      candidates.push({ path, names, testText: role === 'source' ? '' : text });
    }
    if (candidates.length > 0) byFamily.set(family, candidates);
  }
  return byFamily;
}

function searchHolds(kind: string, word: string, answer: string, candidates: readonly Candidate[]): boolean {
  const listed = `\0${answer}\0`;
  return candidates.every(({ path, names, testText }) => {
    const has = kind === 'declares' ? names.has(word) : testText.includes(word) && wordPattern(word).test(testText);
    return has === listed.includes(`\0${path}\0`);
  });
}

/** A query that fails now does so again for the file that needs it, which reports why. */
function unlessItFails(holds: () => boolean): boolean {
  try {
    return holds();
  } catch {
    return false;
  }
}

/** Puts the answers that still hold into the log, and gives the entries that rest on no others. */
export async function revive(
  stored: Stored,
  sources: Sources,
  log: DependencyLog,
): Promise<{ entries: Map<string, Entry>; isOutdated: boolean }> {
  const [edited, hasNewStates] = editsSince(stored, sources, log);
  const candidates = await candidatesSince(stored, edited, sources);
  for (const [id, written] of stored.patterns) log.patterns.set(id, written);

  const holds = (key: string, text: string): boolean => {
    const [kind = '', ...args] = key.split('\0');
    const [subject = '', detail = ''] = args;
    if (isSearch(key)) return !candidates.has(subject) || searchHolds(kind, detail, text, candidates.get(subject)!);
    if (kind === 'text') return !edited.has(subject);
    if (kind !== 'matches' && kind !== 'captures') return log.repeat(kind, args) === text;
    if (!edited.has(subject)) return true;
    const [, flags, source] = /^(\w*)\/(.*)/s.exec(log.patterns.get(detail)!)!;
    const [content, pattern] = [sources.texts.peek(subject), new RegExp(source!, flags)];
    return text === answerOf(kind === 'matches' ? content.search(pattern) >= 0 : capturesIn(content, pattern));
  };

  const { answers } = stored;
  const held: boolean[] = [];
  const allHold = (numbers: readonly number[]): boolean => numbers.every((number) => held[number]);
  const keysOf = (numbers: readonly number[]): string[] => numbers.map((number) => answers[number]![0]);
  let isOutdated = hasNewStates || candidates.size > 0;
  for (const [key, text, parts] of answers) {
    let isHeld = parts ? allHold(parts) : unlessItFails(() => holds(key, text));
    isOutdated ||= !isHeld;
    if (isHeld) log.noteAnswer(key, parts ? [text, keysOf(parts)] : [text]);
    else if (key.startsWith('derived\0')) {
      const [, name = '', language, ...args] = key.split('\0');
      await sources.load(language as LanguageId);
      isHeld = unlessItFails(() => answerOf(sources.derived(name, language as LanguageId, args)) === text);
    }
    held.push(isHeld);
  }
  const kept = stored.entries.filter(([, , reads]) => allHold(reads));
  return { entries: new Map(kept.map(([name, value, reads]) => [name, { value, reads: keysOf(reads) }])), isOutdated };
}
