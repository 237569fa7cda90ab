/** Runs each trial in a fork of a process that has done as much as the trial allows. */
import type { SurveyedTest, Trial, TrialOutcome } from '../../../model/breaks.js';
import type { Channel, Worker } from '../../prover.js';
import { ADDRESS_VARIABLE, type Stage, STAGE_VARIABLE } from './runtime/server.js';
import type { Exit, Trials } from './trials.js';

/** For the parent to answer, once it has killed a child that is late. */
const ANSWER_SECONDS = 10;

interface Greeting {
  /** It has no threads, and no sockets that its children would share. */
  isSafe: boolean;
  /** It has set up something outside its own memory, such as a database. */
  keepsState: boolean;
}

type Server = Greeting & { channel: Channel };

function hasPassed({ passed, ending }: TrialOutcome, { key }: SurveyedTest): boolean {
  return !ending && passed.includes(key);
}

export class ForkingWorker implements Worker {
  readonly #servers = new Map<Stage, Server>();
  /** The tests that pass unbroken after a reload. The engine's own controls do not reload. */
  readonly #sound = new Set<string>();
  /** Since the last control, a trial may have changed what a warm server has set up outside its memory. */
  keepsState = false;

  constructor(private readonly trials: Trials) {}

  async try(trial: Trial, seconds: number): Promise<TrialOutcome> {
    if (trial.breaks.length === 0) this.keepsState = false;
    const [first] = trial.tests;
    // A control needs no second process where all kills came from reloads.
    const isEarly = trial.breaks.length === 0 && this.#servers.has('early') && !this.#servers.has('warm');
    if (!trial.reloads && !isEarly && (await this.#server('warm', first))) return this.#inFork('warm', trial, seconds);
    // Both would use one test database.
    if (this.#servers.get('warm')?.keepsState) await this.#stop('warm');
    const outcome = await this.#reloaded(trial, seconds);
    const suspect = trial.tests.find(({ key }) => !outcome.passed.includes(key));
    const isKill = trial.reloads && trial.breaks.length > 0 && (outcome.failed.length > 0 || outcome.ending);
    const test = trial.tests.find(({ key }) => key === outcome.failed[0]?.key) ?? suspect ?? first;
    if (!isKill || !test || this.#sound.has(test.key)) return outcome;
    const control = { breaks: [], tests: [test], reloads: true };
    if (hasPassed(await this.#reloaded(control, seconds), test)) {
      this.#sound.add(test.key);
      return outcome;
    }
    if (this.#servers.has('early') && hasPassed(await this.trials.runFresh(control, seconds), test)) {
      await this.#giveUp('early');
      return this.try(trial, seconds);
    }
    return { failed: [], passed: outcome.passed, hit: outcome.hit };
  }

  async #reloaded(trial: Trial, seconds: number): Promise<TrialOutcome> {
    const canFork = await this.#server('early');
    return canFork
      ? this.#inFork('early', trial, seconds + this.trials.startSeconds)
      : this.trials.runFresh(trial, seconds);
  }

  async #inFork(stage: Stage, trial: Trial, seconds: number): Promise<TrialOutcome> {
    const { channel, keepsState } = this.#servers.get(stage)!;
    let isLost = false;
    const { isCut, spoils, ...outcome } = await this.trials.run(trial, async (path, spare) => {
      const limit = seconds + spare;
      const answer = await channel.ask<Exit>({ trial: path, seconds: limit }, limit + ANSWER_SECONDS);
      isLost = typeof answer === 'string';
      return typeof answer === 'string' ? { isInTime: true } : answer;
    });
    this.keepsState ||= spoils || (isCut && keepsState);
    if (isLost || (isCut && keepsState)) await this.#stop(stage);
    return isLost ? { ...outcome, ending: 'lost', detail: 'the process that forks for each trial ended' } : outcome;
  }

  /** Whether one is running. A new one must pass the test in a fork, or else in no process at all. */
  async #server(stage: Stage, test?: SurveyedTest): Promise<boolean> {
    if (this.#servers.has(stage)) return true;
    const { bench, launcher, baseline, startSeconds } = this.trials;
    if (!baseline.stages.has(stage)) return false;
    const seconds = startSeconds + ANSWER_SECONDS;
    const channel = await bench.serve(
      (address) => launcher.jobWith({ [STAGE_VARIABLE]: stage, [ADDRESS_VARIABLE]: address }),
      seconds,
    );
    const greeting = 'ask' in channel && (await channel.ask<Greeting>({}, ANSWER_SECONDS));
    if (typeof greeting !== 'object') return this.#giveUp(stage);
    this.#servers.set(stage, { ...greeting, channel: channel as Channel });
    if (!greeting.isSafe) return this.#giveUp(stage);
    if (!test) return true;
    const control = { breaks: [], tests: [test] };
    if (hasPassed(await this.#inFork(stage, control, seconds), test)) return true;
    await this.#stop(stage);
    return hasPassed(await this.trials.runFresh(control, seconds), test) ? this.#giveUp(stage) : this.#server(stage);
  }

  async #giveUp(stage: Stage): Promise<false> {
    this.trials.baseline.stages.delete(stage);
    await this.#stop(stage);
    return false;
  }

  async #stop(stage: Stage): Promise<void> {
    const server = this.#servers.get(stage);
    this.#servers.delete(stage);
    if (server?.keepsState) await server.channel.ask({ end: true }, this.trials.startSeconds + ANSWER_SECONDS);
    await server?.channel.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#servers.keys()].map((stage) => this.#stop(stage)));
  }
}
