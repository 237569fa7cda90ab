/** How the doubles of a test lie within each other. Set-up can give each test hundreds, so no two are compared. */
import type { Live } from './live.js';

/** It calls through, or injects a fault. */
export function isFine({ answer }: Live): boolean {
  return answer === 'real' || answer === 'fault';
}

export class Overlaps {
  readonly #lives: readonly Live[];
  /** By key, the place of the last such double with that key or one below it. */
  readonly #lastFine = new Map<string, number>();
  readonly #lastTold = new Map<string, number>();
  /** By key, the place of the first double of it that does not call through. */
  readonly #firstFake = new Map<string, number>();

  constructor(lives: readonly Live[]) {
    this.#lives = lives;
    lives.forEach((live, place) => {
      const { prefixes, answer } = live;
      for (const prefix of prefixes) {
        if (isFine(live)) this.#lastFine.set(prefix, place);
        if (answer !== 'none') this.#lastTold.set(prefix, place);
      }
      const key = prefixes.at(-1);
      if (key !== undefined && answer !== 'real' && !this.#firstFake.has(key)) this.#firstFake.set(key, place);
    });
  }

  /** Whether a later double makes it or a part of it fine, or it is itself a part of an earlier fake. */
  isOverridden(place: number): boolean {
    const { prefixes } = this.#lives[place]!;
    const key = prefixes.at(-1);
    if (key !== undefined && (this.#lastFine.get(key) ?? -1) > place) return true;
    return prefixes.some((prefix) => (this.#firstFake.get(prefix) ?? Infinity) < place);
  }

  /** What it, or a part of it, was last told to answer. */
  answerOf({ prefixes, answer }: Live): Live['answer'] {
    const key = prefixes.at(-1);
    const place = key === undefined ? undefined : this.#lastTold.get(key);
    return place === undefined ? answer : this.#lives[place]!.answer;
  }
}
