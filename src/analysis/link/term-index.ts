/** Finds the terms whose pattern matches a path. */
import type { Term } from '../languages/contract/vocabulary.js';

interface Match {
  term: Term;
  end: number;
}

interface Batch {
  /** Matches whatever one of its terms does. */
  any: RegExp | undefined;
  terms: readonly Term[];
  patterns: readonly RegExp[];
}

const NONE: readonly Match[] = [];
/** Paths hold variable names, so a huge repository has no end of them. */
const KEPT_PATHS = 200_000;
/** After this many paths it pays to compile patterns that rule out many terms at once. */
const PLAIN_SEARCHES = 1000;
const TERMS_IN_BATCH = 16;

function batchOf(terms: readonly Term[], joined: boolean): Batch {
  const patterns = terms.map(({ match }) => match);
  const canJoin = joined && patterns.every(({ flags, source }) => flags === '' && !/\\[1-9k]|\(\?<\w/.test(source));
  return { any: canJoin ? new RegExp(patterns.map(({ source }) => source).join('|')) : undefined, terms, patterns };
}

export class TermIndex {
  readonly #known = new Map<string, readonly Match[]>();
  #batches: Batch[];

  constructor(private readonly terms: readonly Term[]) {
    this.#batches = [batchOf(terms, false)];
  }

  /** In the order of the terms. */
  matching(path: string): readonly Match[] {
    let matches = this.#known.get(path);
    if (!matches) {
      if (this.#known.size === KEPT_PATHS) this.#known.clear();
      if (this.#known.size === PLAIN_SEARCHES) this.#join();
      this.#known.set(path, (matches = this.#search(path)));
    }
    return matches;
  }

  #join(): void {
    this.#batches = [];
    for (let first = 0; first < this.terms.length; first += TERMS_IN_BATCH) {
      this.#batches.push(batchOf(this.terms.slice(first, first + TERMS_IN_BATCH), true));
    }
  }

  #search(path: string): readonly Match[] {
    let matches: Match[] | undefined;
    for (const { any, terms, patterns } of this.#batches) {
      if (any && !any.test(path)) continue;
      for (let index = 0; index < patterns.length; index += 1) {
        const match = patterns[index]!.exec(path);
        if (match) (matches ??= []).push({ term: terms[index]!, end: match.index + match[0].length });
      }
    }
    return matches ?? NONE;
  }
}
