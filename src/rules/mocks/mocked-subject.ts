import type { Mocking } from '../../model/doubles.js';
import type { Lines } from '../../model/lines.js';
import type { TestCase } from '../../model/tests.js';
import type { Problem, Rule } from '../rule.js';
import { quoted, subjectOf } from '../subjects.js';
import { claimOf, code, codeOnLine, inTicks, lastCheckEnd, mockingTests, oncePerCause, scopeOf } from './evidence.js';

export const CALLS_THE_DOUBLE = 'the action is a call of the double';
const STARTS_SOMETHING = /^(start|spawn|launch)(s|es)?\b/;
const RUNNING_STATE = /pid\b|port\b|running|alive/i;

function calledDouble(test: TestCase, { interception }: Mocking, lines: Lines): Problem | undefined {
  if (!interception) return undefined;
  const { double, action, check, mayBeSubject, isGuessed } = interception;
  return {
    at: double,
    about: subjectOf(test),
    confidence: mayBeSubject || isGuessed ? 'low' : 'high',
    isGuessed,
    message: `test ${quoted(test.name)} calls its own double of ${inTicks(double.name)}, so no real code runs`,
    fix: `Call the real ${inTicks(action.name)}, and replace only what it depends on.`,
    mock: {
      pattern: CALLS_THE_DOUBLE,
      scopes: scopeOf(double, test, lastCheckEnd(test) > check.end ? lastCheckEnd(test) : check.end),
      chain: {
        claim: test.name,
        action: codeOnLine(lines, action),
        intercept: codeOnLine(lines, double),
        sees: `${codeOnLine(lines, check)} sees only what the test put there`,
      },
    },
  };
}

function fakedStart(test: TestCase, { doubles, stateChecks, action }: Mocking, lines: Lines): Problem | undefined {
  const double = doubles.find(({ family }) => family === 'process');
  const check =
    double && STARTS_SOMETHING.test(claimOf(test))
      ? stateChecks.find(({ start, end }) => RUNNING_STATE.test(lines.text.slice(start, end)))
      : undefined;
  if (!double || !check) return undefined;
  return {
    at: double,
    about: subjectOf(test),
    confidence: 'medium',
    isGuessed: double.isFamilyGuessed,
    message: `test ${quoted(test.name)} says that a process starts, but ${inTicks(double.name)} is a double and none does`,
    fix: 'Start the real process and check that it answers, or check the command line that the double received and say so in the title.',
    mock: {
      pattern: 'the process that is said to start is a double',
      scopes: scopeOf(double, test, lastCheckEnd(test)),
      chain: {
        claim: test.name,
        action: action ? codeOnLine(lines, action) : null,
        intercept: codeOnLine(lines, double),
        sees: `${code(lines, check)} sees the double's own state`,
      },
    },
  };
}

function stubbedNeighbour(test: TestCase, { onSubject: [double], action }: Mocking, lines: Lines): Problem | undefined {
  if (!double || !action) return undefined;
  return {
    at: double,
    about: subjectOf(test),
    confidence: 'low',
    message: `test ${quoted(test.name)} replaces ${inTicks(double.name)} on the object that it tests`,
    fix: `Make sure that ${inTicks(double.name)} is not what the test is about.`,
    mock: {
      pattern: 'another method of the subject is stubbed',
      scopes: scopeOf(double, test, lastCheckEnd(test)),
      chain: {
        claim: test.name,
        action: codeOnLine(lines, action),
        intercept: codeOnLine(lines, double),
        sees: 'what the rest of the real object does',
      },
    },
  };
}

export const mockedSubject: Rule = {
  id: 'mocked-subject',
  aliases: ['mock/T1'],
  group: 'mocks',
  severity: 'critical',
  severityNote: 'high where a name on the way could not be resolved',
  effort: 'M',
  priority: 'P0',
  summary: "A test's action lands in its own double.",
  why: 'No real code runs between the stub and the assertion, so the test passes even if the code is deleted.',
  firesOn:
    'High confidence: the test calls a replaced member, a check reads that result or record, and no real call runs; or its only check compares a stubbed property with a literal. Medium: the title says that a process starts, the process API is replaced, and the check is of a pid, a port or a running state. Low: another method of the subject is stubbed, the double itself may be what is tested, the title says no more than that it is in place, or a member that the test calls is neither stubbed nor declared by the type of the double.',
  quietOn:
    'Doubles of collaborators, extension functions that are called on a double, spies that call through, fault injection, clocks, flags and logs.',
  fix: 'Call the real subject, and replace only what it depends on.',
  example: {
    language: 'js',
    bad: "it('includes tax', () => {\n  const quote = new Quote(100);\n  vi.spyOn(quote, 'gross').mockReturnValue(125);\n  expect(quote.gross()).toBe(125);\n});\n",
    good: "it('includes tax', () => {\n  const quote = new Quote(100, { rate: () => 0.25 });\n  expect(quote.gross()).toBe(125);\n});\n",
  },
  checkFile(file, { lines }): Problem[] {
    return oncePerCause(
      [...mockingTests(file)].flatMap(
        ({ test, mocking }) =>
          calledDouble(test, mocking, lines) ??
          fakedStart(test, mocking, lines) ??
          stubbedNeighbour(test, mocking, lines) ??
          [],
      ),
    );
  },
};
