/** libtest takes every test whose path holds a filter, so a name also finds the cases that a macro makes of it. */
import type { Layout } from '../../model/layout.js';
import type { SelectedTest } from '../adapter.js';
import { textOf } from '../read.js';
import { fitsOneCommand } from '../selection.js';

const TEST_NAME = /(?<=#\[(?:\w+::)*test\]\s*(?:async\s+)?fn\s+)\w+/g;
const NAMES_CASES = /\b(?:rstest|test_case|test_matrix|parameterized|paste)\b/;

/** Other tests whose names hold a wanted one. None is named that could be part of a wanted test's path. */
function lookalikes(layout: Layout, testFiles: readonly string[], tests: readonly SelectedTest[]): string[] {
  const files = [...new Set(tests.map(({ file }) => file))];
  const names = [...new Set(tests.map(({ name }) => name))];
  const source = files.map((file) => textOf(layout, file).replaceAll(/\bfn\s+\w+/g, '')).join('\n');
  if (NAMES_CASES.test(source)) return [];
  const pathParts = [source, ...files, ...names].join('\n');
  const others = new Set(testFiles.flatMap((file) => textOf(layout, file).match(TEST_NAME) ?? []));
  return [...others].filter((other) => names.some((name) => other.includes(name)) && !pathParts.includes(other));
}

/** The whole workspace is still built, since `--package` would change the features. Doc tests are not declared tests. */
export function argumentsFor(layout: Layout, testFiles: readonly string[], tests: readonly SelectedTest[]): string[] {
  // No test's path holds a space, and no filter at all would run every test.
  const filters = tests.length > 0 ? [...new Set(tests.map(({ name }) => name.replace(/^r#/, '')))] : ['no test'];
  const skips = lookalikes(layout, testFiles, tests).flatMap((name) => ['--skip', name]);
  return ['--tests', '--', ...([[...filters, ...skips], filters].find(fitsOneCommand) ?? [])];
}
