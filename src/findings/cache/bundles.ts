/** Many files rest on the same long list of questions, such as a scan of a package. Such a list is kept once, as a bundle. */
import { hashOf } from '../../host/cache.js';
import type { Read } from '../../analysis/languages/contract/memo.js';

const BUNDLE = 'bundle\0';
const FEWEST_IN_BUNDLE = 24;

/** The questions of a bundle, given its key and its answer; undefined for any other question. */
export function partsOf(question: string, answer: string): string[] | undefined {
  return question.startsWith(BUNDLE) ? (JSON.parse(answer) as string[]) : undefined;
}

export class Bundler {
  readonly #flat = new WeakMap<readonly Read[], readonly string[]>();
  #fresh: [string, string][] = [];

  flatten(reads: readonly Read[]): string[] {
    const questions = new Set<string>();
    for (const read of new Set(reads)) {
      if (typeof read !== 'string') for (const question of this.#bundled(read)) questions.add(question);
      else if (read) questions.add(read);
    }
    return [...questions];
  }

  /** The bundles that were made since the last call, with their answers. */
  takeNew(): [string, string][] {
    return this.#fresh.splice(0);
  }

  #bundled(reads: readonly Read[]): readonly string[] {
    let questions = this.#flat.get(reads);
    if (!questions) {
      questions = this.flatten(reads);
      if (questions.length >= FEWEST_IN_BUNDLE) {
        const answer = JSON.stringify(questions);
        questions = [BUNDLE + hashOf(answer)];
        this.#fresh.push([questions[0]!, answer]);
      }
      this.#flat.set(reads, questions);
    }
    return questions;
  }
}
