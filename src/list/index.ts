import type { ListedTest, TestList } from '../model/reports.js';
import type { TestCase } from '../model/tests.js';
import { openWorkspace, type ReadFile, readTestFiles, type Workspace } from '../workspace/index.js';
import type { ScopeOptions } from '../workspace/options.js';
import { refuseUnread, testsLeftOut } from '../workspace/scope.js';

/** Finds the declared tests. Each is listed once, however many cases or subclasses run it. */
export async function list(options: ScopeOptions = {}): Promise<TestList> {
  const found = await listIn(await openWorkspace(options));
  if (found.tests.length === 0) refuseUnread(found.unanalysed);
  return found;
}

export async function listIn(workspace: Workspace, onFile?: (read: ReadFile) => void): Promise<TestList> {
  const tests: ListedTest[] = [];
  const unanalysed = await readTestFiles(workspace, 'inventory', (read) => {
    onFile?.(read);
    for (const test of read.file.tests) tests.push(listed(test, read));
  });
  return { schemaVersion: 1, tests, unanalysed, leftOut: testsLeftOut(workspace.layout, workspace.inScope) };
}

function listed(test: TestCase, { file, lines }: ReadFile): ListedTest {
  const { id, name, nameStart, end, suiteNames: suite, framework, layer, status } = test;
  const place = { file: file.path, line: lines.lineAt(nameStart), endLine: lines.lineAt(end - 1) };
  return { id, ...place, name, suite, language: file.language, framework, layer, status };
}
