/** Which runners a test file is written for. */
import type { Layout } from '../../model/layout.js';
import { textOf } from '../read.js';

const IMPORTED =
  /(?:from|require\(|import)\s*['"](?:(vitest|node:test|bun:test|ava|uvu|tap|qunit)|(tap)e|@(playwright)\/test|@(jest)\/globals)['"]/;
const BORROWED_MOCK = /\{\s*mock\s*\}.*node:test/;
const HAVE_GLOBALS = new Set(['vitest', 'jest', 'mocha', 'jasmine']);

/** By what it imports, or else by the runners that its package has. */
export function runnersOfFile(layout: Layout, path: string): string[] {
  const imported = IMPORTED.exec(textOf(layout, path).replace(BORROWED_MOCK, ''))?.slice(1).find(Boolean);
  if (imported) return [imported];
  if (/(?:^|\/)cypress\/|\.cy\.\w+$/.test(path)) return ['cypress'];
  const frameworks = layout.projectOf(path)?.frameworks ?? [];
  if (frameworks.includes('playwright') && layout.declaredLayerOf(path) === 'e2e') return ['playwright'];
  const withGlobals = frameworks.filter((id) => HAVE_GLOBALS.has(id));
  return withGlobals.length > 0 ? withGlobals : frameworks.filter((id) => id !== 'cypress').slice(0, 1);
}
