/** The options that make `swift test` run some declared tests alone. */
import escapeRegExp from 'escape-string-regexp';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { SelectedTest } from '../adapter.js';
import { extendedTypes } from '../inheritance.js';
import { textOf } from '../read.js';
import { batchesOf } from '../selection.js';
import { readPackage } from './package.js';
import { filterOf, type TestId } from './selection.js';
import { loadSwiftGrammar } from './syntax.js';
import { testIdsOf } from './test-ids.js';

const EVERY_TEST = '.';

/** The functions of the test's name in its suite, or failing that anywhere in its file. */
function functionsOf({ name, suite }: SelectedTest, ids: readonly TestId[]): TestId[] {
  const alike = ids.filter(({ signature }) =>
    signature?.replaceAll('`', '').startsWith(`${name.replaceAll('`', '')}(`),
  );
  // `list` leaves out a type that only holds other suites.
  const around = suite.flatMap((part) => part.split('.'));
  const own = alike.filter(
    ({ types }) => types.at(-1) === around.at(-1) && around.every((type) => types.includes(type)),
  );
  return own.length > 0 ? own : alike;
}

export async function filtersFor(layout: Layout, manifest: string, only: readonly SelectedTest[]): Promise<string[]> {
  // SwiftPM hands XCTest the names as one argument, whose length is limited.
  if (batchesOf(only).length !== 1) return [];
  await loadSwiftGrammar();
  const manifestText = textOf(layout, manifest);
  // A name that the manifest computes is only a guess.
  const targets = readPackage(layout, manifest).targets.filter(({ name }) => manifestText.includes(`"${name}"`));
  const extended = extendedTypes(layout, '.swift');

  const filters = [...groupBy(only, ({ file }) => file)].flatMap(([file, tests]) => {
    const ids = testIdsOf(layout, [{ file, tests }]);
    const [target, another] = targets.filter(({ holds }) => holds(file));
    const exactly = (id: TestId): string => filterOf(another ? undefined : target?.name, id);
    return tests.flatMap((test) => {
      const { name, suite, framework } = test;
      if (framework === 'quick') {
        // A shared example runs in whichever specs take it in.
        const [spec = ''] = suite;
        const isSpec = new RegExp(String.raw`class ${escapeRegExp(spec)}\s*:\s*(?:Quick|Async)Spec\b`);
        const isAlone = isSpec.test(textOf(layout, file)) && !extended.has(spec);
        return isAlone ? exactly(ids.find(({ types }) => types[0] === spec)!) : EVERY_TEST;
      }
      if (framework !== 'swift-testing' && (suite.length !== 1 || extended.has(suite[0]!)))
        return `/${escapeRegExp(name)}$`;
      // The argument labels are left open: they are not known where the grammar fails on a file.
      return functionsOf(test, ids).map((id) => exactly(id).replace(/\\\([^(]*\\\)\(\/\|\$\)$/, '\\('));
    });
  });
  return filters.includes(EVERY_TEST) ? [] : [...new Set(filters)].flatMap((filter) => ['--filter', filter]);
}
