/** Rails' inflections. Each tries dozens of rules, and the same few words come again and again. */
import * as inflection from 'inflection';

const MOST_WORDS = 10_000;

function remembering(inflect: (word: string) => string): (word: string) => string {
  const known = new Map<string, string>();
  return (word) => {
    let inflected = known.get(word);
    if (inflected === undefined) {
      if (known.size >= MOST_WORDS) known.clear();
      known.set(word, (inflected = inflect(word)));
    }
    return inflected;
  };
}

export const pluralize = remembering(inflection.pluralize);
export const singularize = remembering(inflection.singularize);
export const underscore = remembering(inflection.underscore);
export const humanize = remembering(inflection.humanize);
export const { camelize, titleize } = inflection;
