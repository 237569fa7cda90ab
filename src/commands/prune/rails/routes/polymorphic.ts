/** The route helpers that a record, or a list of records and words, may stand for. */
import { callsOf, type Term, term, textOf, type Value } from '../../ruby/values.js';
import type { Verb } from '../application.js';
import { pluralOf, singularOf } from './inflect.js';
import { pathOfConstant } from './words.js';

const FACTORY = /^(?:create|build|build_stubbed|Fabricate)$/;
/** Calls that give a record of their receiver's kind. */
const SAME_KIND =
  /^(?:(?:new|build|create|find\w*|first\w*|second|third|last|take|sole|sample|reload|where|not|order|includes|preload|joins|unscoped|all|friendly|decorate|tap|dup|presence)!?|\[\])$/;

export interface Candidate {
  helper: Term;
  guessed: boolean;
}

/** The likeliest name first. */
function modelNamesOf(record: Value): string[] {
  const calls = callsOf(record);
  const cast = calls.findLast(({ name }) => name === 'becomes')?.args[0];
  if (cast) return modelNamesOf(cast);
  const factory = calls.findLast(({ name, args }) => FACTORY.test(name) && textOf(args[0]));
  const named = calls.findLast((call) => call === factory || !SAME_KIND.test(call.name));
  if (!named) return [];
  const root = calls[0]?.name ?? '';
  // What a class method gives is mostly one of that class: `Vendor.active.first`.
  const owner = /^[A-Z]/.test(root) && named !== factory ? [root] : [];
  const written = named === factory ? (textOf(named.args[0]) ?? '') : named.name;
  return [written, ...owner].flatMap((name) => {
    const words = singularOf(pathOfConstant(name).replace(/^@?(?:current_|build_)?/, '')).split(/[_/]/);
    return words.map((_, index) => words.slice(index).join('_'));
  });
}

/** `child` gives `family_child` where the only model of that name is `Family::Child`. */
export function namespacedModels(files: readonly string[], folder: string): Map<string, string> {
  const root = `${folder}app/models/`;
  const models = files.filter((path) => path.startsWith(root) && !path.includes('/concerns/'));
  const paths = new Map<string, string>();
  for (const path of models) {
    const model = path.slice(root.length).replace(/\.rb$/, '');
    const name = model.replace(/^.*\//, '');
    paths.set(name, paths.has(name) ? name : model.replaceAll('/', '_'));
  }
  return paths;
}

export function candidatesFor(
  verb: Verb,
  parts: readonly Value[],
  options: Value[],
  models: ReadonlyMap<string, string>,
): Candidate[] {
  const present = parts.filter((part) => part.kind !== 'plain' || part.value !== null);
  const isClass = (part: Value): boolean =>
    part.kind === 'term' && !part.receiver && /^[A-Z]/.test(part.name) && part.args.length === 0;
  let found = [{ words: [] as string[], args: [] as Value[], guessed: false }];
  for (const [position, part] of present.entries()) {
    const word = textOf(part);
    const isLast = position === present.length - 1;
    // A form posts a new record to its collection.
    const wantsCollection = isLast && (verb === 'POST' || isClass(part)) && textOf(present[0]) !== 'new';
    const spellings = (name: string): string[] => (word ? [name] : [...new Set([models.get(name) ?? name, name])]);
    const names = (word ? [word] : modelNamesOf(part)).flatMap((name, index) =>
      spellings(name).map((one) => [one, index] as const),
    );
    const choices = names.flatMap(([name, index]) => {
      const collections = wantsCollection && !word ? [pluralOf(name), `${name}_index`] : [];
      return [
        ...collections.map((plural) => ({ name: plural, args: [], guessed: index > 0 })),
        { name, args: word || isClass(part) ? [] : [part], guessed: index > 0 },
      ];
    });
    found = found.flatMap(({ words, args, guessed }) =>
      choices.map((one) => ({
        words: [...words, one.name],
        args: [...args, ...one.args],
        guessed: guessed || one.guessed,
      })),
    );
  }
  return found.map(({ words, args, guessed }) => ({
    helper: term(`${words.join('_')}_path`, undefined, [...args, ...options]),
    guessed,
  }));
}
