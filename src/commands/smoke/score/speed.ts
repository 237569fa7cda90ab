/** How long a file takes, measured or estimated. docs/smoke.md publishes the estimates. */
import type { ScoredFile } from '../../../model/smoke.js';
import type { TraitKind } from '../../../model/tests.js';
import { plural } from '../../../model/words.js';
import type { Entry, RunningTest } from '../inventory/entry.js';
import type { Measurements } from './measurements.js';
import { durationText, rateSleeps, type Rating, signsOf, worstOf } from './rating.js';

/** The seconds that a test of each kind takes, and the best speed score that it allows. */
const KINDS = {
  driven: { seconds: 30, score: 1, label: 'end-to-end UI' },
  deviceUi: { seconds: 10, score: 1, label: 'UI on a device' },
  performance: { seconds: 10, score: 2, label: 'performance measurement' },
  device: { seconds: 2, score: 2, label: 'a device needed' },
  rendered: { seconds: 2, score: 3, label: 'UI rendered without a device' },
  simulated: { seconds: 0.2, score: 3, label: 'Robolectric' },
  network: { seconds: 0.5, score: 2, label: 'network calls' },
  io: { seconds: 0.05, score: 3, label: 'real I/O' },
  setUpIo: { seconds: 0.01, score: 4, label: 'I/O in set-up only' },
  pure: { seconds: 0.005, score: 5, label: 'pure logic' },
} as const;
type Kind = keyof typeof KINDS;

const UNKNOWN_SLEEP_MS = 1000;
/** The score falls by one at each of these, in seconds. */
const STEPS = [1, 3, 10, 60];

function kindOf({ inventory: { layer, platform }, host }: Entry, test: RunningTest): Kind {
  const has = (kind: TraitKind): boolean => signsOf(test, kind).length > 0;
  if (host === 'ui-runner') return 'driven';
  if (has('ui')) {
    if (host === 'device') return layer === 'e2e' ? 'driven' : 'deviceUi';
    return platform === 'android' || (['node', 'jvm'].includes(platform) && layer === 'unit') ? 'rendered' : 'driven';
  }
  if (has('performance')) return 'performance';
  if (host === 'device') return 'device';
  if (has('screenshot') || has('rendering')) return 'rendered';
  if (has('network')) return 'network';
  if (has('simulated')) return 'simulated';
  const io = signsOf(test, 'io');
  if (io.length === 0) return 'pure';
  return io.every(({ inSetUp }) => inSetUp) ? 'setUpIo' : 'io';
}

export function drivesRealUi(entry: Entry): boolean {
  return entry.running.some((test) => ['driven', 'deviceUi'].includes(kindOf(entry, test)));
}

function sleptSeconds(test: RunningTest): number {
  return signsOf(test, 'sleep').reduce((sum, { milliseconds = UNKNOWN_SLEEP_MS }) => sum + milliseconds / 1000, 0);
}

function scoreOf(seconds: number): number {
  return 5 - STEPS.filter((step) => seconds >= step).length;
}

export function speedOf(
  entry: Entry,
  measured: Measurements,
): Pick<ScoredFile, 'seconds' | 'timing'> & { speed: Rating } {
  const { running } = entry;
  const timed = [...new Set(running.map(({ id }) => id))].flatMap((id) => measured.seconds.get(id) ?? []);
  const untimed = running.filter(
    ({ id }) => !measured.seconds.has(id) && !(timed.length > 0 && measured.skipped.has(id)),
  );
  const estimates = untimed.map((test) => KINDS[kindOf(entry, test)].seconds + sleptSeconds(test));
  const seconds = Math.round([...timed, ...estimates].reduce((a, b) => a + b, 0) * 1000) / 1000;
  const time = durationText(seconds);
  if (running.length === 0) return { seconds, timing: 'estimated', speed: [5, 'no test runs'] };
  if (untimed.length === 0) return { seconds, timing: 'measured', speed: [scoreOf(seconds), `measured ${time}`] };

  const kinds = untimed.map((test) => kindOf(entry, test));
  const byKind = [...new Set(kinds)].map((kind): Rating => {
    const count = plural(kinds.filter((each) => each === kind).length, 'test');
    return [KINDS[kind].score, `${KINDS[kind].label} in ${count}`];
  });
  const slept = untimed.reduce((sum, test) => sum + sleptSeconds(test), 0);
  const [score, cause] = worstOf([rateSleeps(untimed, Math.min(4, scoreOf(slept))), ...byKind], [5, '']);
  const basis = timed.length > 0 ? `${time} with ${plural(timed.length, 'test')} measured` : `about ${time}`;
  return { seconds, timing: 'estimated', speed: [Math.min(score, scoreOf(seconds)), `${cause}, ${basis}`] };
}
