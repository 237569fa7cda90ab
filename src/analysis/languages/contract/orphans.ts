/** Signs that a routine which no runner collects was meant as a test. */
import escapeRegExp from 'escape-string-regexp';
import type { Routine } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import type { Site } from './conventions.js';

const CHECKING_NAME =
  /^(?:@assert|#?(?:expect|require)|(?:XCT)?[aA]ssert\w*!?|Expect|refute\w*|[sS]hould\w*|must_\w+|[vV]erify|Errorf?|Fatalf?)$/;

/** Whether its name stands nowhere else in its own file, and in no other test file. */
export function isOrphan(
  { name, start: from, end: to }: Routine,
  { scope: { file, owner }, resolver: { repository } }: Site,
): boolean {
  if (!name) return false;
  const word = new RegExp(`(?<!\\w)${escapeRegExp(name)}(?!\\w)`, 'g');
  const isInComment = (offset: number): boolean =>
    file.facts.comments.some(({ start, end }) => start <= offset && offset < end);
  const mentions = [...file.text.matchAll(word)].filter(
    ({ index }) => (index < from || index >= to) && !isInComment(index),
  );
  // Only a file that knows a method's type can call it.
  const type = owner?.kind === 'type' && !owner.modifiers.includes('abstract') ? owner.name : '';
  const mayCall = (path: string): boolean => path !== file.path && (repository.text(path)?.includes(type) ?? true);
  return mentions.length === 0 && !repository.testFilesMentioning(name, file).some(mayCall);
}

/** Whether it calls something that is named like an assertion. */
export function looksChecked(routine: Routine): boolean {
  return contains(routine, (code) => code.kind === 'chain' && code.links.some(({ name }) => CHECKING_NAME.test(name)));
}
