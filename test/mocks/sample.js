import { mocks } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

export const PACKAGE = { 'package.json': { devDependencies: { vitest: '*' } } };

export const QUOTE = { ...PACKAGE, 'quote.js': 'export class Quote {\n  gross() {\n    return 1;\n  }\n}\n' };

export const IMPORTS = "import { describe, expect, it, vi } from 'vitest';\nimport { Quote } from './quote.js';\n";

/** Three verification lines, of which the last two are affected. */
export function stubbedTest(name = 'includes tax') {
  return `it(${JSON.stringify(name)}, () => {
  const quote = new Quote();
  vi.spyOn(quote, 'gross').mockReturnValue(125);
  expect(quote.gross()).toBe(125);
});
`;
}

/** One verification line, which is affected. */
export const CALL_ONLY = `it('keeps the profile', () => {
  const db = { save: vi.fn() }; new Quote().gross(db, { theme: 'dark' }); expect(db.save).toHaveBeenCalled();
});
`;

export function soundTests(lines) {
  return `it('adds up', () => {\n${'  expect(new Quote().gross()).toBe(1);\n'.repeat(lines)}});\n`;
}

export function mocksOf(description, options = {}) {
  const root = writeProject(description);
  return mocks({ root, cwd: root, ...options });
}
