/** The options that make `dotnet test` run some declared tests alone. */
import type { Layout } from '../../model/layout.js';
import type { SelectedTest } from '../adapter.js';
import { extendedTypes } from '../inheritance.js';
import { textOf } from '../read.js';
import { batchesOf } from '../selection.js';
import type { SetUp } from './set-up.js';

/** NUnit lets a case replace its method's name, also from a source in another file. */
const RENAMES_CASES = /\bTestName\s*=|\bTestCaseSource\b/;

/** The parts of its full name that every case of a test has. */
interface Parts {
  type: string | undefined;
  method: string | undefined;
}

function anyOf(patterns: (string | undefined)[]): string {
  const [first = '*', ...others] = patterns.includes(undefined) ? [] : new Set(patterns);
  return others.length === 0 ? first : `(${[first, ...others].join(')|(')})`;
}

/** Arguments can follow the class and the method, so a name can only be asked to contain them. */
function expressionOf({ type, method }: Parts): string {
  const conditions = [type, method && `.${method}`].filter(Boolean).map((part) => `FullyQualifiedName~${part}`);
  return conditions.length > 1 ? `(${conditions.join('&')})` : conditions[0]!;
}

export function filtersFor(
  layout: Layout,
  style: NonNullable<SetUp['filter']>,
  only: readonly SelectedTest[],
): string[] {
  // Windows limits a command line to 32 kB.
  if (batchesOf(only).length !== 1) return [];
  const extended = extendedTypes(layout, '.cs');
  const files = [...new Set(only.map(({ file }) => file))];
  const renaming = new Set(files.filter((file) => style === 'expression' && RENAMES_CASES.test(textOf(layout, file))));
  const tests = only.map(({ file, name, suite }): Parts => {
    const type = suite.at(-1);
    return { type: type && !extended.has(type) ? type : undefined, method: renaming.has(file) ? undefined : name };
  });
  if (tests.some(({ type, method }) => !type && !method)) return [];
  if (style === 'expression') return ['--filter', [...new Set(tests.map(expressionOf))].join('|')];
  if (style === 'xunit')
    return ['--filter-method', ...new Set(tests.map(({ type = '', method }) => `*${type}.${method}`))];
  const types = only.some(({ suite }) => suite.length > 1) ? '*' : anyOf(tests.map(({ type }) => type && `${type}*`));
  return ['--treenode-filter', `/*/*/${types}/${anyOf(tests.map(({ method }) => method))}`];
}
