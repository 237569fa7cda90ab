import type { Unanalysed } from '../../../model/reports.js';
import { type ReadFile, readTestFiles, type Workspace } from '../../../analysis/workspace/index.js';
import type { BrowserTest } from '../reading.js';
import { browserTestsOf, stackIdOf } from './kind.js';

/** The browser tests in scope, in order of path and place. */
export async function browserTestsIn(
  workspace: Workspace,
): Promise<{ tests: BrowserTest[]; unanalysed: Unanalysed[] }> {
  const { layout, linker } = workspace;
  // Each is read several more times, so it is kept as a helper is.
  for (const path of await linker.sources.testFilesAmong(layout.files.filter(workspace.inScope)))
    linker.sources.file(path);
  const files: ReadFile[] = [];
  const unanalysed = await readTestFiles(workspace, 'inventory', (read) => files.push(read));
  const tests: BrowserTest[] = [];
  for (const read of files) {
    const own = await browserTestsOf(workspace, read);
    for (const test of own.toSorted((a, b) => a.start - b.start)) tests.push({ ...read, test });
  }
  return { tests, unanalysed };
}

/** Where the call starts, also when its title is on the next line. In other languages, decorators do not count. */
export function firstLineOf({ file, lines, test }: BrowserTest): number {
  return lines.lineAt(stackIdOf(file) ? test.start : test.nameStart);
}
