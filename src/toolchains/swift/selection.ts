/** Which tests of a target a plan, a scheme or a command line lets run. */
import escapeRegExp from 'escape-string-regexp';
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

/** What selects a test, or with no signature its whole class or suite. */
export type Entry = Pick<TestId, 'style' | 'types' | 'signature'>;

export function pathOf({ types, signature }: Entry): string[] {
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

/** What `swift test --filter` matches: `Module.Class/testMethod` or `Module.Suite/Nested/function()`. */
export function specifierOf(target: string, entry: Entry): string {
  const specifier = `${target.replace(/[^\p{L}\p{N}_]/gu, '_')}.${pathOf(entry).join('/')}`;
  return entry.style === 'xctest' ? specifier.replace(/\(\)$/, '') : specifier;
}

/** The pattern for `swift test --filter`. Without a target it holds in every one. */
export function filterOf(target: string | undefined, entry: Entry): string {
  const specifier = escapeRegExp(specifierOf(target ?? '', entry));
  // The id of a Swift Testing function goes on with its place in the source.
  return `${target === undefined ? '' : '^'}${specifier}${entry.signature === null ? '/' : '(/|$)'}`;
}
