import type { Problem, Rule } from '../rule.js';
import { flawed } from './flawed.js';

export const swallowedAssertion: Rule = {
  id: 'swallowed-assertion',
  aliases: [],
  group: 'cannot-fail',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  summary: "A handler catches an assertion's failure and drops it.",
  why: 'A failed assertion is an exception. Once it is caught and dropped, the test passes.',
  firesOn: 'An assertion in a `try` whose handler catches that failure and does nothing, or only logs.',
  quietOn:
    "Handlers that cannot catch it (Java's `catch (Exception e)`, a bare `rescue` under RSpec), failures that are recorded whatever is caught (Go, XCTest, NUnit), retry loops, and handlers that rethrow, check or keep the error.",
  fix: "Move the assertion out of the `try`. To expect an error, use the framework's assertion for that.",
  example: {
    language: 'python',
    bad: 'def test_sides():\n    try:\n        assert sides("d6") == 6\n    except Exception:\n        pass\n',
    good: 'def test_sides():\n    assert sides("d6") == 6\n',
  },
  appliesTo: ({ catches }) => catches,
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { check, flaw, about, label } of flawed(file, 'swallowed')) {
      const handler = `the handler on line ${lines.lineAt(flaw.handler.start)}`;
      yield { at: check, about, message: `${label} cannot fail here: ${handler} catches the failure and drops it` };
    }
  },
};
