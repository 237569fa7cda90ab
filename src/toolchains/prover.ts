/** What `prove` needs of a toolchain: how to write a break, and how to run tests with it on. The engine plans and judges. */
import type { Subject, Survey, SurveyedTest, Trial, TrialOutcome } from '../model/breaks.js';
import type { Layout } from '../model/layout.js';
import type { Ending, Launch, Obstacle, Plan, SelectedTest } from './adapter.js';

/** A program to start in the copy, with the copy's home and temporary folder. */
export type Job = Pick<Plan, 'command' | 'env' | 'onLine'> & {
  /** Absolute. By default the suite's folder. */
  directory?: string;
};

/** A process that stays warm. It connects to the address that it was given, and answers each line of JSON with one. */
export interface Channel {
  /** `timeout` and `exit` end the process and its children. The time counts from when it has connected. */
  ask<Answer>(request: unknown, seconds: number): Promise<Answer | 'timeout' | 'exit'>;
  /** The end of what it printed, once it has ended. */
  close(): Promise<string>;
}

/** The scratch copy, and the means to run programs in it. Each is confined, and is ended with its children. */
export interface Bench {
  /** The copy's. */
  layout: Layout;
  /** The real path of the project's root, which must not change and whose code must not be loaded. */
  origin: string;
  /** The user's home folder. Programs get another. */
  home: string;
  /** A launch of the suite in the copy, with a new scratch folder that lasts as long as the bench. */
  launch(fields?: Partial<Launch>): Launch;
  /** The suite's usual plan for it. */
  plan(launch: Launch): Plan | Obstacle | Promise<Plan | Obstacle>;
  /** Writes a file of the copy, and again whenever the copy is restored. */
  write(file: string, text: string): void;
  run(job: Job, seconds: number): Promise<Ending>;
  /** For a compiler, which runs none of the project's code: it has the user's own home and caches. */
  build(job: Job, seconds: number): Promise<Ending>;
  /** The address is a Unix socket's path, or a named pipe's on Windows. `seconds` is for the start. */
  serve(jobFor: (address: string) => Job | Promise<Job>, seconds: number): Promise<Channel | Ending>;
}

/** Runs trials on one group's tests, one at a time. After a time-out or a crash it starts again by itself. */
export interface Worker {
  /** What a break leaves in memory may reach the next trial. */
  keepsState: boolean;
  try(trial: Trial, seconds: number): Promise<TrialOutcome>;
  close(): Promise<void>;
}

/** A suite whose copy has the switches compiled in. */
export interface Session {
  /** Runs the tests unbroken. A fault outside any test, such as a file that does not load, is an obstacle. */
  survey(only: readonly SelectedTest[] | undefined, seconds: number): Promise<Survey | Obstacle>;
  /** How many groups the project's own command may run at once. Known after the survey. */
  jobs(): number;
  open(group: string): Promise<Worker>;
  /**
   * Runs the tests in their usual order, in fresh processes that have the breaks on from the start, and does not stop at a
   * failure. They are whole files, of any groups.
   */
  confirm(breaks: readonly string[], tests: readonly SurveyedTest[], seconds: number): Promise<TrialOutcome>;
  close(): Promise<void>;
}

export interface Prover {
  /** Whether the file is code of its language. */
  reads(file: string): boolean;
  /** With line-level breaks too. Undefined where the text cannot be parsed. Runs nothing of the project's. */
  subjectsIn(file: string, text: string): Promise<Subject[] | undefined>;
  /** Compiles in the breaks that these subjects still have. A file's other subjects and breaks may have been left out. */
  open(subjects: readonly Subject[], bench: Bench, runner: string): Promise<Session | Obstacle>;
}
