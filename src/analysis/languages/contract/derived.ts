/**
 * Queries that read much and answer little, such as which files of a folder declare a name. Whoever asks depends on
 * the answer alone: when something that it was read from changes, the cache works it out again and compares.
 */
import type { LanguageId } from '../../../model/project.js';
import type { Repository } from './names.js';

/** The front end of `language` is loaded. The answer is plain data, and no resolver has a part in it. */
type Work<Value> = (repository: Repository, language: LanguageId, ...args: string[]) => Value;

export const DERIVED = new Map<string, Work<unknown>>();

/** Call at the top of a module, with a name that no other has. */
export function derivedQuery<Value>(name: string, work: Work<Value>): Work<Value> {
  DERIVED.set(name, work);
  return (repository, language, ...args) => repository.derived(name, language, args) as Value;
}
