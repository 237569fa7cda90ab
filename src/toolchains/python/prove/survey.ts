/** Runs the suite unbroken, and reads what the recorder has logged. */
import { join, relative, sep } from 'node:path';
import { now } from '../../../host/process.js';
import { contains } from '../../../host/root.js';
import { writeScratch } from '../../../host/scratch.js';
import type { Survey, SurveyedTest } from '../../../model/breaks.js';
import { groupBy } from '../../../model/group.js';
import type { Obstacle } from '../../adapter.js';
import { lastLines } from '../../faults.js';
import type { Bench } from '../../prover.js';
import { readJsonLines } from '../../reports.js';
import { LOG_FILE, UNWATCHED } from '../recorder/hits.js';
import { type Entry, slotsLeftIn } from '../recorder/read.js';
import type { Launcher } from './launcher.js';
import { SURVEY_VARIABLE } from './runtime/index.js';
import { AHEAD_FILE, type Stage } from './runtime/server.js';
import type { Sites } from './sites.js';
import { NOTHING } from './stand-ins.js';

const GROUP = 'all';
/** Beyond twice what the unbroken run took. */
const SPARE_BYTES = 2 ** 30;

interface SurveyEntry extends Entry {
  seen?: { slot: number; name: string };
  /** A process began to load the project's code. */
  loads?: { pid: number };
  runner?: { pid: number; canFork: boolean; memory: number | null; imports: unknown[] };
  fixture?: { name: string; test: string };
}

/** What trials need to know of the unbroken run. */
export interface Baseline {
  seconds: number;
  /** By file, the time of its slowest test. Any test may be the one that pays for their fixtures. */
  slowest: ReadonlyMap<string | null, number>;
  memory: number | null;
  /** Where the runner's process can be forked. */
  stages: Set<Stage>;
}

function stagesIn(entries: readonly SurveyEntry[]): Stage[] {
  const [runner, ...others] = entries.flatMap((entry) => entry.runner ?? []);
  if (!runner?.canFork || others.length > 0) return [];
  return entries.find(({ loads }) => loads)?.loads?.pid === runner.pid ? ['warm', 'early'] : ['warm'];
}

export async function runSurvey(
  bench: Bench,
  launcher: Launcher,
  sites: Sites,
  seconds: number,
): Promise<{ survey: Survey; baseline: Baseline } | Obstacle> {
  const start = now();
  const ending = await bench.run(launcher.jobWith({ [SURVEY_VARIABLE]: '1' }), seconds);
  const taken = (now() - start) / 1000;
  const { tests: results, faults, noTests } = await launcher.collect(ending);
  if (ending.cutShort) return { problem: 'Its tests did not end.' };
  if (faults[0]) return { problem: `It fails outside any test, in ${faults[0].name}: ${faults[0].message}` };
  if (results.length === 0 && !noTests)
    return { problem: `It ran no test. Its output ended:\n${lastLines(ending.tail)}` };

  const { root } = bench.layout;
  const fromRoot = (path: string): string => (contains(root, path) ? relative(root, path).split(sep).join('/') : path);
  const keyOf = ({ file, suite, name }: { file: string | null; suite: readonly string[]; name: string }): string =>
    [file && fromRoot(file), ...suite, name].join('::');
  const entries = readJsonLines<SurveyEntry>(join(launcher.folder, LOG_FILE));
  const traces = entries.flatMap(({ trace }) => trace ?? []);
  const byOwner = groupBy(traces, ({ test, testFiles }) => (test ? keyOf(test) : testFiles?.[0]));
  const slotsOf = (owner: string | null): number[] => byOwner.get(owner ?? '')?.flatMap(({ slots }) => slots) ?? [];
  const ran = results.filter(({ status }) => status !== 'skipped');
  const tests = [...groupBy(ran, keyOf)].map(([key, runs]): SurveyedTest => {
    const { file, line, suite, name } = runs[0]!;
    const slots = [...slotsOf(key), ...slotsOf(file)];
    return {
      key,
      file: file && fromRoot(file),
      line,
      suite,
      name,
      hasPassed: runs.every(({ status, failedAttempts }) => status === 'passed' && !failedAttempts),
      seconds: runs.reduce((sum, { duration }) => sum + (duration ?? 0), 0),
      group: GROUP,
      hits: new Set(sites.idsAt(slots)),
      isIncomplete: slots.includes(UNWATCHED),
      escapesBreaks: slots.includes(UNWATCHED),
    };
  });

  const types = groupBy(
    entries.flatMap((entry) => entry.seen ?? []),
    ({ slot }) => slot,
  );
  const typesAt = (slot: number): Set<string> => new Set(types.get(slot)?.map(({ name }) => name) ?? [NOTHING]);
  const runners = entries.flatMap(({ runner }) => runner ?? []);
  const fixtures = entries.flatMap(({ fixture }) => fixture ?? []);
  writeScratch(join(launcher.folder, AHEAD_FILE), JSON.stringify({ imports: runners[0]?.imports ?? [], fixtures }));
  const memory = Math.max(0, ...runners.map((runner) => runner.memory ?? 0));
  const slowest = new Map<string | null, number>();
  for (const test of tests) slowest.set(test.file, Math.max(slowest.get(test.file) ?? 0, test.seconds));
  return {
    survey: {
      tests,
      shared: new Map([[GROUP, new Set(sites.idsAt(slotsLeftIn(launcher.folder)))]]),
      seen: new Map([...sites.watched].map(([slot, id]) => [id, typesAt(slot)])),
      unwatched: new Set(entries.flatMap(({ unwatched }) => (unwatched ? fromRoot(unwatched.path) : []))),
    },
    baseline: {
      seconds: taken,
      slowest,
      memory: memory > 0 ? 2 * memory + SPARE_BYTES : null,
      stages: new Set(stagesIn(entries)),
    },
  };
}
