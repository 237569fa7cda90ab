import { groupBy } from '../../../model/group.js';
import { isObject, type JsonObject } from '../../../model/values.js';
import { folderOf } from '../../../model/paths.js';
import { pathBelow } from '../../selection.js';
import type { Part, Run } from '../runs.js';
import { type Entry, pathOf } from '../selection.js';
import { configurationId } from './test-plan.js';

export interface SelectedTarget {
  part: Part;
  /** Never empty, since an empty selection runs everything. Null for that: the whole target. */
  entries: Entry[] | null;
}

const NO_FILTERS = { skippedTests: undefined, selectedTags: undefined, skippedTags: undefined };
const KEYS = {
  'swift-testing': { types: 'suites', functions: 'testFunctions' },
  xctest: { types: 'xctestClasses', functions: 'xctestMethods' },
};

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

/** A plan that differs from the run's own plan, or from its scheme's test action, only in what it selects. */
export function planText(name: string, { plan, scheme, container }: Run, selection: readonly SelectedTarget[]): string {
  const base = scheme?.base ?? (/\.xc\w+$/.test(container) ? folderOf(container) : container);
  const testTargets = selection.map(({ part: { target, testable }, entries }) => ({
    ...testable?.written,
    ...(entries && { ...NO_FILTERS, selectedTests: selectedTests(entries) }),
    target: {
      containerPath: `container:${pathBelow(base, target.container)}`,
      identifier: target.identifier,
      name: target.name,
    },
  }));
  const configurations = plan?.configurations.length ? plan.configurations : [{ name: 'Default', options: {} }];
  const written = {
    configurations: configurations.map((each, index) =>
      Object.assign({ id: '' }, each, { id: configurationId(name, index) }),
    ),
    defaultOptions: plan?.options ?? scheme?.options ?? {},
    testTargets,
    version: testTargets.some((each: JsonObject) => [each.selectedTests, each.skippedTests].some(isObject)) ? 2 : 1,
  };
  return `${JSON.stringify(written, null, 2)}\n`;
}
