/** A runner, as a description of its command and outputs. Processes, limits and verdicts are written once, around it. */
import type { Layout } from '../model/layout.js';
import type { Project } from '../model/project.js';
import type { Recording } from '../model/reach.js';
import type { ListedTest } from '../model/reports.js';
import type { ResultSet } from '../model/results.js';
import type { Division, Part } from './parts.js';

/** One runner in one folder. */
export interface Suite {
  project: Project;
  /** The id of the runner: `vitest`, `pytest`, `go`, `cargo`, `maven`, `gradle`, `dotnet`, `swift`. */
  runner: string;
  /** The test files that it is likely to run, relative to the root. */
  testFiles: readonly string[];
  /** The suites that it runs in other folders, and that can also run without it. */
  parts?: readonly Suite[];
}

/** A declared test, as `list` names it. */
export type SelectedTest = Pick<ListedTest, 'file' | 'line' | 'name' | 'suite' | 'framework'> & {
  /** The tests of its file that `list` cannot name run too, where the adapter `takesWholeFiles`. */
  withItsFile?: boolean;
};

export interface Launch {
  layout: Layout;
  /** The suite's folder, absolute. The command runs there. */
  directory: string;
  /** An empty folder for this launch's files, which is removed afterwards. */
  scratch: string;
  coverage: boolean;
  /** Set when the tests are to run in shuffled order, where the runner can. */
  seed: number | undefined;
  /** Run these tests of the suite alone, with all their cases. A runner that cannot tell two apart runs more, and never less. */
  only?: readonly SelectedTest[];
  /** Watch what each test reaches. A runner that cannot runs as usual. */
  record?: boolean;
  /** More arguments for the runner. */
  args?: readonly string[];
  /** Run exactly this part, of a suite that the adapter can `divide`. Never set beside `only`. */
  part?: Part;
}

/** How the process ended. */
export interface Ending {
  /** Null when it was killed. */
  exitCode: number | null;
  /** By the time-out or by Ctrl-C. */
  cutShort: boolean;
  /** The end of what it printed, on both streams, without colours. */
  tail: string;
}

export interface Collected extends ResultSet {
  /** The exit code means only that there was nothing to run, as pytest's 5 does. */
  noTests?: boolean;
  /** The test files for which the command gives no results that can be read, so that its exit code is all there is. */
  uncounted?: readonly string[] | 'all';
  /** Absolute paths of the coverage reports that this launch wrote. */
  coverageFiles?: string[];
  /** Missing where none was asked for, or none could be made. */
  recording?: Recording;
  warnings?: string[];
}

export interface Plan {
  /** The program and its arguments. No shell reads them. */
  command: string[];
  env?: Record<string, string>;
  /** What to install when the program is not there. */
  install: string;
  /** Such as a missing coverage provider, with its install command. */
  warnings?: string[];
  /** Runs just before the command, and not under `--dry-run`. It may write into `scratch`. */
  prepare?(): void | Promise<void>;
  /** Each line as it is printed, without colours, and cut when it is very long. */
  onLine?(line: string, stream: 'stdout' | 'stderr'): void;
  /** A command that runs after the tests unless they were cut short, such as one that writes the coverage report. */
  afterwards?: string[];
  /**
   * The results of this launch alone, with those of the tests that had finished if it was cut short.
   * Files and failure places are absolute, or relative to `directory`.
   */
  collect(ending: Ending): Collected | Promise<Collected>;
}

/** The suite cannot be started. `problem` names what to install or to configure. */
export interface Obstacle {
  problem: string;
}

export interface Adapter<Own extends Suite = Suite> {
  runner: string;
  /** Its suites. A workspace whose root runs its members is one. */
  suitesIn(layout: Layout): Own[];
  /** Whether it lists as a test, though a test run is not meant to give it a result. */
  leavesOut?(test: SelectedTest): boolean;
  /** Whether it heeds `withItsFile`. */
  takesWholeFiles?: boolean;
  /**
   * The titles of the test's groups and its own, as far as `only` can pick them out of its file, whose text this is.
   * All that lies in the last one runs. By default that is the test alone.
   */
  nameableOf?(test: SelectedTest, text: string): string[];
  /** How `Launch.part` sorts the suite's tests. Undefined where it cannot. */
  divide?(suite: Own, layout: Layout, args: readonly string[]): Division | undefined;
  /** Starts no process of the project's and writes nothing. */
  plan(suite: Own, launch: Launch): Plan | Obstacle | Promise<Plan | Obstacle>;
}
