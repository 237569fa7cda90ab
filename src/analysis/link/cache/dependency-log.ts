/** The queries that an analysis makes of the repository, with their answers, so that a later run can ask them again. */
import { hashOf } from '../../../host/cache.js';
import { noteRead } from '../../languages/contract/memo.js';

/** A query is its kind, its subject and its detail, joined by NULs. */
export type Query =
  | [kind: 'text', path: string]
  | [kind: 'matches' | 'captures', path: string, pattern: string]
  | [kind: 'declares' | 'mentions', family: string, word: string];

export type FileState = [stamp: string, hash: string];

export interface DependencyBatch {
  answers: [query: string, answer: string][];
  files: [path: string, state: FileState][];
  patterns: [id: string, source: string, flags: string][];
  /** The files that the layout was worked out from, which bear on every result. */
  layout: string[];
}

export function parseQuery(key: string): Query {
  return key.split('\0') as Query;
}

export class DependencyLog {
  /** Answers from an earlier run that still hold. They spare a scan of every file. */
  readonly known = new Map<string, string>();
  readonly files = new Map<string, FileState>();
  readonly #knownPaths = new Map<string, string[]>();
  readonly #asked = new Set<string>();
  readonly #patterns = new Map<string, string>();
  #consulted = 0;
  #batch: DependencyBatch = { answers: [], files: [], patterns: [], layout: [] };

  knownPaths(query: Query): readonly string[] | undefined {
    const key = query.join('\0');
    const paths = this.#knownPaths.get(key) ?? this.known.get(key)?.split('\0').filter(Boolean);
    if (paths) this.#knownPaths.set(key, paths);
    return paths;
  }

  note(query: Query, answer: () => string): void {
    const key = query.join('\0');
    noteRead(key);
    if (this.#asked.has(key)) return;
    this.#asked.add(key);
    this.#batch.answers.push([key, answer()]);
  }

  /** Every reading is noted, so that a file which changes during the run is found out. */
  noteFile(path: string, stamp: string, content: string): void {
    this.noteState(path, [stamp, hashOf(content)]);
  }

  noteState(path: string, state: FileState): void {
    if (this.files.get(path)?.[1] !== state[1]) this.#batch.files.push([path, state]);
    this.files.set(path, state);
  }

  idOf({ source, flags }: RegExp): string {
    const written = `${flags}/${source}`;
    let id = this.#patterns.get(written);
    if (!id) {
      this.#patterns.set(written, (id = hashOf(written).slice(0, 12)));
      this.#batch.patterns.push([id, source, flags]);
    }
    return id;
  }

  /** What was noted since the last flush, with what the layout has read meanwhile. */
  flush(consulted: ReadonlyMap<string, string>): DependencyBatch {
    for (const [path, text] of consulted.size > this.#consulted ? [...consulted].slice(this.#consulted) : []) {
      this.noteFile(path, this.files.get(path)?.[0] ?? '', text);
      this.#batch.layout.push(path);
    }
    this.#consulted = consulted.size;
    const batch = this.#batch;
    this.#batch = { answers: [], files: [], patterns: [], layout: [] };
    return batch;
  }
}
