/**
 * Makes trials of runs in a file that stays loaded. Many tests pass only once in a load, and a break may leave a mess, so a
 * failure counts only where the test passes alone unbroken and then fails alone broken, in a load as fresh as it needs.
 */
import type { SurveyedTest, Trial, TrialOutcome } from '../../../../model/breaks.js';
import { groupBy } from '../../../../model/group.js';
import type { Answer, Freshness, Request } from '../../preload/warm/protocol.cjs';
import { hitLimitOf } from '../launch.js';

export type Ask = (request: Request, tests: readonly SurveyedTest[]) => Promise<Answer>;

const FRESHNESSES = [0, 1, 2] as const;

/** The warm worker cannot tell. */
export class Unfit extends Error {}

export class Referee {
  /** By key, the least freshness in which a test may pass. */
  readonly #needs = new Map<string, Freshness>();
  /** The keys of the tests that have passed unbroken in it. */
  readonly #proven = new Set<string>();
  /** The keys of those that have failed unbroken in a new process. Each try would start another. */
  readonly #dependent = new Set<string>();
  #canReloadModules = true;
  #ignoresStrays = false;
  /** The engine follows a kill by a trial of the killer alone, and by a control. Both have just been run. */
  #settled: { trial: string; outcome: TrialOutcome; control: string | undefined } | undefined;
  #seconds = 0;

  /** Without `keepsState` each run has a new process, and its word stands. */
  constructor(
    private readonly ask: Ask,
    private readonly fileOf: (test: SurveyedTest) => Request['file'],
    readonly keepsState: boolean,
  ) {}

