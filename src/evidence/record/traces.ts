/** Joins a suite's results and traces to the tests that it declares. */
import { relative, resolve, sep } from 'node:path';
import { append, groupBy } from '../../model/group.js';
import type { Hits, Recording, Trace } from '../../model/reach.js';
import type { ListedTest } from '../../model/reports.js';
import { type TestResult, totalsOf } from '../../model/results.js';
import { joinResults } from '../results/index.js';
import { type FileUser, handoversOf } from './handovers.js';
import { dependence, type Handover, isStray, type KeptShared, type KeptTest, strayIdOf, unionOf } from './part.js';

export interface SuiteRun {
  suiteName: string;
  /** Relative to the root. */
  directory: string;
  /** All its tests, also those that were not asked for. */
  declared: readonly ListedTest[];
  /** Also those that declare no test. */
  testFiles?: readonly string[];
  /** The ids of the tests that were asked for. Missing for the whole suite. */
  only?: ReadonlySet<string>;
  /** It was cut short or filtered, so a test may have run only some of its cases. */
  isPartial?: boolean;
  /** The runner may then have stopped early. */
  hasFailed?: boolean;
  /** Files that did not load. */
  brokenFiles?: readonly string[];
  /** The files of results are relative to the root. */
  launches: readonly { tests: TestResult[]; recording: Recording }[];
}

/** Undefined where the hits cannot be told in the record's regions. */
export type Placer = (hits: Hits) => Hits | undefined;

interface Found {
  tests: KeptTest[];
  shared: KeptShared[];
  handovers: Handover[];
  /** The ids of those that may have run only in part. */
  partial: Set<string>;
  isGone(test: KeptTest): boolean;
}

function nameOf({ file, suite, name }: NonNullable<Trace['test']>): string {
  return JSON.stringify([file, suite, name]);
}

