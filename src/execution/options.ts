import { InputError } from '../model/errors.js';
import type { SuiteReport } from '../model/run-report.js';

const DEFAULT_TIMEOUT_SECONDS = 300;

/** A suite starts its `run`th run, or has ended. */
export type RunProgress =
  | { event: 'start'; suiteName: string; run: number }
  | { event: 'end'; suiteName: string; suite: SuiteReport };

export interface RunOptions {
  /** By default, the git top level of the target. */
  root?: string;
  /** By default, the process's. */
  cwd?: string;
  /** A config file to use instead of the root's. */
  config?: string;
  /** With false, the user's cache folder is not used for the list of tests. */
  cache?: boolean;
  /** Run only the suites that lie in this folder, or have tests in it. Relative to `cwd`, which is the default. */
  path?: string;
  /** In seconds, for each run of each suite. By default 300. */
  timeout?: number;
  /** Whether suites run side by side, one for each core. They do by default. */
  parallel?: boolean;
  coverage?: boolean;
  /** Keep what each test reaches, in `.testworth/`. */
  record?: boolean;
  /** Run only the tests that the changes since `base`, and since the record, may fail. */
  changed?: boolean;
  /** With `changed`. By default, where this branch left the one that it is to be merged into. */
  base?: string;
  /** In seconds. Run the tests that reach most in this time. */
  budget?: number;
  /** `I/N`: run the Ith of N parts of equal time. */
  shard?: string;
  /** More arguments for the runner, where one suite is in scope. */
  args?: string[];
  /** Do not start a suite that has no test files. */
  skipEmpty?: boolean;
  /** A suite that runs no test fails. */
  requireTests?: boolean;
  /** How many times each suite runs, in shuffled order where its runner can. */
  repeat?: number;
  /** Work out the commands, and start none. */
  dryRun?: boolean;
  /** Ends every process. The report then holds what had finished. */
  signal?: AbortSignal;
  onProgress?(progress: RunProgress): void;
}

export type CheckedOptions = RunOptions & { timeout: number; repeat: number };

export function shardOf(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count)
    throw new InputError(`shard must be I/N with I from 1 to N, such as 2/4, and is ${text}.`);
  return { index, count };
}

function checkSelection({ budget, shard, record, args }: RunOptions): void {
  if (budget !== undefined && !(typeof budget === 'number' && budget > 0)) {
    throw new InputError('budget must be a number of seconds above 0, such as 60.');
  }
  if (args !== undefined && !(Array.isArray(args) && args.every((word) => typeof word === 'string'))) {
    throw new InputError('args must be a list of strings.');
  }
  if (shard === undefined) return;
  shardOf(shard);
  if (record) {
    throw new InputError(
      '--shard cannot be used with --record: the next shard would see another record, and divide the tests differently. Record in a run of its own.',
    );
  }
}

export function checkOptions(options: RunOptions): CheckedOptions {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, repeat = 1 } = options;
  if (typeof timeout !== 'number' || !(timeout > 0)) {
    throw new InputError('timeout must be a number of seconds above 0, such as 60.');
  }
  if (!Number.isInteger(repeat) || repeat < 1) throw new InputError('repeat must be a whole number from 1 up.');
  if (options.base !== undefined && !options.changed) throw new InputError('--base needs --changed.');
  checkSelection(options);
  return { ...options, timeout, repeat };
}
