/** Turns what a reporter wrote into results. */
import { join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { exists } from '../../host/exists.js';
import { readLines } from '../../host/stream.js';
import type { ResultSet, RunFault, TestResult } from '../../model/results.js';
import type { Entry, ReportedTest, Started, Thrown } from './entries.js';

const PLACE = /(?:^|[\s(])(?:file:\/\/)?((?:[A-Z]:)?[^\s():][^():]*\.\w+)(?:\?[^\s:]*)?:(\d+)(?::\d+)?(?:\)?$|: )/;
const BABEL_PLACE = /Error: (.+\.\w+): .*\((\d+):\d+\)/;
const VITE_LINE = /^At file: .*:(\d+):\d+$/m;
const FRAME = /^[ \t]+at /m;
const HEADLINE = /^.*?\b(\w*Error\b(?: \[\w+\])?: .*|ERROR: .*)$/m;

interface Place {
  file: string;
  line: number;
}

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** The places that a stack names in the project's own code, from the innermost out. */
function placesIn(stack: string, directory: string): Place[] {
  return stack.split('\n').flatMap((text) => {
    const frame = text.slice(0, 1000).replace(/^\s*at (?:async )?(?:.*? \()?/, '');
    const [, path, line] = BABEL_PLACE.exec(frame) ?? PLACE.exec(frame.replace('file://', '')) ?? [];
    if (!path || path.includes('node_modules')) return [];
    // Mocha makes the paths in a stack relative.
    const file = resolve(directory, text.includes('file://') ? decoded(path) : path);
    return exists(file) ? [{ file, line: Number(line) }] : [];
  });
}

function plain({ message, stack }: Thrown): { message: string; stack: string } {
  const trace = stripVTControlCharacters(stack ?? '');
  return { message: stripVTControlCharacters(message || trace.split(FRAME)[0] || 'Failed').trim(), stack: trace };
}

function testOf(test: ReportedTest, directory: string): TestResult {
  const error = test.error && plain(test.error);
  const place = placesIn(error?.stack ?? '', directory).find(({ file }) => file === test.file);
  return {
    name: test.name,
    suite: test.suite,
    file: test.file ?? null,
    line: place?.line ?? test.line ?? null,
    status: test.status,
    duration: test.milliseconds === undefined ? null : test.milliseconds / 1000,
    message: error?.message ?? null,
    detail: error?.stack || null,
    failedAttempts: test.failedAttempts ?? 0,
  };
}

function faultOf(entry: Extract<Entry, { fault: Thrown }>, directory: string): RunFault {
  const { message, stack } = plain(entry.fault);
  const [place] = placesIn(`${message}\n${stack}`, directory);
  const file = place?.file ?? entry.file ?? null;
  return {
    name: entry.name ?? (file ? relative(directory, entry.file ?? file) : 'The run'),
    message: entry.fault.message ? message : (HEADLINE.exec(stack)?.[1] ?? message),
    file,
    line: place?.line ?? entry.line ?? (Number(VITE_LINE.exec(message)?.[1]) || null),
  };
}

/** The error that a runner printed as it died, before any reporter could be told. */
export function printedFaults(tail: string, directory: string): RunFault[] {
  return HEADLINE.test(tail) ? [faultOf({ fault: { stack: tail } }, directory)] : [];
}

export function entryOf<Line = Entry>(line: string): Line | undefined {
  try {
    return JSON.parse(line) as Line;
  } catch {
    // The runner was killed in the middle of this line.
    return undefined;
  }
}

export interface Journal extends ResultSet {
  started: Set<string>;
  coverage: { coverage: string; directory: string }[];
  lacks: Set<string>;
  /** Each runner that started, with its tests in the order of their declaration. */
  runs: (Started & { tests: TestResult[] })[];
  exitCode?: number;
}

export function journalIn(scratch: string): string {
  return join(scratch, 'journal.jsonl');
}

export function readJournal(path: string, directory: string): Journal {
  const groups = new Map<string, TestResult[]>();
  // Vitest reports a skipped test only at the end, when it goes through them all again.
  const latest = new Set<string>();
  const journal: Journal = { tests: [], faults: [], started: new Set(), coverage: [], lacks: new Set(), runs: [] };
  if (!exists(path)) return journal;
  readLines(path, (line) => {
    const entry = entryOf(line);
    if (!entry) return;
    if ('started' in entry) {
      journal.started.add(entry.started);
      journal.runs.push({ ...entry, tests: [] });
    } else if ('exited' in entry) journal.exitCode = entry.exited;
    else if ('lacks' in entry) journal.lacks.add(entry.lacks);
    else if ('coverage' in entry) journal.coverage.push(entry);
    else if ('fault' in entry) journal.faults.push(faultOf(entry, directory));
    else {
      const tests = (entry.replaces ? undefined : groups.get(entry.group)) ?? [];
      for (const test of entry.tests) tests.push(testOf(test, directory));
      groups.set(entry.group, tests);
      latest.delete(entry.group);
      latest.add(entry.group);
    }
  });
  for (const group of latest)
    journal.runs.findLast(({ pid }) => group.startsWith(`${pid} `))?.tests.push(...groups.get(group)!);
  return { ...journal, tests: [...groups.values()].flat() };
}
