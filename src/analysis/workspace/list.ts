import type { ListedTest, TestList } from '../../model/reports.js';
import type { TestCase } from '../../model/tests.js';
import { summariseTestFiles } from './cache.js';
import type { ReadFile, Workspace } from './index.js';
import { testsLeftOut } from './scope.js';

export async function listIn(workspace: Workspace): Promise<TestList> {
  const { files, unanalysed } = await summariseTestFiles(workspace, { purpose: 'list', depth: 'inventory' }, listedIn);
  const tests = [...files.values()].flat();
  return { schemaVersion: 1, tests, unanalysed, leftOut: testsLeftOut(workspace.layout, workspace.inScope) };
}

export function listedIn(read: ReadFile): ListedTest[] {
  return read.file.tests.map((test) => listed(test, read));
}

function listed(test: TestCase, { file, lines }: ReadFile): ListedTest {
  const { id, name, nameStart, end, suiteNames: suite, framework, layer, status } = test;
  const place = { file: file.path, line: lines.lineAt(nameStart), endLine: lines.lineAt(end - 1) };
  return { id, ...place, name, suite, language: file.language, framework, layer, status };
}
