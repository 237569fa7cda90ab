/** Which runners a test file is written for. */
import type { Layout } from '../../model/layout.js';
import { textOf } from '../read.js';

const IMPORTED =
  /(?:\{(?<=(?:import|type|const|let|var)\s*\{)([^{}]*)\}\s*)?(?:from|(?:=\s*)?require\(|import)\s*['"](?:(vitest|node:test|bun:test|ava|uvu|tap|qunit)|(tap)e|@(playwright)\/test|@(jest)\/globals)['"]/g;
const DECLARES_TESTS = /\b(?:it|test|default)\b/;
const HAVE_GLOBALS = new Set(['vitest', 'jest', 'mocha', 'jasmine']);

/**
 * By where it gets `it` or `test`, or else by its other imports and the runners that its package has.
 * node:test comes last, since its `mock` works under any runner and editors import its `describe` by mistake.
 */
export function runnersOfFile(layout: Layout, path: string): string[] {
  const imports = [...textOf(layout, path).matchAll(IMPORTED)].map(([, names, ...ids]) => ({
    runner: ids.find(Boolean)!,
    declares: names === undefined || DECLARES_TESTS.test(names),
  }));
  const imported = imports.find(({ declares }) => declares) ?? imports.find(({ runner }) => runner !== 'node:test');
  if (imported) return [imported.runner];
  if (/(?:^|\/)cypress\/|\.cy\.\w+$/.test(path)) return ['cypress'];
  const frameworks = layout.projectOf(path)?.frameworks ?? [];
  if (frameworks.includes('playwright') && layout.declaredLayerOf(path) === 'e2e') return ['playwright'];
  const withGlobals = frameworks.filter((id) => HAVE_GLOBALS.has(id));
  if (withGlobals.length > 0) return withGlobals;
  return imports.length > 0 ? ['node:test'] : frameworks.filter((id) => id !== 'cypress').slice(0, 1);
}
