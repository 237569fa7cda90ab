import { isAbsolute, resolve } from 'node:path';
import { shownPath } from '../../host/shown-path.js';
import { locate } from '../../host/root.js';
import { InputError } from '../../model/errors.js';
import type { ResultsReport } from '../../model/results-report.js';
import { totalsOf } from '../../model/results.js';
import { plainPath } from '../../evidence/results/place.js';
import { readResultFiles } from '../../evidence/results/read.js';

export interface ResultsOptions {
  /** Result files, or folders to search, relative to `cwd`. */
  files: string[];
  /** What paths are made relative to. By default, the git top level of `cwd`. */
  root?: string;
  /** By default, the process's. */
  cwd?: string;
}

/** What result files say, merged. */
export async function results(options: ResultsOptions): Promise<ResultsReport> {
  if (options.files.length === 0)
    throw new InputError('Name a result file or a folder: `testworth results <files...>`.');
  const cwd = resolve(options.cwd ?? '.');
  const { root } = locate([], { cwd, root: options.root });
  const shown = (path: string): string => plainPath(isAbsolute(path) ? shownPath(root, path) : path);
  const read = await readResultFiles(options.files.map((path) => resolve(cwd, path)));
  const tests = read
    .flatMap((set) => set.tests)
    .map((test) => ({
      ...test,
      file: test.file && shown(test.file),
      flaky: test.status === 'passed' ? test.failedAttempts > 0 : test.passedAttempts !== undefined,
    }));
  const faults = read
    .flatMap((set) => set.faults)
    .map(({ name, message, file, line }) => ({
      name: name === file ? shown(name) : name,
      message,
      file: file && shown(file),
      line,
    }));
  const reports = read.map(({ file, format }) => ({ file: shown(file), format }));
  return { schemaVersion: 1, reports, totals: totalsOf(tests), tests, faults };
}
