import { posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import type { Project } from '../../model/project.js';
import type { ResultSet, TestResult } from '../../model/results.js';
import { isWithin, pathIn } from '../../model/paths.js';

/** Go names a failure's file without its folder, which the package's import path gives. */
export function placed({ tests, faults }: ResultSet, project: Project, layout: Layout): ResultSet {
  const withFolder = (test: TestResult): TestResult => {
    const [importPath = ''] = test.suite;
    if (test.file === null || posix.isAbsolute(test.file) || !project.name || !isWithin(project.name, importPath))
      return test;
    const file = pathIn(importPath.slice(project.name.length + 1), posix.basename(test.file));
    // A helper in another package is named in the same way, and then the folder is unknown.
    return layout.has(pathIn(project.directory, file)) ? { ...test, file } : { ...test, file: null, line: null };
  };
  return { tests: tests.map(withFolder), faults };
}
