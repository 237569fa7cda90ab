import type { ListedTest, TestList } from '../../model/reports.js';
import type { TestCase } from '../../model/tests.js';
import { type ReadFile, readTestFiles, type Workspace } from './index.js';
import { testsLeftOut } from './scope.js';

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
