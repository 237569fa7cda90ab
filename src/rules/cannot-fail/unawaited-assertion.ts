import type { Problem, Rule } from '../rule.js';
import { flawed } from './flawed.js';

const FAULTS = {
  assertion: 'does not wait for an asynchronous assertion',
  callback: 'asserts in a callback that it does not wait for',
  promise: 'asserts the truth of a promise, which holds whatever it comes to',
  helper: 'does not wait for an asynchronous helper that asserts',
};

export const unawaitedAssertion: Rule = {
  id: 'unawaited-assertion',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  summary: 'A test ends without waiting for an assertion.',
  why: 'The test passes before the assertion runs. A failure is lost, or is blamed on another test.',
  firesOn:
    'An asynchronous assertion or checking helper that is neither awaited nor returned, the truth of a promise, and an assertion in a floating `.then` or an `async` `forEach`.',
  quietOn:
    'One that is stored and awaited later, `Promise.all`, a `done` callback, and a callback after which the test goes on to wait.',
  fix: 'Await it, or return it.',
  example: {
    language: 'js',
    bad: "it('refuses a blank code', async () => {\n  expect(rate('')).rejects.toThrow();\n});\n",
    good: "it('refuses a blank code', async () => {\n  await expect(rate('')).rejects.toThrow();\n});\n",
  },
  appliesTo: ({ floats }) => floats,
  *checkFile(file): Iterable<Problem> {
    for (const { flaw, about, label } of flawed(file, 'unawaited')) {
      const fix =
        flaw.form === 'callback' || flaw.form === 'promise'
          ? 'Await each value in the test itself, and assert on it there.'
          : undefined;
      yield { at: flaw.cause, about, message: `${label} ${FAULTS[flaw.form]}`, fix, edit: flaw.undo };
    }
  },
};
