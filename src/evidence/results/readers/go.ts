/** The events of `go test -json`. */
import { isObject, type JsonObject } from '../../../model/values.js';
import { readLines } from '../../../host/stream.js';
import { UnreadableError } from '../../../model/errors.js';
import type { Outcome, ResultSet, RunFault, TestResult } from '../../../model/results.js';
import { MAX_TEXT, runFault, testResult } from '../record.js';

/** What is known of a test, or of a package. */
interface Progress {
  state: Outcome | 'running' | 'paused' | 'stopped';
  output: string;
  elapsed?: unknown;
  failedAttempts: number;
}

interface Package extends Progress {
  tests: Map<string, Progress>;
  failedBuild?: string;
  /** It stays when a later run of the package passes. */
  fault?: RunFault;
}

const STATES = new Map<unknown, Progress['state']>([
  ['run', 'running'],
  ['cont', 'running'],
  ['pause', 'paused'],
  ['pass', 'passed'],
  ['bench', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);
const FRAMING = /^\s*(?:=== [A-Z]+ |--- [A-Z]+: |(?:PASS|FAIL)\s*$|(?:ok|FAIL)\s*\t|exit status \d+\s*$)/;
/** Before Go 1.24, this is no event. */
const NOT_BUILT = /^FAIL\s+(\S+) \[((?:build|setup) failed)\]/;

function eventIn(line: string): JsonObject | undefined {
  const [, name, cause] = NOT_BUILT.exec(line) ?? [];
  if (name) return { Action: 'fail', Package: name, Output: cause };
  if (!line.startsWith('{')) return undefined;
  try {
    const event: unknown = JSON.parse(line);
    return isObject(event) && typeof event.Action === 'string' ? event : undefined;
  } catch {
    return undefined;
  }
}

function entry<Value>(map: Map<string, Value>, key: string, fresh: Value): Value {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key)!;
}

function hasFailed({ state }: Progress): boolean {
  return state === 'failed' || state === 'stopped';
}

function advance(progress: Progress, { Action, Output, Elapsed }: JsonObject): void {
  if (typeof Output === 'string' && progress.output.length < MAX_TEXT && !FRAMING.test(Output))
    progress.output += Output;
  const state = STATES.get(Action);
  if (!state) return;
  if (Action === 'run' && hasFailed(progress)) progress.failedAttempts += 1;
  if (Action === 'run' || state === 'passed') progress.output = '';
  progress.state = state;
  progress.elapsed = Elapsed;
}

function messageIn(output: string): string {
  const [said = ''] = output.split(/\ngoroutine \d+ /, 1);
  return said.replaceAll(/^ +(?:\S+\.go:\d+: ?)?/gm, '').trim();
}

function resultOf(path: string, progress: Progress, name: string, { tests }: Package): TestResult {
  const { state, output, elapsed, failedAttempts } = progress;
  const suite = [name];
  let start = 0;
  // A slash is also an ordinary character of a subtest's name.
  for (const { index } of path.matchAll(/\//g)) {
    if (!tests.has(path.slice(0, index))) continue;
    suite.push(path.slice(start, index));
    start = index + 1;
  }
  const status = state === 'running' || state === 'stopped' ? 'failed' : state === 'paused' ? 'skipped' : state;
  const unfinished = status === state ? undefined : 'It did not finish.';
  const message = messageIn(output) || unfinished;
  return testResult({
    name: path.slice(start),
    suite,
    status,
    duration: elapsed,
    message,
    detail: output,
    failedAttempts,
  });
}

/** Takes the lines as they come, and ignores those that are not events. */
export function goTestEvents(): { add(line: string): void; finish(): ResultSet } {
  const packages = new Map<string, Package>();
  const builds = new Map<string, string>();
  /** Those that no package has yet given as its cause. */
  const failedBuilds = new Set<string>();
  const faultOf = (name: string, { state, output, failedBuild = '' }: Package): RunFault => {
    const detail = (builds.get(failedBuild) ?? '') + output;
    const fallback = state === 'failed' ? 'The package failed outside any test.' : 'The package did not finish.';
    return runFault(name, { message: detail.replaceAll(/^# .*\n/gm, '').trim() || fallback, detail });
  };
  const endBadly = (name: string, own: Package): void => {
    const tests = [...own.tests.values()];
    for (const test of tests) if (test.state === 'running') test.state = 'stopped';
    if (!tests.some(hasFailed)) own.fault ??= faultOf(name, own);
    failedBuilds.delete(own.failedBuild ?? '');
  };
  return {
    add(line) {
      const event = eventIn(line);
      if (!event) return;
      const { Package: name = '', Test, ImportPath, Output, FailedBuild } = event;
      if (typeof ImportPath === 'string') {
        const earlier = builds.get(ImportPath) ?? '';
        if (typeof Output === 'string' && earlier.length < MAX_TEXT) builds.set(ImportPath, earlier + Output);
        if (event.Action === 'build-fail') failedBuilds.add(ImportPath);
        return;
      }
      const fresh: Progress = { state: 'running', output: '', failedAttempts: 0 };
      const own = entry(packages, String(name), { ...fresh, tests: new Map() });
      if (typeof FailedBuild === 'string') own.failedBuild = FailedBuild;
      advance(typeof Test === 'string' ? entry(own.tests, Test, fresh) : own, event);
      if (typeof Test !== 'string' && event.Action === 'fail') endBadly(String(name), own);
    },
    finish() {
      const { tests, faults }: ResultSet = { tests: [], faults: [] };
      // Packages run side by side, and finish in any order.
      for (const name of [...packages.keys()].toSorted()) {
        const own = packages.get(name)!;
        if (own.state === 'running') endBadly(name, own);
        for (const [path, progress] of own.tests) {
          // A benchmark has no last event.
          if (progress.state !== 'running' || own.state !== 'passed') tests.push(resultOf(path, progress, name, own));
        }
        if (own.fault) faults.push(own.fault);
      }
      for (const name of packages.size === 0 ? new Set([...builds.keys(), ...failedBuilds]) : failedBuilds) {
        faults.push(runFault(name, { detail: builds.get(name) }));
      }
      return { tests, faults };
    },
  };
}

export function read(path: string): ResultSet {
  const events = goTestEvents();
  let last = '';
  readLines(path, (line) => events.add((last = line)));
  if (last.startsWith('{') && !eventIn(last)) throw new UnreadableError('it is truncated: it ends inside an event');
  return events.finish();
}
