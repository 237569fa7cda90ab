/** The text of the repository's files, and what can be asked of it without a parser. */
import { stampFrom } from '../../host/cache.js';
import { pathBelow } from '../../host/path-below.js';
import { readSource } from '../../host/text.js';
import { UnreadableError } from '../../model/errors.js';
import { answerOf, type DependencyLog } from './cache/dependency-log.js';

/** Each scan asks about the same files again, so this holds all of a repository of usual size. */
export const KEPT_CHARACTERS = 24_000_000;

type Captures = (string | undefined)[][];

export function capturesIn(text: string, pattern: RegExp): Captures {
  return Array.from(text.matchAll(pattern), (match) => match.slice(1));
}

export class Texts {
  readonly #recent = new Map<string, string | UnreadableError>();
  #keptCharacters = 0;

  constructor(
    private readonly root: string,
    private readonly dependencyLog: DependencyLog | undefined,
  ) {}

  /** Whoever calls this notes what depends on the text. */
  peek(path: string): string {
    const read = this.#read(path);
    return typeof read === 'string' ? read : '';
  }

  /** The text, or why there is none. */
  whole(path: string): string | UnreadableError {
    const read = this.#read(path);
    this.dependencyLog?.note(['text', path], () => '');
    return read;
  }

  matches(path: string, pattern: RegExp): boolean {
    const found = this.peek(path).search(pattern) >= 0;
    this.dependencyLog?.note(['matches', path, this.dependencyLog.idOf(pattern)], () => answerOf(found));
    return found;
  }

  captures(path: string, pattern: RegExp): Captures {
    const found = capturesIn(this.peek(path), pattern);
    this.dependencyLog?.note(['captures', path, this.dependencyLog.idOf(pattern)], () => answerOf(found));
    return found;
  }

  #read(path: string): string | UnreadableError {
    let read = this.#recent.get(path);
    if (read !== undefined) return read;
    const absolute = pathBelow(this.root, path);
    // Taken first: a change in between then makes the stamp stale, and not the content.
    let stamp = '';
    try {
      read = readSource(absolute, this.dependencyLog && ((stats) => (stamp = stampFrom(stats))));
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      read = error;
    }
    if (typeof read === 'string') this.dependencyLog?.noteFile(path, stamp, read);
    else this.dependencyLog?.noteFile(path, '', `\0${read.message}`);
    if (this.#keptCharacters > KEPT_CHARACTERS) {
      this.#recent.clear();
      this.#keptCharacters = 0;
    }
    if (typeof read === 'string') this.#keptCharacters += read.length;
    this.#recent.set(path, read);
    return read;
  }
}
