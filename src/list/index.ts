import type { ListedTest, TestList } from '../model/reports.js';
import { openWorkspace, readTestFiles } from '../workspace/index.js';
import type { ScopeOptions } from '../workspace/options.js';

/** Finds the declared tests. Each is listed once, however many cases or subclasses run it. */
export async function list(options: ScopeOptions = {}): Promise<TestList> {
  const tests: ListedTest[] = [];
  const unanalysed = await readTestFiles(await openWorkspace(options), 'inventory', ({ file, lines }) => {
    for (const { id, name, nameStart, end, suiteNames: suite, framework, layer, status } of file.tests) {
      const place = { file: file.path, line: lines.lineAt(nameStart), endLine: lines.lineAt(end - 1) };
      tests.push({ id, ...place, name, suite, language: file.language, framework, layer, status });
    }
  });
  return { schemaVersion: 1, tests, unanalysed };
}
