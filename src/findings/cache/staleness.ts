/** Finds which of an earlier run's answers no longer hold. Only the files that changed are read. */
import { hashOf, stampOf } from '../../host/cache.js';
import { pathBelow } from '../../host/path-below.js';
import { familyOf } from '../../analysis/languages/index.js';
import { type DependencyLog, parseQuery } from '../../analysis/link/cache/dependency-log.js';
import type { Sources } from '../../analysis/link/sources.js';
import { answerOf, capturesIn } from '../../analysis/link/texts.js';
import { namesIn, wordPattern } from '../../analysis/link/word-index.js';
import { partsOf } from './query-groups.js';
import type { Contents } from './store.js';

interface Change {
  text: string;
  family: string | undefined;
  isTestSide: boolean;
  names: Set<string>;
}

/** Brings the files' states up to date, and gives those whose content differs. */
async function changesIn(
  { files }: Contents,
  sources: Sources,
  dependencyLog: DependencyLog,
): Promise<Map<string, Change>> {
  const { layout, texts } = sources;
  const changes = new Map<string, Change>();
  for (const [path, [stamp, hash]] of files) {
    const inHand = layout.consulted().get(path);
    if (inHand !== undefined && hashOf(inHand) === hash) continue;
    if (stamp && stamp === stampOf(pathBelow(layout.root, path))) continue;
    const text = texts.peek(path);
    const state = dependencyLog.files.get(path)!;
    files.set(path, state);
    if (state[1] === hash) continue;
    await sources.loadFor(path);
    const role = layout.roleOf(path);
    const family = role === 'excluded' ? undefined : familyOf(layout.languageOf(path));
    const names = namesIn(text, sources.frontEndAt(path)?.naming.declares);
    changes.set(path, { text, family, isTestSide: role !== 'source', names });
  }
  return changes;
}

/** Drops the answers that changed, and the entries that rest on them. Returns the files that changed. */
export async function dropStale(contents: Contents, sources: Sources, dependencyLog: DependencyLog): Promise<string[]> {
  const { answers, entries, patterns } = contents;
  const changes = await changesIn(contents, sources, dependencyLog);
  if (changes.size === 0) return [];

  const holds = (key: string, answer: string): boolean => {
    const parts = partsOf(key, answer);
    if (parts) return parts.every(isFresh);
    const [kind, subject, detail = ''] = parseQuery(key);
    if (kind === 'declares' || kind === 'mentions') {
      const listed = `\0${answer}\0`;
      for (const [path, { text, family, isTestSide, names }] of changes) {
        if (family !== subject) continue;
        const has = kind === 'declares' ? names.has(detail) : isTestSide && wordPattern(detail).test(text);
        if (has !== listed.includes(`\0${path}\0`)) return false;
      }
      return true;
    }
    const text = changes.get(subject)?.text;
    if (text === undefined || kind === 'text') return text === undefined;
    const pattern = new RegExp(...patterns.get(detail)!);
    return answer === answerOf(kind === 'matches' ? text.search(pattern) >= 0 : capturesIn(text, pattern));
  };
  const verdicts = new Map<string, boolean>();
  const isFresh = (key: string): boolean => {
    let verdict = verdicts.get(key);
    if (verdict === undefined) verdicts.set(key, (verdict = holds(key, answers.get(key)!)));
    return verdict;
  };

  for (const key of answers.keys()) isFresh(key);
  for (const [path, { reads }] of entries) if (!reads.every(isFresh)) entries.delete(path);
  for (const [key, isHeld] of verdicts) if (!isHeld) answers.delete(key);
  return [...changes.keys()];
}
