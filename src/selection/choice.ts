/** What each step of a selection takes and gives. */
import type { Part } from '../evidence/record/part.js';
import type { Context, Task } from '../execution/task.js';
import type { TestRecord } from '../model/reach.js';
import type { ListedTest } from '../model/reports.js';
import type { RunSelection } from '../model/run-report.js';
import { wholeFile } from '../toolchains/selection.js';

/** What is to run of one suite. */
export interface Choice {
  task: Task;
  /** Empty where only its command knows its tests. */
  declared: readonly ListedTest[];
  /** `all` runs it whole. With none it is not started. */
  tests: readonly ListedTest[] | 'all';
  /** These run whole beside them. They declare no test, and may inherit some. */
  files?: readonly string[];
}

export function taskOf({ task, tests, files = [] }: Choice): Task {
  return tests === 'all' || task.parts ? task : { ...task, only: [...tests, ...files.map(wholeFile)] };
}

export interface Selecting {
  context: Context;
  record: TestRecord | undefined;
  /** The same, as it is kept. */
  part: Part | undefined;
  /** A step adds what it has to say. */
  selection: RunSelection;
  warnings: string[];
}

export type Step = (choices: Choice[], selecting: Selecting) => Choice[] | Promise<Choice[]>;
