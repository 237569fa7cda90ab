/** Proves the tests of Vitest, Jest, Mocha and node:test. The switches are in the source, so they pass through any compiler. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { namesIn } from '../../../host/files.js';
import { now } from '../../../host/process.js';
import { readSource } from '../../../host/text.js';
import type { Subject, Survey, SurveyedTest, TrialOutcome } from '../../../model/breaks.js';
import { groupBy } from '../../../model/group.js';
import type { Obstacle, SelectedTest } from '../../adapter.js';
import type { Bench, Prover, Session, Worker } from '../../prover.js';

import { type Baseline, runCold, tryCold } from './cold.js';
import { buildsOf, type Context } from './launch.js';
import { subjectsIn, switched } from './subjects.js';
import { groupOf, surveyOf } from './survey.js';
import { confirmWarm } from './warm/confirm.js';
import { hostsOf, openWorker } from './warm/index.js';

class NodeSession implements Session, Context {
  groups: Context['groups'] = new Map();
  #runners = new Map<string, string>();
  #baseline: Baseline = { keys: new Set(), global: new Set(), exitedWell: true };
  #jobs = 1;
  /** What the survey took besides its tests. */
  #startSeconds = 0;
  /** No build, and no test that passes only in a cold run, stands in the way. */
  #confirmsWarm = false;
  /** The ids of the breaks that empty a function, or whose code runs outside any test file. */
  #alwaysCold = new Set<string>();

  constructor(
    private readonly subjects: readonly Subject[],
    readonly bench: Bench,
  ) {}

  async survey(only: readonly SelectedTest[] | undefined, seconds: number): Promise<Survey | Obstacle> {
    const { bench } = this;
    const start = now();
    const files = only && [...new Set(only.map(({ file }) => file))];
    const run = await runCold(bench, { files, settings: { origin: bench.origin } }, seconds);
    if ('problem' in run) return run;
    const survey = surveyOf(run, this.subjects, bench);
    if ('problem' in survey) return survey;
    const { tests, global } = survey;
    this.groups = groupBy(tests, ({ group }) => group);
    this.#runners = new Map(run.results.map((result) => [groupOf(result), result.runner.started]));
    this.#startSeconds = Math.max((now() - start) / 1000 - tests.reduce((sum, test) => sum + test.seconds, 0), 5);
    // A script that builds may first remove what another launch is using.
    const builds = (namesIn(buildsOf(bench)) ?? []).length > 0;
    const isSerial = builds || run.runners.length !== 1;
    this.#jobs = isSerial ? 1 : Math.min(run.runners[0]!.jobs ?? Infinity, availableParallelism());
    this.#confirmsWarm = !isSerial;
    this.#alwaysCold = new Set([...global, ...this.subjects.map(({ id }) => id)]);
    const keys = new Set(tests.map(({ key }) => key));
    this.#baseline = { keys, global: builds ? global : new Set(), exitedWell: run.ending.exitCode === 0 };
    return survey;
  }

  jobs(): number {
    return this.#jobs;
  }

  runnerOf(group: string): string {
    return this.#runners.get(group) ?? '';
  }

  async open(group: string): Promise<Worker> {
    const all = this.groups.get(group) ?? [];
    const cold: Worker = {
      keepsState: false,
      try: ({ breaks, tests }, seconds) => {
        // The other tests of their files run too.
        const files = new Set(tests.map(({ file }) => file));
        const others = all.reduce((sum, test) => sum + (files.has(test.file) ? test.seconds : 0), 0);
        return tryCold(this.bench, this.#baseline, breaks, tests, seconds + 3 * (others + this.#startSeconds));
      },
      close: async () => {},
    };
    return openWorker(this, group, cold);
  }

  /** A control, and the emptying of a function, always get the project's own command. */
  async confirm(breaks: readonly string[], tests: readonly SurveyedTest[], seconds: number): Promise<TrialOutcome> {
    const needsCold = breaks.length === 0 || breaks.some((id) => this.#alwaysCold.has(id));
    const isWarm = this.#confirmsWarm && !needsCold;
    const warm = await confirmWarm(this, breaks, isWarm ? tests : [], seconds);
    const passed = new Set(warm.passed);
    const rest = tests.filter(({ key }) => !passed.has(key));
    // Among several breaks a failure only says where to look. One alone gets its verdict from a cold run.
    if (rest.length === 0 || (warm.failed.length > 0 && breaks.length > 1)) return warm;
    await hostsOf(this).rest();
    const cold = await tryCold(this.bench, this.#baseline, breaks, rest, seconds);
    // The warm run was in vain, unless both met a failure.
    if (isWarm && (warm.failed.length === 0 || (cold.failed.length === 0 && !cold.ending))) this.#confirmsWarm = false;
    return { ...cold, passed: [...passed, ...cold.passed], hit: [...new Set([...warm.hit, ...cold.hit])] };
  }

  close(): Promise<void> {
    return hostsOf(this).close();
  }
}

export const PROVER: Prover = {
  reads: (file) => /\.(?:[cm]?[jt]s|[jt]sx)$/.test(file) && !/\.d\.[cm]?ts$/.test(file),
  subjectsIn: async (file, text) => subjectsIn(file, text),
  async open(subjects, bench) {
    for (const [file, own] of groupBy(subjects, (subject) => subject.file))
      bench.write(file, switched(file, readSource(join(bench.origin, file)), own));
    return new NodeSession(subjects, bench);
  },
};
