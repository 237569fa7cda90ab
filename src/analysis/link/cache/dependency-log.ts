/** The queries that an analysis makes of the repository, with their answers, so that a later run can ask them again. */
import { hashOf } from '../../../host/cache.js';
import { noteRead, type Read, trackReads } from '../../languages/contract/memo.js';

/** A query is its kind and its arguments. Its key is those, joined by NULs. */
export type Query =
  | [kind: 'text', path: string]
  | [kind: 'matches' | 'captures', path: string, pattern: string]
  | [kind: 'declares' | 'mentions', family: string, word: string];

/** `parts` are the queries of a group, or those that a derived query was worked out from. */
export type Answer = [text: string, parts?: readonly string[]];
export type FileState = [stamp: string, hash: string];

/** What a thread has noted, for the log of the main thread. */
export interface DependencyBatch {
  answers: [key: string, answer: Answer][];
  files: [path: string, state: FileState][];
  patterns: [id: string, written: string][];
}

/** Many files rest on the same long list of queries, such as a scan of a package. Such a list is kept once, as a group. */
const FEWEST_IN_GROUP = 24;
const LONGEST_ANSWER = 40;

export function answerOf(value: unknown): string {
  const text = JSON.stringify(value) ?? '';
  return text.length > LONGEST_ANSWER ? hashOf(text) : text;
}

export function isSearch(key: string): boolean {
  return key.startsWith('declares\0') || key.startsWith('mentions\0');
}

export class DependencyLog {
  /** All that holds today: what was asked in this run, and what an earlier run asked and still holds. */
  readonly answers = new Map<string, Answer>();
  readonly files = new Map<string, FileState>();
  /** Each as its flags, a slash and its source. */
  readonly patterns = new Map<string, string>();
  /** The repository changed while it was being read, so that the answers may disagree with each other. */
  isInconsistent = false;
  readonly #repeated = new Map<string, (...args: string[]) => unknown>();
  readonly #knownPaths = new Map<string, string[]>();
  readonly #patternIds = new Map<string, string>();
  readonly #groups = new WeakMap<readonly Read[], readonly string[]>();
  /** Missing until the first flush, so that only a thread keeps one. */
  #batch: DependencyBatch | undefined;

  /** An answer that is known spares a scan of every file. */
  knownPaths(query: Query): readonly string[] | undefined {
    const key = query.join('\0');
    const paths = this.#knownPaths.get(key) ?? this.answers.get(key)?.[0].split('\0').filter(Boolean);
    if (paths) this.#knownPaths.set(key, paths);
    return paths;
  }

  note(query: Query, answer: () => string): void {
    const key = query.join('\0');
    noteRead(key);
    if (!this.answers.has(key)) this.noteAnswer(key, [answer()]);
  }

  noteAnswer(key: string, answer: Answer): void {
    const earlier = this.answers.get(key);
    if (earlier) {
      this.isInconsistent ||= earlier[0] !== answer[0];
      return;
    }
    this.answers.set(key, answer);
    this.#batch?.answers.push([key, answer]);
  }

  /**
   * Defines a kind of query that is cheap enough to repeat on every run, and so may rest on anything. It must be
   * defined before a cache is opened. Its answers are plain data.
   */
  repeated<Args extends string[], Value>(kind: string, work: (...args: Args) => Value): (...args: Args) => Value {
    const known = new Map<string, { key: string; value: Value }>();
    const ask = (...args: Args): Value => {
      const id = args.length === 1 ? args[0]! : args.join('\0');
      let found = known.get(id);
      if (!found) {
        known.set(id, (found = { key: `${kind}\0${id}`, value: work(...args) }));
        this.noteAnswer(found.key, [answerOf(found.value)]);
      }
      noteRead(found.key);
      return found.value;
    };
    this.#repeated.set(kind, work as (...args: string[]) => unknown);
    return ask;
  }

  /** Today's answer to a query of a kind that `repeated` has defined. */
  repeat(kind: string, args: string[]): string | undefined {
    const work = this.#repeated.get(kind);
    return work && answerOf(work(...args));
  }

  /** Whoever asks depends on the value alone, and not on what it was worked out from. */
  derive<Value>(key: string, work: () => Value): Value {
    const { result, reads } = trackReads(work);
    this.noteAnswer(key, [answerOf(result), this.#grouped(reads)]);
    noteRead(key);
    return result;
  }

  /** Runs the work, and gives the keys of the queries that it rests on. */
  track<Value>(work: () => Value): { result: Value; reads: string[] } {
    const { result, reads } = trackReads(work);
    return { result, reads: this.#flatten(reads) };
  }

  /** Every reading is noted, so that a file which changes during the run is found out. */
  noteFile(path: string, stamp: string, content: string): void {
    this.noteState(path, [stamp, hashOf(content)]);
  }

  noteState(path: string, state: FileState): void {
    const earlier = this.files.get(path);
    const isSame = earlier?.[1] === state[1];
    this.isInconsistent ||= earlier !== undefined && !isSame;
    if (!isSame) this.#batch?.files.push([path, state]);
    if (!isSame || !earlier[0]) this.files.set(path, state);
  }

  idOf({ source, flags }: RegExp): string {
    const written = `${flags}/${source}`;
    let id = this.#patternIds.get(written);
    if (!id) {
      this.#patternIds.set(written, (id = hashOf(written).slice(0, 12)));
      this.patterns.set(id, written);
      this.#batch?.patterns.push([id, written]);
    }
    return id;
  }

  /** What was noted since the last flush. */
  flush(): DependencyBatch | undefined {
    const batch = this.#batch;
    this.#batch = { answers: [], files: [], patterns: [] };
    return batch;
  }

  absorb({ answers, files, patterns }: DependencyBatch): void {
    for (const [key, answer] of answers) this.noteAnswer(key, answer);
    for (const [path, state] of files) this.noteState(path, state);
    for (const [id, written] of patterns) this.patterns.set(id, written);
  }

  #flatten(reads: readonly Read[]): string[] {
    const keys = new Set<string>();
    for (const read of new Set(reads)) {
      if (typeof read !== 'string') for (const key of this.#grouped(read)) keys.add(key);
      else if (read) keys.add(read);
    }
    return [...keys];
  }

  #grouped(reads: readonly Read[]): readonly string[] {
    let keys = this.#groups.get(reads);
    if (!keys) {
      const parts = (keys = this.#flatten(reads));
      if (parts.length >= FEWEST_IN_GROUP) {
        keys = [`group\0${hashOf(parts.join('\n'))}`];
        this.noteAnswer(keys[0]!, ['', parts]);
      }
      this.#groups.set(reads, keys);
    }
    return keys;
  }
}
