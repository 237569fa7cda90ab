import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { groupBy } from '../../../model/group.js';
import type { JsonObject } from '../../../model/values.js';
import { type Entry, pathOf } from '../selection.js';
import type { TestTarget } from '../target.js';

export interface SelectedTarget {
  target: TestTarget;
  /** Never empty: a target with an empty selection runs everything. */
  entries: Entry[];
}

const KEYS = {
  'swift-testing': { types: 'suites', functions: 'testFunctions' },
  xctest: { types: 'xctestClasses', functions: 'xctestMethods' },
};

/** A UUID that depends only on the plan's name, so that writing it again changes nothing. */
function idFor(name: string): string {
  const hex = createHash('sha256').update(name).digest('hex').toUpperCase();
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function treeOf(entries: Entry[], style: Entry['style'], depth: number): JsonObject {
  const own = entries.filter((entry) => entry.style === style);
  const functions = own.filter(({ types }) => types.length === depth).flatMap(({ signature }) => signature ?? []);
  const deeper = groupBy(
    own.filter(({ types }) => types.length > depth),
    ({ types }) => types[depth]!,
  );
  const nested = [...deeper].map(([name, inside]) => ({ name, ...treeOf(inside, style, depth + 1) }));
  return {
    ...(nested.length > 0 && { [KEYS[style].types]: nested }),
    ...(functions.length > 0 && { [KEYS[style].functions]: functions }),
  };
}

/** Flat names select no Swift Testing test, and Xcode before 16 reads nothing else. */
function selectedTests(entries: Entry[]): string[] | JsonObject {
  if (entries.every(({ style }) => style === 'xctest')) return entries.map((entry) => pathOf(entry).join('/'));
  return { ...treeOf(entries, 'swift-testing', 0), ...treeOf(entries, 'xctest', 0) };
}

export function planText(
  name: string,
  configuration: string,
  base: string,
  selection: readonly SelectedTarget[],
): string {
  const testTargets = selection.map(({ target, entries }) => ({
    selectedTests: selectedTests(entries),
    target: {
      containerPath: `container:${posix.relative(`/${base}`, `/${target.container}`)}`,
      identifier: target.identifier,
      name: target.name,
    },
  }));
  const plan = {
    configurations: [{ id: idFor(name), name: configuration, options: {} }],
    defaultOptions: {},
    testTargets,
    version: testTargets.every((each) => Array.isArray(each.selectedTests)) ? 1 : 2,
  };
  return `${JSON.stringify(plan, null, 2)}\n`;
}
