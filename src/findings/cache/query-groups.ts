/** Many files rest on the same long list of queries, such as a scan of a package. Such a list is kept once, as a group. */
import { hashOf } from '../../host/cache.js';
import type { Read } from '../../analysis/languages/contract/memo.js';

const GROUP = 'group\0';
const FEWEST_IN_GROUP = 24;

/** The queries of a group, given its key and its answer; undefined for any other query. */
export function partsOf(query: string, answer: string): string[] | undefined {
  return query.startsWith(GROUP) ? (JSON.parse(answer) as string[]) : undefined;
}

export class QueryGrouper {
  readonly #flat = new WeakMap<readonly Read[], readonly string[]>();
  #fresh: [string, string][] = [];

  flatten(reads: readonly Read[]): string[] {
    const queries = new Set<string>();
    for (const read of new Set(reads)) {
      if (typeof read !== 'string') for (const query of this.#grouped(read)) queries.add(query);
      else if (read) queries.add(read);
    }
    return [...queries];
  }

  /** The groups that were made since the last call, with their answers. */
  takeNew(): [string, string][] {
    return this.#fresh.splice(0);
  }

  #grouped(reads: readonly Read[]): readonly string[] {
    let queries = this.#flat.get(reads);
    if (!queries) {
      queries = this.flatten(reads);
      if (queries.length >= FEWEST_IN_GROUP) {
        const answer = JSON.stringify(queries);
        queries = [GROUP + hashOf(answer)];
        this.#fresh.push([queries[0]!, answer]);
      }
      this.#flat.set(reads, queries);
    }
    return queries;
  }
}
