/** Runs one package's tests with breaks on. Each trial has processes of its own. */
import { now } from '../../../host/process.js';
import { writeScratch } from '../../../host/scratch.js';
import type { SurveyedTest, Trial, TrialOutcome } from '../../../model/breaks.js';
import { wholeText } from '../../read.js';
import { reachesIn, SHARED } from '../record/traces.js';
import { culpritIn } from './output.js';
import { BREAKS_VARIABLE, ENDLESS, HITS_VARIABLE, PATIENCE_VARIABLE } from './runtime.js';
import type { Sources } from './sources.js';
import type { Start, Starter } from './starts.js';
import type { Surveyed } from './survey.js';

const START_SECONDS = 0.02;
/** Each start may take so many times as long as all before it. */
const GROWTH = 4;
/** A test that takes longer is worth running in part. */
const SLOW_SECONDS = 0.2;
/** A break that is run over and over for this long is in an endless loop. */
const PATIENCE = { seconds: 0.2, slower: 10 };

function secondsOf(tests: readonly SurveyedTest[]): number {
  return tests.reduce((sum, { seconds }) => sum + seconds, 0);
}

/** A binary runs its tests in the order of their files, so the likely killers and the slow tests get starts of their own. */
function inStarts(tests: readonly SurveyedTest[], startSeconds: number): SurveyedTest[][] {
  const starts: SurveyedTest[][] = [];
  let [spent, limit] = [0, 0];
  for (const test of tests) {
    if (spent + test.seconds >= limit) {
      starts.push([]);
      limit = GROWTH * spent;
      spent += START_SECONDS + startSeconds;
    }
    starts.at(-1)!.push(test);
    spent += test.seconds;
  }
  return starts;
}

/** `log` is a scratch file that nothing else uses meanwhile. */
export async function tryOn(
  { binary, startSeconds, shortcuts }: Surveyed,
  { breaks, tests, runsFirst = 0 }: Trial,
  seconds: number,
  { sources, starter, log }: { sources: Sources; starter: Starter; log: string },
): Promise<TrialOutcome> {
  const outcome: TrialOutcome = { failed: [], passed: [], hit: [] };
  const numbers = breaks.map((id) => sources.numberOf(id));
  if (numbers.includes(undefined)) return { ...outcome, ending: 'uncompilable' };
  const patience = PATIENCE.seconds + PATIENCE.slower * (secondsOf(tests) + startSeconds);
  const env = {
    [BREAKS_VARIABLE]: `,${numbers.join(',')},`,
    [HITS_VARIABLE]: log,
    [PATIENCE_VARIABLE]: String(Math.ceil(patience * 1000)),
  };
  const deadline = now() + seconds * 1000;
  const keys = new Map(tests.map(({ name, key }) => [name, key]));
  const starts = [tests.slice(0, runsFirst), ...inStarts(tests.slice(runsFirst), startSeconds)];
  const hasPassed = ({ results, ending }: Start): boolean => !ending && results[0]?.status === 'passed';
  const hasFailed = ({ results, ending }: Start): boolean =>
    !ending && /^(?:failed|crashed)$/.test(results[0]?.status ?? '');

  /** A subtest that noticed one break of a file mostly notices the next. */
  async function tryTests(some: readonly SurveyedTest[], failsFast: boolean): Promise<Start> {
    const request = { names: some.map(({ name }) => name), failsFast, env, deadline };
    const isSlow = some.length === 1 && some[0]!.seconds > SLOW_SECONDS;
    if (!isSlow || !failsFast || breaks.length !== 1) return starter.start(binary, request);
    const place = `${some[0]!.name} ${breaks[0]!.replace(/#\d+$/, '')}`;
    const short = shortcuts.has(place) && (await starter.start(binary, { ...request, subtest: shortcuts.get(place) }));
    if (short && hasFailed(short)) return short;
    const start = await starter.start(binary, request);
    const subtest = hasFailed(start) ? culpritIn(start.lines, some[0]!.name) : undefined;
    const control = { ...request, subtest, env: { ...env, [BREAKS_VARIABLE]: ',' } };
    if (subtest && hasPassed(await starter.start(binary, control))) shortcuts.set(place, subtest);
    return start;
  }

  writeScratch(log, '');
  for (const [index, some] of starts.entries()) {
    if (some.length === 0 || outcome.ending || outcome.failed.length > 0) continue;
    const start = await tryTests(some, index > 0);
    for (const { name, status } of start.results) {
      const key = keys.get(name);
      if (key === undefined || status === 'skipped') continue;
      if (status === 'passed') outcome.passed.push(key);
      else outcome.failed.push({ key, isAssertion: status === 'failed' });
    }
    if (some.length === 1 && outcome.failed.length > 0) outcome.failedAlone = true;
    if (start.ending) Object.assign(outcome, { ending: start.ending, detail: start.tail });
  }
  const hits = reachesIn(log, sources.watched).get(SHARED)?.hits;
  outcome.hit = hits ? sources.sitesIn(hits).map(({ id }) => id) : [];
  // A test may overlook that its child was ended, but it would have waited for ever.
  return wholeText(log).includes(ENDLESS) ? { ...outcome, ending: 'timeout' } : outcome;
}
