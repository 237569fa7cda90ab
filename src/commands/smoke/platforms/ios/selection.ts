/** Which tests of a target a plan, a scheme or a command line lets run. */
import type { TargetReference } from './target.js';

export interface TagFilter {
  tags: string[];
  mode: 'and' | 'or';
}

/** An entry is a path of names from the outside in: a class or suite, or one of its functions. */
export interface Selection {
  /** Without it, every test is selected. */
  selected?: string[][];
  skipped: string[][];
  selectedTags?: TagFilter;
  skippedTags?: TagFilter;
}

export interface Testable extends Selection {
  target: TargetReference;
  enabled: boolean;
}

/** A test, as Xcode and the package manager name it. */
export interface TestId {
  file: string;
  style: 'xctest' | 'swift-testing';
  /** Its class, or its suites from the outside in. */
  types: string[];
  /** With its argument labels: `signsIn(as:)`. A Quick example has none, and is selected only with its class. */
  signature: string | null;
  tags: string[];
}

export function pathOf({ types, signature }: Pick<TestId, 'types' | 'signature'>): string[] {
  return signature === null ? types : [...types, signature];
}

/** Objective-C methods and command lines leave out the empty brackets. */
function bare(name: string | undefined): string | undefined {
  return name?.replace(/\(\)$/, '');
}

export function isUnder(entry: readonly string[], test: TestId): boolean {
  const path = pathOf(test);
  return entry.every((name, index) => bare(name) === bare(path[index]));
}

function isTagged({ tags, mode }: TagFilter, test: TestId): boolean {
  const has = (tag: string): boolean => test.tags.includes(tag.slice(tag.lastIndexOf('.') + 1));
  return mode === 'or' ? tags.some(has) : tags.every(has);
}

export function selects({ selected, skipped, selectedTags, skippedTags }: Selection, test: TestId): boolean {
  if (selected && !selected.some((entry) => isUnder(entry, test))) return false;
  if (skipped.some((entry) => isUnder(entry, test))) return false;
  return (!selectedTags || isTagged(selectedTags, test)) && !(skippedTags && isTagged(skippedTags, test));
}
