/**
 * The results that `swift test` prints. XCTest's xunit file needs `--parallel`, and calls a skipped test passed.
 * A line may start with what a test printed without a newline.
 */
import type { Outcome, ResultSet, RunFault, TestResult } from '../../model/results.js';
import { printedResult } from '../reports.js';

/** `-[Module.Class test]` on Apple's systems, `Class.test` elsewhere. */
const XCTEST = /Test Case '(?:-\[(\S+) (.+)\]|([^.]+)\.(.+))' (?:started|(passed|failed|skipped) \(([\d.]+) seconds\))/;
const XCTEST_NOTE = /^(.+?):(\d+): (?:error: )?(?:-\[.+?\]|\w+\.\w+) : (.*)/;
/** Swift Testing's lines start with a symbol, which depends on the system. */
const TESTING =
  /\P{ASCII} +Test (?!run |case )(".*?"|.+?\))(?: with \d+ test cases?)? (?:(started|skipped)\b|(passed|failed) after ([\d.]+) seconds)/u;
const TESTING_ISSUE = /\P{ASCII} +Test (.+?) recorded an issue(?: with .+?)? at ([^:]+):(\d+):\d+: (.*)/u;
const NONE_RUNNING = /Test Suite '.+' (?:passed|failed) at |\P{ASCII} +Test run with \d+ test/u;
const TRAP = /^(?:(.+?):(\d+): )?((?:Fatal error|Precondition failed|Assertion failed)\b.*)/;
const SIGNAL = /^error: .*?([Ee]xited with (?:unexpected )?signal.*)/;
const MOST_NAMED = 10;

type Note = Pick<RunFault, 'file' | 'line' | 'message'>;
type Name = Pick<TestResult, 'name' | 'suite'>;

export class SwiftOutput {
  readonly xctest: TestResult[] = [];
  readonly testing: TestResult[] = [];
  /** Of Swift Testing, whose printed names have no suite, and whose files have no folder. */
  private readonly issues: (Note & { owner: string })[] = [];
  /** XCTest runs one test at a time, so a note belongs to the next that ends. */
  private note: Note | undefined;
  private running: Name[] = [];
  private trap: Note | undefined;
  private signal: string | undefined;
  /** Those of the test processes that have ended early. Each framework has its own. */
  private readonly crashes: { running: Name[]; trap: Note | undefined }[] = [];

  add(text: string): void {
    if (NONE_RUNNING.test(text)) [this.running, this.trap] = [[], undefined];
    else if (/\P{ASCII} +Test run started/u.test(text)) this.endProcess();
    this.signal ??= SIGNAL.exec(text)?.[1];
    const [, file, line, message] = TRAP.exec(text) ?? [];
    if (message) this.trap = { file: file ?? null, line: line ? Number(line) : null, message };
    this.addXctest(text);
    this.addTesting(text);
  }

  /** A failed test of Swift Testing, with its first issue. Where two fit, it gets no place. */
  withIssue(test: TestResult): TestResult {
    if (test.status !== 'failed') return test;
    const fitting = this.issues.filter(({ message }) => test.message?.startsWith(message) ?? true);
    const named = fitting.filter(({ owner }) => owner === test.name);
    // The xunit file has a function's name where the output has its display name.
    const issues = named.length > 0 || test.message === null ? named : fitting;
    const [first] = issues;
    if (!first) return test;
    const namesakes = this.testing.filter(({ name, status }) => name === first.owner && status === 'failed');
    const isClear = issues.every(({ owner, file, line }) => {
      return owner === first.owner && (namesakes.length < 2 || (file === first.file && line === first.line));
    });
    return isClear ? { ...test, file: first.file, line: first.line, message: test.message ?? first.message } : test;
  }

  /** For a run that ended by itself. A test that was running alone when its process ended has failed. */
  crashed(): ResultSet {
    this.endProcess();
    const { signal } = this;
    // What reads like a trap can be a test's own output.
    const crashes = this.crashes.filter(({ running }) => running.length > 0 || signal);
    if (crashes.length === 0 && signal) crashes.push({ running: [], trap: undefined });
    const tests: TestResult[] = [];
    const faults = crashes.map(({ running, trap }): RunFault => {
      const cause = trap ?? { file: null, line: null, message: signal ?? 'The test process exited' };
      if (running.length === 1) tests.push(printedResult({ ...running[0]!, status: 'failed', ...cause }));
      const names = running.slice(0, MOST_NAMED).map(({ suite, name }) => [...suite, name].join('.'));
      if (running.length > MOST_NAMED) names.push(`${running.length - MOST_NAMED} more`);
      const during = running.length === 0 ? 'outside any test' : `while running ${names.join(', ')}`;
      return { ...cause, name: 'crashed', message: `${cause.message} (${during}). Later tests did not run.` };
    });
    return { tests, faults };
  }

  private endProcess(): void {
    if (this.running.length > 0 || this.trap) this.crashes.push({ running: this.running, trap: this.trap });
    [this.running, this.trap] = [[], undefined];
  }

  private addXctest(text: string): void {
    const [, file, line, message = ''] = XCTEST_NOTE.exec(text) ?? [];
    if (file) this.note ??= { file, line: Number(line), message };
    const found = XCTEST.exec(text);
    if (!found) return;
    const test = { name: (found[2] ?? found[4])!, suite: [(found[1] ?? found[3])!] };
    const status = found[5] as Outcome | undefined;
    this.running = status ? [] : [test];
    if (!status) return;
    this.xctest.push(
      printedResult({ ...test, status, duration: Number(found[6]), ...(status !== 'passed' && this.note) }),
    );
    this.note = undefined;
  }

  private addTesting(text: string): void {
    const [, owner, file = '', line, message = ''] = TESTING_ISSUE.exec(text) ?? [];
    if (owner !== undefined) return void this.issues.push({ owner, file, line: Number(line), message });
    const [, name, step, outcome, seconds] = TESTING.exec(text) ?? [];
    if (!name) return;
    if (step === 'started') return void this.running.push({ name, suite: [] });
    const index = outcome ? this.running.findIndex((test) => test.name === name) : -1;
    if (index >= 0) this.running.splice(index, 1);
    const status = (outcome ?? 'skipped') as Outcome;
    this.testing.push(printedResult({ name, status, duration: seconds ? Number(seconds) : null }));
  }
}
