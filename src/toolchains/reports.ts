/** For runners that build first, and may write their reports into the project, beside those of earlier runs. */
import { join } from 'node:path';
import { exists } from '../host/exists.js';
import { namesIn } from '../host/files.js';
import { modifiedAt } from '../host/stat.js';
import { readChunks } from '../host/stream.js';
import { readSource } from '../host/text.js';
import { InputError, UnreadableError } from '../model/errors.js';
import type { ResultSet, RunFault, TestResult } from '../model/results.js';
import { readResults } from '../evidence/results/index.js';
import type { Ending } from './adapter.js';

const MAX_FAULTS = 50;

/** The text of a build file. Where it cannot be read, the runner will say so. */
export function textOf(path: string): string {
  try {
    return readSource(path);
  } catch (error) {
    if (error instanceof UnreadableError) return '';
    throw error;
  }
}

export function filesIn(folder: string, name: RegExp): string[] {
  return (namesIn(folder) ?? []).filter((entry) => name.test(entry)).map((entry) => join(folder, entry));
}

/** Call it before the launch. The function that it returns lists the files written since, without trusting a clock. */
export function watchFiles(list: () => string[]): () => string[] {
  const before = new Map(list().map((path) => [path, modifiedAt(path)]));
  return () => list().filter((path) => before.get(path) !== modifiedAt(path));
}

/** `faultsOf` says what a file that cannot be read amounts to. */
export async function readResultFiles(
  paths: readonly string[],
  faultsOf: (message: string, path: string) => RunFault[],
): Promise<ResultSet> {
  const sets: ResultSet[] = [];
  for (const path of paths) {
    try {
      sets.push(await readResults(path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      sets.push({ tests: [], faults: faultsOf(error.message, path) });
    }
  }
  return { tests: sets.flatMap(({ tests }) => tests), faults: sets.flatMap(({ faults }) => faults) };
}

/** A report that cannot be read is a fault, unless the runner was stopped while it wrote. */
export function readReports(paths: string[], { cutShort }: Ending): Promise<ResultSet> {
  return readResultFiles(paths, (message) =>
    cutShort ? [] : [{ name: 'Unreadable report', message, file: null, line: null }],
  );
}

/** Keeps each error once: build tools print them again in their summary. The pattern names `file`, `line` and `message`. */
export function noteFault(faults: RunFault[], pattern: RegExp, text: string): void {
  const { file, line, message } = pattern.exec(text)?.groups ?? {};
  if (message === undefined || faults.length >= MAX_FAULTS) return;
  const fault = { name: 'Build failed', message, file: file ?? null, line: line === undefined ? null : Number(line) };
  if (!faults.some((old) => old.file === fault.file && old.line === fault.line && old.message === message)) {
    faults.push(fault);
  }
}

/** What a reporter of ours wrote, one value a line. A last line without its end was cut short. */
export function readJsonLines<Value>(path: string): Value[] {
  const values: Value[] = [];
  if (!exists(path)) return values;
  let rest = '';
  for (const chunk of readChunks(path)) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) values.push(JSON.parse(line) as Value);
  }
  return values;
}

/** A result that a line of output tells of. */
export function printedResult(known: Pick<TestResult, 'name' | 'status'> & Partial<TestResult>): TestResult {
  return {
    suite: [],
    file: null,
    line: null,
    duration: null,
    message: null,
    detail: null,
    failedAttempts: 0,
    ...known,
  };
}
