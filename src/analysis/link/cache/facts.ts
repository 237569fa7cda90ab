/** Keeps lowered helpers between runs. A hook audits another test file each time, and the same helpers. */
import { buildId } from '../../../host/build.js';
import { hashOf, readCached, writeCached } from '../../../host/cache.js';
import type { FileFacts } from '../../../model/code.js';

const KIND = 'facts';
const FORMAT = 1;
/** A shorter file is parsed as quickly as it is looked up, and a longer one would fill the folder. */
const [SHORTEST, LONGEST] = [1000, 200_000];
/** So that a first audit of a large repository neither slows down nor pushes its own entries out. */
const MOST_WRITES = 250;

/** JSON has no infinity and no -0. With `seen`, no part may stand in two places, of which JSON would make two. */
export function survivesJson(value: unknown, seen?: Set<object>): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every((item) => survivesJson(item, seen));
  if (seen?.has(value)) return false;
  seen?.add(value);
  for (const key in value) if (!survivesJson((value as Record<string, unknown>)[key], seen)) return false;
  return true;
}

export class FactsCache {
  #writes = 0;

  /** What `lower` gives for this text, which is worked out only if no earlier run did so. */
  of(path: string, text: string, lower: () => FileFacts): FileFacts {
    if (text.length < SHORTEST || text.length > LONGEST) return lower();
    const name = hashOf(`${FORMAT} ${buildId()} ${path}\0${text}`);
    const stored = readCached(KIND, name);
    if (stored) return JSON.parse(stored.toString()) as FileFacts;
    const facts = lower();
    if (this.#writes < MOST_WRITES && survivesJson(facts, new Set())) {
      this.#writes += 1;
      writeCached(KIND, name, Buffer.from(JSON.stringify(facts)));
    }
    return facts;
  }
}
