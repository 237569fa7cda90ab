/** Which runners a test file is written for. */
import type { Layout } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import { textOf } from '../read.js';

/** It finds the module first, and looks back from there, which is many times quicker in a long file. */
const IMPORTED =
  /['"](?:(vitest|node:test|bun:test|ava|uvu|tap|qunit)|(tap)e|@(playwright)\/test|@(jest)\/globals)['"](?<=(?:(?<=(?:import|type|const|let|var)\s*)\{(?<names>[^{}]*)\}\s*)?(?:from|(?:=\s*)?require\(|import)\s*['"][^'"]*['"])/g;
const DECLARES_TESTS = /\b(?:it|test|default)\b/;
const HAVE_GLOBALS = new Set(['vitest', 'jest', 'mocha', 'jasmine']);

export const runnersOfFile = memoised(findRunners);

/**
 * By where it gets `it` or `test`, or else by its other imports and the runners that its package has.
 * node:test comes last, since its `mock` works under any runner and editors import its `describe` by mistake.
 */
function findRunners(layout: Layout, path: string): string[] {
  const imports = [...textOf(layout, path).matchAll(IMPORTED)].map((match) => ({
    runner: match.slice(1).find(Boolean)!,
    declares: DECLARES_TESTS.test(match.groups?.names ?? 'default'),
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
