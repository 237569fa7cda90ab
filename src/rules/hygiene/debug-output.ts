import type { Problem, Rule } from '../rule.js';
import { quoted, runningTests, subjectOf } from '../subjects.js';

export const debugOutput: Rule = {
  id: 'debug-output',
  aliases: ['audit/T7'],
  group: 'hygiene',
  severity: 'low',
  severityNote: 'medium for a breakpoint',
  effort: 'S',
  summary: 'A test prints, or stops in a debugger.',
  why: 'Stray output buries real failures in the log, and a breakpoint can hang the run.',
  firesOn: 'Printing from a test; `debugger`, `breakpoint()`, `binding.pry`, `page.pause()` and their like.',
  quietOn:
    "The runner's own log, output that the test captures, Go examples, and a print that explains the failure after it. Confidence is low in a function that the test hands to other code.",
  fix: 'Remove it, or assert on the value.',
  example: {
    language: 'js',
    bad: "it('totals', () => {\n  const sum = total([1, 2]);\n  console.log(sum);\n  expect(sum).toBe(3);\n});\n",
    good: "it('totals', () => {\n  const sum = total([1, 2]);\n  expect(sum).toBe(3);\n});\n",
  },
  *checkFile(file): Iterable<Problem> {
    for (const { test, behaviour } of runningTests(file)) {
      for (const output of behaviour.output) {
        const stops = output.kind === 'breakpoint';
        yield {
          at: output,
          about: subjectOf(test),
          severity: stops ? 'medium' : 'low',
          confidence: output.handedOver ? 'low' : 'high',
          message: `test ${quoted(test.name)} ${stops ? 'stops in a debugger' : 'prints to the console'}`,
          fix: stops ? 'Remove the breakpoint.' : undefined,
          edit: output.undo,
        };
      }
    }
  },
};
