/** Describes a trial to its processes, and reads what they tell. */
import { join, resolve } from 'node:path';
import { writeScratch } from '../../../host/scratch.js';
import type { Trial, TrialOutcome } from '../../../model/breaks.js';
import type { Bench } from '../../prover.js';
import { readJsonLines } from '../../reports.js';
import type { Launcher } from './launcher.js';
import { KILLED_FILE } from './runtime/server.js';
import { EVENTS_ENDING, TRIAL_VARIABLE } from './runtime/trial.js';
import type { Sites } from './sites.js';
import type { Baseline } from './survey.js';

/** A fresh process may take so many unbroken runs more. */
const START_RUNS = 3;

interface Event extends Pick<TrialOutcome, 'ending' | 'detail'> {
  began?: true;
  ended?: true;
  /** It may have changed what lies outside its process. */
  spoils?: true;
  hit?: number;
  /** The index of a test. */
  start?: number;
  end?: number;
  status?: 'passed' | 'failed' | 'skipped';
  isAssertion?: boolean;
}

/** How the trial's process ended. */
export interface Exit {
  isInTime: boolean;
  tail?: string;
}

export class Trials {
  readonly #slowest: number;

  constructor(
    readonly bench: Bench,
    readonly launcher: Launcher,
    readonly baseline: Baseline,
    private readonly sites: Sites,
  ) {
    this.#slowest = Math.max(0, ...baseline.slowest.values());
  }

  /** For a process to start, and to set up what all tests share. */
  get startSeconds(): number {
    return START_RUNS * this.baseline.seconds;
  }

  /** `start` runs the trial that the file describes. `isCut` says that its tests had no chance to clean up. */
  async run(
    trial: Trial,
    start: (path: string, spareSeconds: number) => Promise<Exit>,
    keepsOrder = false,
  ): Promise<TrialOutcome & { isCut: boolean; spoils: boolean }> {
    const path = join(this.launcher.folder, keepsOrder ? 'confirmation' : 'trial');
    const breaks = trial.breaks.map((id) => this.sites.breaks.get(id)!);
    const absolute = (file: string | null): string | null => file && resolve(this.bench.layout.root, file);
    const secondsOf = (file: string | null): number =>
      trial.reloads || keepsOrder ? this.#slowest : (this.baseline.slowest.get(file) ?? 0);
    const description = {
      breaks: breaks.map(({ slot, replacement }) => [slot, replacement]),
      tests: trial.tests.map(({ file, suite, name }) => [absolute(file), suite, name, secondsOf(file)]),
      files: [...new Set(trial.tests.map(({ file }) => file))].map(absolute),
      runsFirst: trial.runsFirst ?? 0,
      keepsOrder,
      surveySeconds: this.baseline.seconds,
      slowestSeconds: this.#slowest,
      memory: this.baseline.memory,
    };
    writeScratch(path, JSON.stringify(description));
    writeScratch(path + EVENTS_ENDING, '');
    const exit = await start(path, START_RUNS * this.#slowest);
    const events = readJsonLines<Event>(path + EVENTS_ENDING);
    const hit = new Set(events.map((event) => event.hit));
    const { isCut, ...outcome } = outcomeOf(trial, events, exit);
    if (isCut) writeScratch(join(this.launcher.folder, KILLED_FILE), '');
    const spoils = events.some((event) => event.spoils);
    return { ...outcome, isCut, spoils, hit: breaks.filter(({ slot }) => hit.has(slot)).map(({ id }) => id) };
  }

  runFresh(trial: Trial, seconds: number, keepsOrder?: boolean): Promise<TrialOutcome> {
    const start = async (path: string): Promise<Exit> => {
      const job = this.launcher.jobWith({ [TRIAL_VARIABLE]: path });
      const { cutShort, tail } = await this.bench.run(job, seconds + this.startSeconds);
      return { isInTime: !cutShort, tail };
    };
    return this.run(trial, start, keepsOrder);
  }
}

function outcomeOf(
  { tests }: Trial,
  events: readonly Event[],
  exit: Exit,
): Omit<TrialOutcome, 'hit'> & { isCut: boolean } {
  const keysWith = (status: Event['status']): Event[] => events.filter((event) => event.status === status);
  const failed = keysWith('failed').map(({ end, isAssertion }) => ({
    key: tests[end!]!.key,
    isAssertion: isAssertion!,
  }));
  const passed = keysWith('passed').map(({ end }) => tests[end!]!.key);
  const last = events.findLast(({ began, ended, start, end }) => began || ended || (start ?? end) !== undefined);
  const isCut = last !== undefined && !last.ended;
  const outcome = { failed, passed: passed.filter((key) => !failed.some((one) => one.key === key)), isCut };
  const told = events.find(({ ending }) => ending);
  if (told) return { ...outcome, ending: told.ending, detail: told.detail };
  if (!exit.isInTime) return { ...outcome, ending: 'timeout' };
  if (last?.ended) return outcome;
  // The process died in a test.
  if (last?.start !== undefined) {
    return { ...outcome, failed: [...failed, { key: tests[last.start]!.key, isAssertion: false }] };
  }
  const isBroken = events.some(({ hit }) => hit !== undefined);
  return { ...outcome, ending: isBroken ? (last ? 'crash' : 'unloadable') : 'lost', detail: exit.tail };
}
