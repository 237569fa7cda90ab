/** The library leaves hundreds of words as they are, such as `help` and `research`. Rails leaves only these. */
import { pluralize, singularize } from '../../ruby/inflection.js';

const UNCOUNTABLE = /\b(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police|news)$/;

function inflected(word: string, inflect: (word: string) => string): string {
  if (UNCOUNTABLE.test(word)) return word;
  const changed = inflect(word);
  return changed === word ? inflect(`_${word}`).slice(1) : changed;
}

export function pluralOf(word: string): string {
  return inflected(word, pluralize);
}

export function singularOf(word: string): string {
  return inflected(word, singularize);
}
