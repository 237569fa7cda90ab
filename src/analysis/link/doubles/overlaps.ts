/** How the doubles of a test lie within each other. Set-up can give each test hundreds, so no two are compared. */
import { append } from '../../../model/group.js';
import type { LiveDouble } from './live.js';

/** It calls through, or injects a fault. */
export function isRealOrFault({ answer }: LiveDouble): boolean {
  return answer === 'real' || answer === 'fault';
}

export class Overlaps {
  /** By key, the places of its doubles. */
  readonly #places = new Map<string, number[]>();
  readonly #lastNames = new Set<string | undefined>();
  readonly #liveDoubles: readonly LiveDouble[];
  /** By key, the place of the last such double with that key or one below it. */
  readonly #lastRealOrFault = new Map<string, number>();
  readonly #lastStubbed = new Map<string, number>();
  /** By key, the place of the first double of it that does not call through. */
  readonly #firstFake = new Map<string, number>();

  constructor(liveDoubles: readonly LiveDouble[]) {
    this.#liveDoubles = liveDoubles;
    liveDoubles.forEach((live, place) => {
      const { prefixes, answer } = live;
      for (const prefix of prefixes) {
        if (isRealOrFault(live)) this.#lastRealOrFault.set(prefix, place);
        if (answer !== 'none') this.#lastStubbed.set(prefix, place);
      }
      const key = prefixes.at(-1);
      this.#lastNames.add(live.key.at(-1));
      if (key !== undefined) append(this.#places, key, place);
      if (key !== undefined && answer !== 'real' && !this.#firstFake.has(key)) this.#firstFake.set(key, place);
    });
  }

  hasKeyEndingIn(name: string | undefined): boolean {
    return this.#lastNames.has(name);
  }

  /** The doubles that have one of these keys, as `prefixesOf` spells them, in order. */
  withKeys(keys: readonly string[]): LiveDouble[] {
    const places = [...new Set(keys)].flatMap((key) => this.#places.get(key) ?? []);
    return places.toSorted((a, b) => a - b).map((place) => this.#liveDoubles[place]!);
  }

  /** Whether a later double makes it or a part of it call through or fail, or it is itself a part of an earlier fake. */
  isOverridden(place: number): boolean {
    const { prefixes } = this.#liveDoubles[place]!;
    const key = prefixes.at(-1);
    if (key !== undefined && (this.#lastRealOrFault.get(key) ?? -1) > place) return true;
    return prefixes.some((prefix) => (this.#firstFake.get(prefix) ?? Infinity) < place);
  }

  /** What it, or a part of it, was last told to answer. */
  answerOf({ prefixes, answer }: LiveDouble): LiveDouble['answer'] {
    const key = prefixes.at(-1);
    const place = key === undefined ? undefined : this.#lastStubbed.get(key);
    return place === undefined ? answer : this.#liveDoubles[place]!.answer;
  }
}
