import { posix } from 'node:path';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { Project } from '../../model/project.js';
import type { ResultSet, TestResult } from '../../model/results.js';
import { isWithin, pathIn } from '../../model/paths.js';
import type { Launch } from '../adapter.js';
import { narrowed, ownSource } from '../own-code.js';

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

/** A profile names each file by its import path. */
export function ownCoverage(profile: string, { name = '' }: Project, launch: Launch): string[] {
  return narrowed(profile, (text) => {
    const [mode, ...blocks] = text.split('\n');
    const own = [...groupBy(blocks, (block) => block.slice(name.length + 1, block.lastIndexOf(':')))]
      .filter(([file]) => ownSource(launch, file))
      .flatMap(([, lines]) => lines);
    return own.length > 0 ? [mode, ...own, ''].join('\n') : undefined;
  });
}