  async #run(tests: readonly SurveyedTest[], least: Freshness, trial?: Trial): Promise<Answer> {
    const loadsBroken = trial?.reloads === true;
    const wanted = Math.max(least, Number(loadsBroken)) as Freshness;
    const answer = await this.ask(
      {
        file: this.fileOf(tests[0]!),
        keys: tests.map(({ key }) => key),
        breaks: trial?.breaks ?? [],
        hitLimit: hitLimitOf(tests),
        seconds: this.#seconds,
        usual: tests.map(({ seconds }) => seconds),
        freshness: wanted === 1 && !this.#canReloadModules ? 2 : wanted,
        loadsBroken,
        ignoresStrays: this.#ignoresStrays,
      },
      tests,
    );
    const { ending, freshness, failure, hit } = answer;
    if (ending === 'unsupported' || (ending === 'unloadable' && freshness === 2 && !loadsBroken)) throw new Unfit();
    if (freshness === 2) return answer;
    // What Node itself has loaded, only a new process loads again.
    if (loadsBroken && !failure && hit.length === 0) return this.#run(tests, 2, trial);
    if (ending !== 'unloadable' || (loadsBroken && (await this.#run(tests.slice(0, 1), 1)).freshness === 1))
      return answer;
    this.#canReloadModules = false;
    return this.#run(tests, 2, trial);
  }

  async #passes(test: SurveyedTest, freshness: Freshness): Promise<boolean> {
    const { passed, ending, failure, freshness: given } = await this.#run([test], freshness);
    if (!failure?.isStray || given < 2) return passed.length > 0 && !ending;
    // The project's own run has passed with them.
    this.#ignoresStrays = true;
    return this.#passes(test, freshness);
  }

  /** The freshness in which the test passes alone and unbroken, if it does. */
  async #control(test: SurveyedTest, least: number): Promise<Freshness | undefined> {
    const { key } = test;
    if (this.#dependent.has(key)) return undefined;
    const needed = this.keepsState ? (this.#needs.get(key) ?? 0) : 2;
    for (const freshness of FRESHNESSES.slice(Math.max(needed, least))) {
      // Twice at first: it may pass every other time, or just because the load was new.
      const isNew = freshness === 0 && !this.#proven.has(key);
      if (!(await this.#passes(test, freshness)) || (isNew && !(await this.#passes(test, 0)))) continue;
      if (freshness > needed && least <= needed && !(await this.#isSpoiled(test, needed)))
        this.#needs.set(key, freshness);
      if (least <= needed) this.#proven.add(key);
      return freshness;
    }
    this.#dependent.add(key);
    return undefined;
  }

  /** After a fresher load: was it only a break's mess that made the test fail in this freshness? */
  async #isSpoiled(test: SurveyedTest, freshness: Freshness): Promise<boolean> {
    return this.#proven.has(test.key) || ((await this.#passes(test, freshness)) && this.#passes(test, freshness));
  }

  /** What the failed test does alone. `isControlled` is false for one that fails unbroken too. */
  async #settle(test: SurveyedTest, first: Answer, trial: Trial): Promise<Answer & { isControlled: boolean }> {
    const freshness = await this.#control(test, Number(trial.reloads === true));
    if (freshness === undefined) return { ...first, isControlled: false };
    const wasAlone = first.freshness > 0 && first.passed.length === 0;
    // A hang is too slow to see twice.
    const stands = first.freshness >= freshness && (wasAlone || first.ending === 'timeout');
    return { ...(stands ? first : await this.#run([test], freshness, trial)), isControlled: true };
  }

  async #tryControl({ tests, runsFirst = 0 }: Trial): Promise<TrialOutcome> {
    const outcome: TrialOutcome = { failed: [], passed: [], hit: [] };
    for (const [index, test] of tests.entries()) {
      if (index >= runsFirst && outcome.failed.length > 0) break;
      const isKnown = test.key === this.#settled?.control;
      if (isKnown || (await this.#control(test, 0)) !== undefined) outcome.passed.push(test.key);
      else outcome.failed.push({ key: test.key, isAssertion: false });
    }
    this.#settled = undefined;
    return outcome;
  }

  /** Adds to the outcome, up to the first failure unless `goesOn`. */
  async #tryAll(tests: readonly SurveyedTest[], trial: Trial, outcome: TrialOutcome, goesOn: boolean): Promise<void> {
    for (let rest = tests; rest.length > 0 && !outcome.ending && (goesOn || outcome.failed.length === 0);) {
      const first = await this.#run(rest, this.#needs.get(rest[0]!.key) ?? 0, trial);
      const suspect = rest.find(({ key }) => key === first.failure?.key);
      // Only the break can make its own code run away.
      const last =
        suspect && this.keepsState && first.ending !== 'runaway'
          ? await this.#settle(suspect, first, trial)
          : undefined;
      const { failure, ending } = last ?? first;
      outcome.passed = [...new Set([...outcome.passed, ...first.passed, ...(last?.passed ?? [])])];
      outcome.hit = [...new Set([...outcome.hit, ...first.hit, ...(last?.hit ?? [])])];
      if (ending) outcome.ending = ending === 'unloadable' ? ending : 'timeout';
      if (failure) outcome.failed.push({ key: failure.key, isAssertion: failure.isAssertion });
      if (failure && last?.isControlled && !ending) {
        const alone = { failed: outcome.failed.slice(-1), passed: [], hit: outcome.hit };
        this.#settled = { trial: nameOf({ ...trial, tests: [suspect!] }), outcome: alone, control: failure.key };
      }
      const passed = new Set(first.passed);
      rest = suspect ? rest.filter((test) => test !== suspect && !passed.has(test.key)) : [];
    }
  }

  async try(trial: Trial, seconds: number): Promise<TrialOutcome> {
    this.#seconds = seconds;
    if (trial.breaks.length === 0) return this.#tryControl(trial);
    if (this.#settled?.trial === nameOf(trial)) return this.#settled.outcome;
    this.#settled = undefined;
    const { tests, runsFirst = 0 } = trial;
    const outcome: TrialOutcome = { failed: [], passed: [], hit: [] };
    for (const [index, part] of [tests.slice(0, runsFirst), tests.slice(runsFirst)].entries())
      for (const own of groupBy(part, this.fileOf).values()) await this.#tryAll(own, trial, outcome, index === 0);
    // The runner names its tests otherwise than the survey did.
    if (!outcome.ending && outcome.passed.length + outcome.failed.length + outcome.hit.length === 0) throw new Unfit();
    return outcome;
  }
}

function nameOf({ breaks, tests, reloads = false }: Trial): string {
  return JSON.stringify([breaks, tests.length === 1 ? tests[0]!.key : null, reloads]);
}
