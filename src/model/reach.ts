/** What code ran for which test: as a recorder reports it, and as the record keeps it. */
import type { Outcome, TestResult } from './results.js';

/** A piece of a file that runs or does not. Lines count from 1, in the file as it is on disk. */
export interface Region {
  /** A `module` is the whole file, and runs when the file is loaded. It is each file's first region. */
  kind: 'module' | 'function' | 'branch';
  /** A function's, with its class. */
  name?: string;
  line: number;
  endLine: number;
  /** The lines that lie wholly within a function's body, so that an edit of them changes nothing until it is called. */
  body?: [first: number, last: number];
}

/** For each file, the indexes of the regions that ran. In what tests share, a file with none was read as text. */
export type Hits = Map<string, number[]>;

/** With `#` and a name, these stand among the files that a trace wrote or found. */
export const DATABASE = 'a database';
export const SERVER = 'a server';

/** What ran for one test, or for several. */
export interface Trace {
  /** As the same run's result names it. Missing for what ran at import or in shared set-up. */
  test?: Pick<TestResult, 'file' | 'suite' | 'name'>;
  /** The test files that depend on a trace without a test. Missing where the whole suite does. */
  testFiles?: string[];
  hits: Hits;
  /** The source files that were read as text. */
  reads?: string[];
  /** The files that were written, anywhere. A folder stands for all that is in it. */
  written?: string[];
  /** The files that were there already and were read or looked for, and the folders that were listed. */
  found?: string[];
  /** More may have run, as in a process that could not be watched. */
  isIncomplete?: boolean;
}

/** One launch's. Files are absolute, or relative to the suite's folder. */
export interface Recording {
  /** Each file of the project that was watched, test code too. Of any other, nothing is known. */
  regions: Map<string, Region[]>;
  /** Several may name one test. A test with none has an unknown reach. */
  traces: Trace[];
}

/** A declared test with all its cases. Files are relative to the root. */
export interface RecordedTest {
  /** The id that `list` gives. */
  id: string;
  file: string;
  suiteName: string;
  outcome: Outcome;
  /** In seconds. */
  duration: number;
  /** How often it has passed and failed while the code that it reaches was as it is now. */
  passes: number;
  failures: number;
  /** Without what it shares with other tests. Undefined where that is unknown. */
  hits(): Hits | undefined;
}

/** What commands read of the record. */
export interface TestRecord {
  tests: readonly RecordedTest[];
  /** Undefined for a file that was not watched. */
  regionsOf(file: string): readonly Region[] | undefined;
  /** Whether the file is on disk as it was recorded. */
  isCurrent(file: string): boolean;
  /** Those that are not, watched or not. A file that is new since then is not among them. */
  changedFiles(): string[];
  /** What ran at import or in shared set-up. */
  shared: readonly { suiteName: string; testFiles: readonly string[] | undefined; hits(): Hits }[];
}
