import { basename, join, resolve } from 'node:path';
import { destinationOf } from '../../host/confine.js';
import { namesIn } from '../../host/files.js';
import { contains } from '../../host/root.js';
import { searchFolder } from '../../host/search.js';
import { InputError, UnreadableError } from '../../model/errors.js';
import type { ResultSet } from '../../model/results.js';
import { titleOf } from './record.js';
import { readByContent, SuspectFormatError, UnknownFormatError } from './recognise.js';

type ResultFile = ResultSet & { file: string; format: string };

/** macOS keeps the attributes of a file in another, named `._` and the same. */
const RESULT_NAME = /^(?!\._).*\.(?:xml|trx|json|jsonl|ndjson)$/i;
const BAZEL_ATTEMPT = /[\\/]test_attempts[\\/]attempt_\d+\.xml$/;
const FORMATS =
  'JUnit XML, TRX, NUnit 3 or xUnit XML, CTRF, or the JSON of go test, Jest, Vitest, Mocha, RSpec, Playwright or testworth run';

/** Throws an `InputError` that names the file and the cause. */
export async function readResults(path: string): Promise<ResultSet & { format: string }> {
  try {
    return await readByContent(path);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    const remedy = error instanceof UnknownFormatError ? `Give ${FORMATS}.` : 'Check the path, or run the tests again.';
    throw new InputError(`Cannot read the results in ${path}: ${error.message}. ${remedy}`, { cause: error });
  }
}

/** A folder can hold files of other kinds. A broken file is still an error, since it may hide a failure. */
async function readFound(file: string, isNamed: boolean): Promise<ResultFile | undefined> {
  try {
    return { file, ...(await readResults(file)) };
  } catch (error) {
    const cause = error instanceof InputError && error.cause;
    if (!isNamed && cause instanceof UnknownFormatError && !(cause instanceof SuspectFormatError)) return undefined;
    throw error;
  }
}

/** Bazel keeps the report of each failed attempt in a folder beside that of the last. */
function joinAttempts(read: Map<string, ResultFile>): void {
  for (const [file, attempt] of read) {
    const last = BAZEL_ATTEMPT.test(file) && read.get(join(file, '../../test.xml'));
    if (!last) continue;
    const failed = new Set(attempt.tests.filter(({ status }) => status === 'failed').map(titleOf));
    for (const test of last.tests) if (failed.has(titleOf(test))) test.failedAttempts += 1;
    read.set(file, { ...attempt, tests: [], faults: [] });
  }
}

function candidatesIn(folder: string): string[] {
  const isCandidate = (file: string): boolean => RESULT_NAME.test(basename(file));
  const refuse = (link: string): void => {
    if (!isCandidate(link) || contains(destinationOf(folder), destinationOf(link))) return;
    throw new InputError(`${link} is a link out of its folder, and is not followed. Name the result files themselves.`);
  };
  return searchFolder(folder, refuse).filter(isCandidate);
}

/** Reads each file once, in path order. The paths are absolute, and a folder is searched. */
export async function readResultFiles(paths: string[]): Promise<ResultFile[]> {
  const read = new Map<string, ResultFile>();
  for (const path of paths.toSorted()) {
    const isFolder = namesIn(path) !== undefined;
    const files = isFolder ? candidatesIn(path) : [path];
    for (const file of files) {
      const found = read.get(file) ?? (await readFound(file, !isFolder));
      if (found) read.set(file, found);
    }
    if (!files.some((file) => read.has(file))) {
      throw new InputError(`There is no result file in ${path}. Have the runner write ${FORMATS}.`);
    }
  }
  joinAttempts(read);
  return [...read.keys()].toSorted().map((file) => read.get(file)!);
}

/** Each file or folder is one run, however often it is named. */
export async function readRuns(paths: readonly string[], cwd = '.'): Promise<{ path: string; sets: ResultSet[] }[]> {
  const runs = [];
  for (const [absolute, path] of new Map(paths.map((given) => [resolve(cwd, given), given]))) {
    runs.push({ path, sets: await readResultFiles([absolute]) });
  }
  return runs;
}
