/** What a test defines inside itself is of no help to other files. */
import { memoByOwner } from '../contract/memo.js';
import type { Repository } from '../contract/names.js';

/** A test, with the lines that are indented under it. */
const TEST = String.raw`^([ \t]*)(?:async )?def (test\w*).*(?:\r?\n(?:\1[ \t)].*|[ \t]*$))*`;
const OUTSIDE_TESTS = new RegExp(String.raw`${TEST}|\bdef[ \t]+(\w+)|\b(\w+)['"]? ?[=:] ?lambda\b`, 'gm');

const sharedNames = memoByOwner<Set<string | undefined>>();

export function mayShare(path: string, name: string, repository: Repository): boolean {
  return sharedNames(repository, path, () => new Set(repository.captures(path, OUTSIDE_TESTS).flat())).has(name);
}
