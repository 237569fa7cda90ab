/** Production functions, and the ways to break them. Lines and columns count from 1, in the file as the project has it. */

/** `endColumn` is exclusive. */
export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** `body` empties a function. The others are line-level. */
export type BreakKind = 'body' | 'condition' | 'boundary' | 'operator' | 'return' | 'call';

export interface Break extends Range {
  /** The file, a `#`, and a number that no other break of the file has. */
  id: string;
  kind: BreakKind;
  /** With this text in place of the range, the file is valid code that behaves as it does with the break on. */
  replacement: string;
  /** A stand-in that is tried only if the function was seen to return this type. */
  ifSeen?: string;
}

/** A function that can be broken. One without a name is a part of the function around it. */
export interface Subject {
  /** The id of its first break. */
  id: string;
  file: string;
  /** With its class: `Stay.netCents`. */
  name: string;
  /** That of its name, below any decorators. */
  line: number;
  endLine: number;
  /** Those of its body come first, the plainest first. A function that is already as good as empty is no subject. */
  breaks: Break[];
  /** What makes it matter little whether a test checks it. */
  chore?: 'logging' | 'display' | 'deprecation' | 'clean-up';
  /** A site after the guards at its start that return early, where it has such guards. */
  pastGuards?: string;
}

/** A test case as its runner names it. Its file is relative to the root. */
export interface SurveyedTest {
  /** What the prover needs to run this case alone. No other case has it, and it is the same in every run. */
  key: string;
  file: string | null;
  line: number | null;
  suite: string[];
  name: string;
  hasPassed: boolean;
  seconds: number;
  /** The tests that share a process or a module registry have one group: a file, a Go package, or the whole suite. */
  group: string;
  /** The ids of the breaks, and the `pastGuards` sites, whose code it ran. */
  hits: ReadonlySet<string>;
  /** It may have run more. */
  isIncomplete?: boolean;
  /** It starts a program in which the project's code would run with no break on. */
  escapesBreaks?: boolean;
}

/** One unbroken run. Only the copy's code has switches, so each hit also shows that the tests load the copy. */
export interface Survey {
  /** Without those that were skipped. */
  tests: SurveyedTest[];
  /** By group, what ran at import, in shared set-up or to fill a cache. */
  shared: ReadonlyMap<string, ReadonlySet<string>>;
  /** By subject, the types that it returned, in the words of `ifSeen`. */
  seen: ReadonlyMap<string, ReadonlySet<string>>;
  /** Files that may have run without switches, such as from a build or an installed copy. */
  unwatched: ReadonlySet<string>;
}

export interface Trial {
  /** They are all on at once. With none, the trial is a control. */
  breaks: readonly string[];
  /** Of one group, in this order where the runner allows it. */
  tests: readonly SurveyedTest[];
  /** So many of the first tests run whatever fails. After them, the first failure ends the trial. */
  runsFirst?: number;
  /** The project's modules are loaded anew, with the breaks on. */
  reloads?: boolean;
}

export interface TrialOutcome {
  /** By key. `isAssertion` tells the test's own check from a crash. */
  failed: { key: string; isAssertion: boolean }[];
  passed: string[];
  /** The test that failed had a process to itself. */
  failedAlone?: boolean;
  /** The breaks whose code ran. */
  hit: string[];
  /** What cut it short. `crash` is a failure outside any test, and `lost` a fault of the prover's own. */
  ending?: 'timeout' | 'crash' | 'unloadable' | 'uncompilable' | 'lost';
  /** For `lost` and `crash`. */
  detail?: string;
}