export function testsOf(
  run: SuiteRun,
  time: number,
  root: string,
  placerOf: (regions: Recording['regions']) => Placer,
  isKept: (path: string) => boolean,
): Found {
  const { suiteName, declared, only, isPartial = false, hasFailed = false } = run;
  const fileOf = new Map(declared.map(({ id, file }) => [id, file]));
  const testFiles = new Set(fileOf.values());
  const collected = new Set(run.testFiles);
  const fromRoot = (file: string): string =>
    relative(root, resolve(root, run.directory, file))
      .split(sep)
      .join('/');
  const homeOf = ({ file }: TestResult): string => (file && (testFiles.has(file) || collected.has(file)) ? file : '');
  const idOf = (result: TestResult & { id: string | null }): string => result.id ?? strayIdOf(homeOf(result));
  const launchesOf = new Map<string, TestResult[][]>();
  const reaches = new Map<string, (Hits | undefined)[]>();
  const shared: KeptShared[] = [];
  const unknown: Omit<KeptShared, 'hits'>[] = [];
  const users: FileUser[] = [];
  for (const { tests, recording } of run.launches) {
    const place = placerOf(recording.regions);
    const resultFiles = new Set(tests.map(({ file }) => file));
    const placeFile = (file: string): string =>
      !resultFiles.has(fromRoot(file)) && resultFiles.has(file) ? file : fromRoot(file);
    const joined = joinResults(tests, declared);
    const homes = new Map(joined.map((result) => [nameOf(result), fileOf.get(result.id ?? '')]));
    const named = new Map(joined.map((result) => [nameOf(result), idOf(result)]));
    // An inherited test is declared in one file, and rests on the set-up of another.
    const bases = new Map(
      [...groupBy(joined, ({ file }) => file)].map(([file, own]) => [
        file,
        new Set(own.flatMap(({ id }) => fileOf.get(id ?? '') ?? [])),
      ]),
    );
    const withBases = (file: string): string[] => [...new Set([file, ...(bases.get(file) ?? [])])];
    const traces = new Map<string, (Hits | undefined)[]>();
    for (const trace of recording.traces) {
      const hits = place(trace.hits);
      const test = trace.test && { ...trace.test, file: trace.test.file && placeFile(trace.test.file) };
      // A trace that names no result, or a file that no test is known in, may be anyone's.
      const files = test
        ? [homes.get(nameOf(test)) ?? test.file ?? '']
        : trace.testFiles?.map(placeFile).flatMap(withBases);
      const isPlaced = files?.length && files.every((file) => testFiles.has(file) || (file && !test));
      const owner = { suiteName, testFiles: isPlaced ? files : undefined };
      const reads: Hits = new Map(
        trace.reads
          ?.map(fromRoot)
          .filter(isKept)
          .map((file) => [file, []]),
      );
      if (reads.size > 0) shared.push({ ...owner, hits: () => reads });
      if (trace.written?.length || trace.found?.length)
        users.push({ ...owner, trace, id: test && named.get(nameOf(test)) });
      if (test && homes.has(nameOf(test))) {
        append(traces, nameOf(test), trace.isIncomplete ? undefined : hits);
        continue;
      }
      if (hits) shared.push({ ...owner, hits: () => hits });
      if (!hits || trace.isIncomplete) unknown.push(owner);
    }
    const results = new Map<string, TestResult[]>();
    for (const result of joined) {
      const id = idOf(result);
      // Runners report the tests that a filter leaves out as skipped.
      if (result.status === 'skipped' && (isPartial || (only && !only.has(id)))) continue;
      if (result.id === null) fileOf.set(id, homeOf(result));
      append(results, id, result);
      const untraced = result.status === 'skipped' ? new Map() : undefined;
      for (const hits of traces.get(nameOf(result)) ?? [untraced]) append(reaches, id, hits);
    }
    for (const [id, cases] of results) append(launchesOf, id, cases);
  }
  const isUnknown = dependence([
    ...unknown,
    ...(run.brokenFiles ?? []).map((file) => ({ suiteName, testFiles: [file] })),
  ]);
  const isFinished = !isPartial && !hasFailed;
  // A test that was asked for and has no result is one that the suite's command leaves out.
  const ids = [...fileOf.keys()].filter((id) => launchesOf.has(id) || (isFinished && (only?.has(id) ?? true)));
  const tests = ids.map((id): KeptTest => {
    const [file, launches, reach] = [fileOf.get(id)!, launchesOf.get(id) ?? [], reaches.get(id) ?? []];
    const totals = launches.map(totalsOf);
    const failed = totals.filter((one) => one.failed > 0).length;
    const passed = totals.filter((one) => one.failed === 0 && one.passed > 0).length;
    const cases = launches.flat();
    const isKnown = !isUnknown(suiteName, file) && !reach.includes(undefined);
    return {
      id,
      file,
      suiteName,
      outcome: failed > 0 ? 'failed' : passed > 0 ? 'passed' : 'skipped',
      duration: cases.reduce((sum, { duration }) => sum + (duration ?? 0), 0) / (launches.length || 1),
      passes: passed + cases.reduce((most, one) => Math.max(most, one.passedAttempts ?? 0), 0),
      failures: failed + cases.reduce((most, one) => Math.max(most, one.failedAttempts), 0),
      time,
      hits: () => (isKnown ? unionOf(reach as Hits[]) : undefined),
    };
  });
  const live = new Set(declared.filter(({ status }) => status === 'active').map(({ id }) => id));
  // A live test that a selection skips may have been missed by the filter.
  const isNarrowed = ({ id, outcome }: KeptTest): boolean =>
    only !== undefined && (!only.has(id) || (outcome === 'skipped' && live.has(id)));
  return {
    tests,
    shared,
    handovers: handoversOf(users, tests, time),
    partial: new Set(tests.filter((test) => isPartial || isNarrowed(test)).map(({ id }) => id)),
    isGone: (test) => (isStray(test) ? !only && isFinished : !fileOf.has(test.id)),
  };
}
