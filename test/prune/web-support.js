import { judge } from '../../dist/commands/prune/judge.js';
import { openWorkspace, readTestFiles } from '../../dist/analysis/workspace/index.js';
import { writeProject } from '../support/project.js';
import { openWeb } from '../../dist/commands/prune/web/index.js';

const MANIFEST = { devDependencies: { cypress: '13', '@playwright/test': '1', vitest: '3' } };
export const CYPRESS = 'cypress/e2e/shop.cy.js';
export const PLAYWRIGHT = 'e2e/shop.spec.ts';
export const FROM_PLAYWRIGHT = "import { test, expect } from '@playwright/test';\n";

export function open(files) {
  const root = writeProject({ 'package.json': MANIFEST, ...files });
  return openWorkspace({ root, cwd: root });
}

/** The judgements of the tests in the first file. */
export async function judged(files) {
  const [path] = Object.keys(files);
  const workspace = await open(files);
  const stack = await openWeb(workspace);
  const rows = [];
  await readTestFiles(workspace, 'inventory', (read) => {
    if (read.file.path !== path) return;
    for (const test of read.file.tests) {
      const readings = stack.read({ ...read, test });
      const row = judge(readings, 'here');
      rows.push({ ...row, readings, is: `${row.verdict} ${row.confidence}` });
    }
  });
  return rows;
}

export const cypress = (body) => `it('works', () => { ${body} });`;
