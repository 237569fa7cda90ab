/** What is known so far of one suite's breaks and tests. */
import type { Survey, SurveyedTest, TrialOutcome } from '../../model/breaks.js';
import { groupBy } from '../../model/group.js';
import type { ProofReport } from '../../model/proof.js';
import type { Session } from '../../toolchains/prover.js';
import { type Case, isNoticed } from './cases.js';
import type { Target } from './targets.js';

export type LeftOutReason = ProofReport['leftOut'][number]['reason'];

/** The means to try breaks. */
export interface Lab {
  session: Session;
  /** How long the unbroken run took, with the runner's start. */
  surveySeconds: number;
  restore(options: { removesNew: boolean }): void;
  /** No further trial is to begin. */
  isOver(): boolean;
  /** Processes have been ended, so the last outcome means nothing. */
  isAborted(): boolean;
  onProgress(): void;
}

export class Docket {
  readonly leftOut = new Map<SurveyedTest, LeftOutReason>();
  /** By test, the functions whose emptying failed it, and whether an assertion did. */
  readonly noticed = new Map<SurveyedTest, Map<Target, boolean>>();
  readonly #byKey: Map<string, SurveyedTest>;
  readonly #byTarget: Map<Target, Case[]>;
  readonly #byFile: Map<string, Case[]>;

  constructor(
    readonly survey: Survey,
    readonly cases: readonly Case[],
  ) {
    this.#byKey = new Map(survey.tests.map((test) => [test.key, test]));
    this.#byTarget = groupBy(cases, ({ target }) => target);
    this.#byFile = groupBy(cases, ({ target }) => target.file);
    for (const test of survey.tests) if (!test.hasPassed) this.leftOut.set(test, 'fails');
  }

  testOf(key: string): SurveyedTest | undefined {
    return this.#byKey.get(key);
  }

  casesOf(target: Target): Case[] {
    return this.#byTarget.get(target) ?? [];
  }

  casesIn(file: string): Case[] {
    return this.#byFile.get(file) ?? [];
  }

  standInsOf(target: Target): Case[] {
    return this.casesOf(target).filter((one) => one.break.kind === 'body');
  }

  /** The first stand-in that is noticed makes the others needless. */
  isOpen(one: Case): boolean {
    return one.status === undefined && !(one.break.kind === 'body' && this.standInsOf(one.target).some(isNoticed));
  }

  /** The tests that failed, without those that are known to fail anyway. */
  failuresIn({ failed }: TrialOutcome): NonNullable<Case['kill']>[] {
    return failed.flatMap(({ key, isAssertion }) => {
      const test = this.testOf(key);
      return test && !this.leftOut.has(test) ? [{ test, isAssertion }] : [];
    });
  }

  /** Gives the break the status that an outcome of it alone calls for. False where it passed. */
  judge(one: Case, outcome: TrialOutcome): boolean {
    const [kill] = this.failuresIn(outcome);
    const { ending, detail } = outcome;
    if (ending === 'lost') Object.assign(one, { status: 'unknown', reason: `its tests could not be run: ${detail}` });
    else if (ending === 'uncompilable' || ending === 'unloadable')
      Object.assign(one, { status: 'invalid', stopsLoading: ending === 'unloadable' });
    else if (kill || ending) Object.assign(one, { status: ending === 'timeout' ? ending : 'killed', kill });
    return one.status !== undefined;
  }

  reopen(one: Case): void {
    Object.assign(one, { status: undefined, kill: undefined, stopsLoading: undefined });
  }

  noteFailure(test: SurveyedTest, target: Target, isAssertion: boolean): void {
    const targets = this.noticed.get(test) ?? new Map<Target, boolean>();
    this.noticed.set(test, targets.set(target, isAssertion || targets.get(target) === true));
  }
}
