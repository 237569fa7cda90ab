import type { ListedTest } from '../../../model/reports.js';
import type { JoinedResult, TestResult } from '../../../model/results.js';
import { groupBy } from '../../../model/group.js';
import { fileFinder } from './files.js';
import { Functions } from './functions.js';
import { Titles } from './titles.js';

const SCRIPT = /\.[cm]?[jt]sx?$/;
const TITLED_FILE = /\.(?:[cm]?[jt]sx?|rb|kt)$/;
/** Rust's examples in documentation are not listed. */
const DOC_TEST = /\(line \d+\)(?: - [\w ]+)?$/;
/** What Minitest puts before the title of a spec. */
const SPEC_NUMBER = /^test_\d{4}_/;

/** Gives each result the id of its test in the list, or null where none fits, or several do. */
export function joinResults(results: TestResult[], tests: readonly ListedTest[]): JoinedResult[] {
  const byFile = groupBy(tests, ({ file }) => file);
  const filesOf = fileFinder([...byFile.keys()]);
  const functions = new Functions(tests.filter(({ file }) => !SCRIPT.test(file)));
  const scopes = new Map<string, Titles>();
  const titlesIn = (files: string[]): Titles => {
    const key = files.join('\0');
    if (!scopes.has(key)) {
      const scope = files.length > 0 ? files.flatMap((file) => byFile.get(file)!) : tests;
      scopes.set(
        key,
        new Titles(
          scope.filter(({ file }) => TITLED_FILE.test(file)),
          files.length > 0,
        ),
      );
    }
    return scopes.get(key)!;
  };
  const testOf = (result: TestResult): ListedTest | undefined => {
    if (DOC_TEST.test(result.name)) return undefined;
    // Some reporters give the file as a suite. That is surer than a place from a stack trace.
    const group = result.suite.find((name) => SCRIPT.test(name) && filesOf(name).length > 0);
    const path = group ?? result.file;
    const files = path === null ? [] : filesOf(path);
    if (path !== null && files.length === 0 && result.status !== 'failed') return undefined;
    const method = SCRIPT.test(path ?? '') ? undefined : functions.find(result, files);
    if (method && (method.suite.length > 0 || files.length > 0)) return method;
    const suite = result.suite.filter((name) => name !== group);
    const titled = titlesIn(files).find({ ...result, suite, name: result.name.replace(SPEC_NUMBER, '') });
    return method && titled && method !== titled ? undefined : (method ?? titled);
  };
  return results.map((result) => ({ ...result, id: testOf(result)?.id ?? null }));
}
