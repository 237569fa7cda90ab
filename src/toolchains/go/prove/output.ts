/** Reads what a test binary prints under `-test.v`, as far as its top-level tests go. */

export interface Result {
  name: string;
  status: 'passed' | 'skipped' | 'failed' | 'crashed';
  seconds: number;
}

/** Since Go 1.20 it comes before each line of the test framework's own. */
const MARK = '\u0016';
const EVENT = /^(?:=== (RUN|PAUSE|CONT|NAME) +(\S*)|--- (PASS|FAIL|SKIP): ([^\s/]+) \(([\d.]+)s\)|(PASS|FAIL)$)/;
const STATUSES = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;

export interface Transcript {
  results: Result[];
  /** All the tests have ended, as the binary says itself. */
  isFinished: boolean;
  /** The test that was running when it ended. */
  running: string | undefined;
  /** A test's failure is the last that it said. */
  hasJustFailed: boolean;
}

export function transcriptOf(lines: readonly string[]): Transcript {
  const results: Result[] = [];
  const running = new Set<string>();
  const isMarked = lines.some((line) => line.includes(MARK));
  let [isFinished, hasJustFailed] = [false, false];
  for (const line of lines) {
    if (isMarked && !line.includes(MARK)) continue;
    const [, step, path, status, name, seconds, end] = EVENT.exec(line.slice(line.lastIndexOf(MARK) + 1)) ?? [];
    const top = path?.split('/')[0];
    if (end || name || (step && step !== 'NAME')) hasJustFailed = status === 'FAIL';
    if (end) isFinished = true;
    else if (name) {
      running.delete(name);
      results.push({ name, status: STATUSES[status as keyof typeof STATUSES], seconds: Number(seconds) });
    } else if (top && step !== 'NAME') {
      // A `TestMain` may run the tests again.
      isFinished = false;
      running.delete(top);
      if (step !== 'PAUSE' || path !== top) running.add(top);
    }
  }
  return { results, isFinished, hasJustFailed, running: [...running].at(-1) };
}

/** Of the subtests right below this test, the first that failed, or else the last that began. */
export function culpritIn(lines: readonly string[], test: string): string | undefined {
  const namesAfter = (words: string): string[] =>
    lines.flatMap((line) => line.split(`${words} ${test}/`)[1]?.split(/[ /]/)[0] ?? []);
  return namesAfter('--- FAIL:')[0] ?? namesAfter('=== RUN  ').at(-1);
}
