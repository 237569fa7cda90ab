/** The results that `swift test` prints. XCTest's xunit file needs `--parallel`, and calls a skipped test passed. */
import type { Outcome, TestResult } from '../../model/results.js';
import { printedResult } from '../reports.js';

/** `-[Module.Class test]` on Apple's systems, `Class.test` elsewhere. */
const XCTEST_END = /^Test Case '(?:-\[(\S+) (.+)\]|([^.]+)\.(.+))' (passed|failed|skipped) \(([\d.]+) seconds\)/;
const XCTEST_NOTE = /^(.+?):(\d+): (?:error: )?(?:-\[.+?\]|\w+\.\w+) : (.*)/;
const TESTING_END =
  /^\S+ +Test (?!run with |case )(.+?)(?: with \d+ test cases?)? (?:(passed|failed) after ([\d.]+) seconds|skipped\b)/;
const TESTING_ISSUE = /^\S+ +Test (.+?) recorded an issue(?: with .+?)? at ([^:]+):(\d+):\d+: (.*)/;

type Note = Pick<TestResult, 'file' | 'line' | 'message'>;

export class SwiftOutput {
  readonly xctest: TestResult[] = [];
  readonly testing: TestResult[] = [];
  /** The first issue of each Swift Testing test, by its printed name. Its file has no folder. */
  readonly issues = new Map<string, Note>();
  /** XCTest runs one test at a time, so a note belongs to the next that ends. */
  private note: Note | undefined;

  add(text: string): void {
    this.addXctest(text);
    const [, owner, file = '', line, message = ''] = TESTING_ISSUE.exec(text) ?? [];
    if (owner !== undefined) {
      if (!this.issues.has(owner)) this.issues.set(owner, { file, line: Number(line), message });
      return;
    }
    const [, name, status = 'skipped', seconds] = TESTING_END.exec(text) ?? [];
    if (name)
      this.testing.push(printedResult({ name, status: status as Outcome, duration: seconds ? Number(seconds) : null }));
  }

  private addXctest(text: string): void {
    const [, file, line, message = ''] = XCTEST_NOTE.exec(text) ?? [];
    if (file) this.note ??= { file, line: Number(line), message };
    const end = XCTEST_END.exec(text);
    if (!end) return;
    const status = end[5] as Outcome;
    const known = { name: (end[2] ?? end[4])!, suite: [(end[1] ?? end[3])!], status, duration: Number(end[6]) };
    this.xctest.push(printedResult(status === 'passed' ? known : { ...known, ...this.note }));
    this.note = undefined;
  }
}
