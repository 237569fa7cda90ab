/** Tries breaks in one group's warm worker. A kill counts once its test has passed there unbroken. */
import type { SurveyedTest, Trial, TrialOutcome } from '../../model/breaks.js';
import type { Worker } from '../../toolchains/prover.js';
import { type Case, isNoticed, LIKELIEST, secondsOf, type Step } from './cases.js';
import type { Docket, Lab } from './docket.js';

/** Hit counts end most loops at once. This limit is for the rest, and has room for a busy machine. */
const LEAST_SECONDS = 2;
const SLOWER = 5;
/** Where each trial has a process of its own, one control serves so many kills. */
const KILLS_PER_CONTROL = 50;

export function limitFor(tests: readonly SurveyedTest[], startSeconds: number): number {
  return LEAST_SECONDS + SLOWER * (secondsOf(tests) + startSeconds);
}

/** A break that hangs does so in its first tests, so the time limit of slower ones is not waited for. */
function quickStartOf(tests: SurveyedTest[]): SurveyedTest[] {
  let left = LEAST_SECONDS / SLOWER / 2;
  const quick = tests.filter(({ seconds }, index) => (left -= seconds) >= 0 || index === 0);
  return limitFor(tests, 0) > 2 * limitFor(quick, 0) ? quick : tests;
}

interface Kill {
  one: Case;
  step: Step;
  test: SurveyedTest;
}

export class Visit {
  #worker: Worker | undefined;
  #unverified: Kill[] = [];

  constructor(
    readonly group: string,
    private readonly docket: Docket,
    private readonly lab: Lab,
    private readonly isAlone: () => boolean,
  ) {}

  async try(trial: Trial): Promise<TrialOutcome> {
    this.#worker ??= await this.lab.session.open(this.group);
    const seconds = limitFor(trial.tests, trial.reloads ? this.lab.surveySeconds : 0);
    const outcome = await this.#worker.try(trial, seconds);
    return this.lab.isAborted()
      ? { failed: [], passed: [], hit: [], ending: 'lost', detail: 'the run was stopped' }
      : outcome;
  }

  /** Tests that killed another break of the function go first. Those that did in its file follow the likeliest few. */
  #testsOf({ target }: Case, { tests }: Step): SurveyedTest[] {
    const [own, near] = [this.docket.casesOf(target), this.docket.casesIn(target.file)].map(
      (cases) => new Set(cases.map(({ kill }) => kill?.test)),
    );
    const usable = tests.filter((test) => !this.docket.leftOut.has(test));
    const first = [usable.filter((test) => own!.has(test)), usable.slice(0, LIKELIEST.least)].flat();
    return [...new Set([...first, ...usable.filter((test) => near!.has(test)), ...usable])];
  }

  async take(one: Case, step: Step): Promise<void> {
    const { docket } = this;
    const trialOf = (tests: SurveyedTest[]): Trial => ({ breaks: [one.break.id], tests, reloads: step.reloads });
    let left = this.#testsOf(one, step);
    for (let tests = step.reloads ? left : quickStartOf(left); tests.length > 0; tests = left) {
      let outcome = await this.try(trialOf(tests));
      one.hasRun ||= outcome.hit.length > 0;
      const passed = new Set(outcome.passed);
      const suspect = docket.failuresIn(outcome)[0]?.test;
      // In this order, an earlier test may have spoiled it.
      if (suspect && passed.size > 0 && !outcome.ending && !outcome.failedAlone)
        outcome = await this.try(trialOf([suspect]));
      if (docket.judge(one, outcome)) {
        const test = suspect ?? tests.find(({ key }) => !passed.has(key)) ?? tests[0]!;
        if (isNoticed(one)) this.#unverified.push({ one, step, test });
        break;
      }
      if (suspect) (one.upset ??= []).push(suspect);
      const done = new Set(suspect ? tests.filter((test) => test === suspect || passed.has(test.key)) : tests);
      left = left.filter((test) => !done.has(test));
    }
    const isDue = this.#worker?.keepsState || one.isRetried || this.#unverified.length >= KILLS_PER_CONTROL;
    if (isDue) await this.verify();
  }

  async #failing(tests: readonly SurveyedTest[]): Promise<SurveyedTest[]> {
    const passed = new Set((await this.try({ breaks: [], tests, runsFirst: tests.length })).passed);
    return tests.filter(({ key }) => !passed.has(key));
  }

  async verify(): Promise<void> {
    const kills = this.#unverified.splice(0);
    if (kills.length === 0) return;
    const killers = new Set(kills.map(({ test }) => test));
    // Backwards, so that a test which needs an earlier one fails.
    const failing = await this.#failing(this.docket.survey.tests.filter((test) => killers.has(test)).toReversed());
    if (failing.length === 0) return;
    if (this.lab.isAborted()) return kills.forEach(({ one }) => this.docket.reopen(one));
    await this.#stop();
    this.lab.restore({ removesNew: this.isAlone() });
    for (const test of failing) {
      const failsAlone = (await this.#failing([test])).length > 0;
      if (failsAlone && !this.lab.isAborted()) this.docket.leftOut.set(test, 'order-dependent');
    }
    for (const { one, step, test } of kills.filter((kill) => failing.includes(kill.test))) {
      // The second time, it is the break itself that does the damage.
      if (one.isRetried && !this.docket.leftOut.has(test)) continue;
      this.docket.reopen(one);
      one.isRetried = !this.docket.leftOut.has(test);
      one.steps.unshift(step);
    }
  }

  async #stop(): Promise<void> {
    await this.#worker?.close();
    this.#worker = undefined;
  }

  async close(): Promise<void> {
    await this.verify();
    await this.#stop();
  }
}
