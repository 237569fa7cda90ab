import type { Outcome, TestResult } from '../../model/results.js';

const STARTED = /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. (.*)$/;
const VERDICT = /^(ok|FAILED|ignored)(?:, (.*)| <[\d.]+s>| \(.*\))?$/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored;/;
const DOC_TEST = /^(.+?) - (?:.* )?\(line (\d+)\)$/;
const OLD_PANIC = /panicked at '([^]*)', (.+):(\d+):\d+/;
const PANIC = /panicked at (.+):(\d+):\d+:\n([^]*?)(?=\nnote: |\nstack backtrace:|\n\nthread '|$)/g;
const OUTCOMES: Record<string, Outcome> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };
const MAX_DETAIL = 16_000;

/** What one test binary, or one batch of doc tests, prints from `running N tests` on. */
export class BinaryOutput {
  /** Its own counts. A binary that crashed or hung has none. */
  summary: Record<Outcome, number> | undefined;
  readonly #verdicts = new Map<string, { status: Outcome; reason: string | null }>();
  readonly #details = new Map<string, string>();
  /** The test whose verdict was pushed to a later line by output that is not captured. */
  #waiting: string | undefined;
  #explaining: string | undefined;
  #isListingFailures = false;

  /** Within a failed test's captured output, which can hold anything. */
  get isQuoting(): boolean {
    return this.#explaining !== undefined;
  }

  add(line: string): void {
    const summary = SUMMARY.exec(line);
    if (summary && !this.isQuoting) {
      this.summary = { passed: Number(summary[1]), failed: Number(summary[2]), skipped: Number(summary[3]) };
    } else if (line === 'failures:') {
      this.#isListingFailures = true;
      this.#explaining = undefined;
    } else if (this.#isListingFailures) this.#addDetail(line);
    else this.#addVerdict(line);
  }

  #addVerdict(line: string): void {
    const started = STARTED.exec(line);
    if (started) this.#waiting = started[1];
    const verdict = VERDICT.exec(started?.[2] ?? line);
    if (!verdict || this.#waiting === undefined) return;
    this.#verdicts.set(this.#waiting, { status: OUTCOMES[verdict[1]!]!, reason: verdict[2] ?? null });
    this.#waiting = undefined;
  }

  #addDetail(line: string): void {
    const name = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (name !== undefined) {
      this.#explaining = name;
      this.#verdicts.set(name, { status: 'failed', reason: null });
    } else if (this.#explaining !== undefined) {
      const before = this.#details.get(this.#explaining) ?? '';
      this.#details.set(this.#explaining, `${before}${line}\n`.slice(-MAX_DETAIL));
    }
  }

  results(target: string): TestResult[] {
    const results = [...this.#verdicts].map(([path, { status, reason }]) =>
      resultOf(target, path, status, reason, this.#details.get(path)?.trim() || null),
    );
    // Output that is not captured can garble a test's line. The binary's own counts still hold.
    for (const status of Object.values(OUTCOMES)) {
      const named = results.filter((result) => result.status === status).length;
      for (let count = named; count < (this.summary?.[status] ?? 0); count++) {
        results.push(resultOf(target, `(${status} test ${count + 1}, name not printed)`, status, null, null));
      }
    }
    return results;
  }
}

function resultOf(
  target: string,
  path: string,
  status: Outcome,
  reason: string | null,
  detail: string | null,
): TestResult {
  const docTest = DOC_TEST.exec(path);
  const names = docTest ? [path] : path.split('::');
  // Before Rust 1.73 the message came before the place.
  const trace = (detail ?? '').replace(OLD_PANIC, 'panicked at $2:$3:1:\n$1');
  const panic = [...trace.matchAll(PANIC)].at(-1);
  const place = docTest ?? panic ?? /did not panic as expected at (.+):(\d+):\d+/.exec(detail ?? '');
  return {
    name: names.at(-1)!,
    suite: [target, ...names.slice(0, -1)].filter(Boolean),
    file: place?.[1] ?? null,
    line: place ? Number(place[2]) : null,
    status,
    duration: null,
    message: reason ?? panic?.[3]?.trim() ?? /^(?:[Ee]rror\b|note: ).*/m.exec(detail ?? '')?.[0] ?? detail,
    detail,
    failedAttempts: 0,
  };
}
