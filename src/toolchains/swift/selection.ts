/** Which tests of a target a plan, a scheme or a command line lets run. */
import escapeRegExp from 'escape-string-regexp';
import type { JsonObject } from '../../model/values.js';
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
  /** Its entry in a plan, or the one that says the same as its scheme. */
  written: JsonObject;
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

export function skips({ skipped, skippedTags }: Selection, test: TestId): boolean {
  return skipped.some((entry) => isUnder(entry, test)) || (skippedTags !== undefined && isTagged(skippedTags, test));
}

export function selects(selection: Selection, test: TestId): boolean {
  const { selected, selectedTags } = selection;
  if (selected && !selected.some((entry) => isUnder(entry, test))) return false;
  return (!selectedTags || isTagged(selectedTags, test)) && !skips(selection, test);
}

/** What `swift test --filter` matches: `Module.Class/testMethod` or `Module.Suite/Nested/function()`. */
export function specifierOf(target: string, entry: Entry): string {
  const specifier = `${target.replace(/[^\p{L}\p{N}_]/gu, '_')}.${pathOf(entry).join('/')}`;
  return entry.style === 'xctest' ? specifier.replace(/\(\)$/, '') : specifier;
}

/** The pattern for `swift test --filter`. Without a target it holds in every one, and without an entry for the whole target. */
export function filterOf(target: string | undefined, entry?: Entry): string {
  const specifier = escapeRegExp(specifierOf(target ?? '', entry ?? { style: 'xctest', types: [], signature: null }));
  if (!entry) return `^${specifier}`;
  // The id of a Swift Testing function goes on with its place in the source.
  return `${target === undefined ? '' : '^'}${specifier}${entry.signature === null ? '/' : '(/|$)'}`;
}

/** xcodebuild's arguments for some entries of a target, or with null for all of it. */
export function onlyTesting(target: string, entries: readonly Entry[] | null): string[] {
  const paths = entries?.flatMap((entry) => {
    const path = `/${pathOf(entry).join('/')}`;
    if (entry.style === 'xctest') return bare(path)!;
    // Some versions of xcodebuild cut one pair of brackets off a Swift Testing function's name.
    return entry.signature === null ? path : [path, `${path}()`];
  });
  return (paths ?? ['']).map((path) => `-only-testing:${target}${path}`);
}
