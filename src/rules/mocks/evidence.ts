/** What the mock rules share: their tests, their quotes and their scopes. */
import type { Span } from '../../model/code.js';
import type { Mocking } from '../../model/doubles.js';
import type { Lines } from '../../model/lines.js';
import type { TestCase, TestFile } from '../../model/tests.js';
import { wordsOf } from '../../model/words.js';
import { CONFIDENCES } from '../../model/findings.js';
import type { Problem } from '../rule.js';

const LONGEST_CODE = 70;

/** A test that is about something going wrong needs its doubles and its odd values. */
export const ABOUT_A_FAULT =
  /\b(fail\w*|errors?|invalid|malformed|corrupt\w*|unavailable|times? ?out|timeout|raises?|throws?|rejects?|refus\w+|exception|broken|missing|unknown|bad|unsuccessful|not succeed|tampered|forged|expired|40\d|50\d)\b/;

export function mockingTests({ tests }: TestFile): { test: TestCase; mocking: Mocking }[] {
  const found = [];
  for (const test of tests) if (test.behaviour?.mocking) found.push({ test, mocking: test.behaviour.mocking });
  return found;
}

/** The words of a title, without those that only say that it is a test. */
export function claimOf({ name }: TestCase): string {
  return wordsOf(name).replace(
    /^((tests?|it|should|can|that|integration|e2 ?e|successfully|correctly|properly) )+/,
    '',
  );
}

/** A piece of code on one line, cut to fit a sentence. */
export function code({ text }: Lines, { start, end }: Span): string {
  return inTicks(text.slice(start, end));
}

export function inTicks(written: string): string {
  const characters = Array.from(written.replaceAll(/\s+/g, ' ').replaceAll('`', "'").trim());
  return `\`${characters.slice(0, LONGEST_CODE).join('')}${characters.length > LONGEST_CODE ? '…' : ''}\``;
}

export function codeOnLine(lines: Lines, span: Span): string {
  return `${code(lines, span)} on line ${lines.lineAt(span.start)}`;
}

/** From a double or a value to the last line that depends on it. A double in set-up counts with the test that it spoils. */
export function scopeOf(from: Span, test: TestCase, end: number): Span[] {
  const isInTest = test.start <= from.start && from.end <= test.end;
  return isInTest
    ? [{ start: from.start, end: Math.max(from.end, end) }]
    : [from, { start: test.start, end: Math.max(test.start, end) }];
}

export function lastCheckEnd(test: TestCase): number {
  return test.behaviour?.checks.reduce((end, check) => Math.max(end, check.end), 0) || test.end;
}

/** A double in set-up is one cause, however many tests it spoils: the surest finding stands, with all their scopes. */
export function oncePerCause(problems: Iterable<Problem>): Problem[] {
  const byCause = new Map<number, Problem>();
  const rank = ({ confidence = 'high' }: Problem): number => CONFIDENCES.indexOf(confidence);
  for (const problem of problems) {
    const known = byCause.get(problem.at.start);
    if (!known || rank(problem) < rank(known)) byCause.set(problem.at.start, problem);
    if (known?.mock && problem.mock && problem.confidence !== 'low' && known.confidence !== 'low') {
      const scopes = [...known.mock.scopes, ...problem.mock.scopes];
      known.mock.scopes = problem.mock.scopes = scopes;
    }
  }
  return [...byCause.values()];
}
