/** The shortest list of names that selects some tests of a target and no others. */
import type { Layout } from '../../model/layout.js';
import { reading, textOf, wholeText } from '../read.js';
import { type Entry, pathOf, type TestId } from './selection.js';
import type { TestTarget } from './target.js';

/** Each class of the target's Swift files, with the class that it extends. */
export function baseClassesIn(layout: Layout, target: TestTarget): Map<string, string> {
  const declarations = layout.files
    .filter((file) => file.endsWith('.swift') && target.holds(file))
    .flatMap((file) => [...reading(layout, file, wholeText).matchAll(/^[\w@ \t]*\bclass\s+(\w+)\s*:\s*(\w+)/gm)]);
  return new Map(declarations.map(([, name = '', base = '']) => [name, base]));
}

/** A subclass runs the tests that it inherits, so one that declares none goes where they go. */
export function inheritedTests(tests: readonly TestId[], bases: ReadonlyMap<string, string>): TestId[] {
  const classTests = tests.filter(({ style }) => style === 'xctest');
  const declaring = new Set(classTests.map(({ types }) => types[0]));
  return [...bases.keys()]
    .filter((name) => !declaring.has(name))
    .flatMap((name) => {
      const lineage = new Set([name]);
      for (const each of lineage) lineage.add(bases.get(each) ?? each);
      return classTests.filter(({ types }) => lineage.has(types[0] ?? '')).map((test) => ({ ...test, types: [name] }));
    });
}

/** The Objective-C test classes of a file. Each is selected whole. */
export function objectiveCTests(layout: Layout, file: string): TestId[] {
  const text = textOf(layout, file);
  const classes =
    /^@implementation\s+(\w+)(?=(?:(?!^@end)[^])*^-\s*\(void\)\s*test)|^(?:(?:Quick)?SpecBegin|SPEC_BEGIN)\((\w+)/gm;
  return [...text.matchAll(classes)].map(([line, name, spec]) => {
    const types = [name ?? (line.startsWith('SpecBegin') ? `${spec}Spec` : spec!)];
    return { file, style: 'xctest', types, signature: null, tags: [] };
  });
}

/** A type that is selected only in part is selected function by function. */
export function entriesFor(tests: readonly TestId[], selected: ReadonlySet<TestId>): Entry[] {
  const keyOf = (style: string, path: string[]): string => [style, ...path].join('\0');
  const divided = new Set(
    tests
      .filter((test) => !selected.has(test))
      .flatMap(({ style, types }) => types.map((_, depth) => keyOf(style, types.slice(0, depth + 1)))),
  );
  const entries = new Map<string, Entry>();
  for (const test of tests.filter((each) => selected.has(each))) {
    const { style, types } = test;
    const depth = types.findIndex((_, index) => !divided.has(keyOf(style, types.slice(0, index + 1))));
    const chosen = depth < 0 ? test : { ...test, types: types.slice(0, depth + 1), signature: null };
    entries.set(keyOf(style, pathOf(chosen)), { style, types: chosen.types, signature: chosen.signature });
  }
  return [...entries.keys()].toSorted().map((key) => entries.get(key)!);
}
