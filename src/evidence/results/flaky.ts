import type { JoinedResult, TestResult } from '../../model/results.js';
import { compareText } from '../../model/words.js';
import { groupBy } from '../../model/group.js';
import { UNLISTED } from './declared.js';
import { plainPath } from './place.js';
import { titleOf } from './record.js';

interface Flake<Result> {
  /** A failed one where there is any, for its message and place. */
  result: Result;
  /** Attempts, where a run had several. A skip is none. */
  runs: number;
  failures: number;
}

interface Sighting<Result> {
  result: Result;
  run: number;
}

/** Some formats give a file only with a failure, so files tell namesakes apart only where all have one. */
function byTest<Result extends TestResult>(namesakes: Sighting<Result>[]): Sighting<Result>[][] {
  const idOf = (result: Partial<JoinedResult>): string => result.id ?? '';
  if (namesakes.every(({ result }) => idOf(result)))
    return [...groupBy(namesakes, ({ result }) => idOf(result)).values()];
  if (namesakes.some(({ result }) => result.file === null)) return [namesakes];
  return [...groupBy(namesakes, ({ result }) => plainPath(result.file!)).values()];
}

/** Cases that share a name in one run count as one, which failed if any did: they are no reruns. */
function tally<Result extends TestResult>(sightings: Sighting<Result>[]): Flake<Result> {
  const { result } = sightings.find((each) => each.result.status === 'failed') ?? sightings[0]!;
  const flake = { result, runs: 0, failures: 0 };
  for (const cases of groupBy(sightings, ({ run }) => String(run)).values()) {
    const earlier = cases.reduce((sum, each) => sum + each.result.failedAttempts, 0);
    const failed = cases.some((each) => each.result.status === 'failed');
    const passedLate = cases.some((each) => each.result.status === 'passed' && each.result.failedAttempts > 0);
    flake.runs += earlier + 1 + cases.reduce((sum, each) => sum + (each.result.passedAttempts ?? 0), 0);
    flake.failures += earlier + Number(failed && !passedLate);
  }
  return flake;
}

function talliesOf<Result extends TestResult>(runs: readonly Result[][]): Flake<Result>[] {
  const sightings = runs.flatMap((results, run) =>
    results.filter(({ name, status }) => status !== 'skipped' && name !== UNLISTED).map((result) => ({ result, run })),
  );
  return [...groupBy(sightings, ({ result }) => titleOf(result)).values()].flatMap(byTest).map(tally);
}

/** The tests that failed whenever they ran. */
export function brokenAmong<Result extends TestResult>(runs: readonly Result[][]): Flake<Result>[] {
  return talliesOf(runs).filter((flake) => flake.failures === flake.runs);
}

/** The tests that both passed and failed, those that fail most often first. Joined results are told apart by id. */
export function flakyAmong<Result extends TestResult>(runs: readonly Result[][]): Flake<Result>[] {
  return talliesOf(runs)
    .filter((flake) => flake.failures > 0 && flake.failures < flake.runs)
    .toSorted(
      (a, b) =>
        b.failures / b.runs - a.failures / a.runs ||
        b.failures - a.failures ||
        compareText(titleOf(a.result), titleOf(b.result)) ||
        compareText(a.result.file ?? '', b.result.file ?? ''),
    );
}
