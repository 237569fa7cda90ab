import type { HandMade } from '../../model/doubles.js';
import type { Confidence } from '../../model/findings.js';
import type { Problem, Rule } from '../rule.js';
import { quoted, subjectOf } from '../subjects.js';
import { ABOUT_A_FAULT, claimOf, codeOnLine, inTicks, lastCheckEnd, mockingTests, scopeOf } from './evidence.js';

function judge({
  skipped,
  producer,
  isNamedLikeADouble,
  inventsState,
}: HandMade): { confidence: Confidence; producer?: string } | undefined {
  if (skipped?.fits) return { confidence: 'high', producer: skipped.name };
  if (producer && (isNamedLikeADouble || inventsState)) return { confidence: 'medium', producer };
  if (!isNamedLikeADouble) return undefined;
  return skipped ? { confidence: 'medium', producer: skipped.name } : { confidence: 'low' };
}

export const brokenChain: Rule = {
  id: 'broken-chain',
  aliases: ['mock/T3+'],
  group: 'mocks',
  severity: 'critical',
  severityNote: 'high where only a title or a comment declares the layer, and in a folder of unit tests',
  effort: 'M',
  priority: 'P0',
  summary: "An integration or e2e test feeds a hand-made value to a step where an earlier step's output belongs.",
  why: 'The steps are never run together, so the test still passes when one makes what the other cannot take.',
  firesOn:
    'High confidence: the test has called a real producer of that thing, by type, shape or name, and its result does not reach the next step. Medium: the value is named like a double and an earlier result goes nowhere; or the file uses the real producer, and the value is named like a double or invents an `id` or `status`. Low: only a `mock…` or `fake…` name.',
  quietOn: 'Unit tests, ordinary input, expected values, and tests about malformed input.',
  fix: "Pass the earlier step's real output on.",
  example: {
    language: 'js',
    bad: "import { parseRows, shortages } from './stock';\n\ndescribe('reorder integration', () => {\n  it('finds what is low', () => {\n    const parsed = parseRows('bolt,2');\n    expect(parsed).toHaveLength(1);\n    const rows = [{ sku: 'bolt', qty: 2 }];\n    expect(shortages(rows)).toEqual(['bolt']);\n  });\n});\n",
    good: "import { parseRows, shortages } from './stock';\n\ndescribe('reorder integration', () => {\n  it('finds what is low', () => {\n    const rows = parseRows('bolt,2');\n    expect(shortages(rows)).toEqual(['bolt']);\n  });\n});\n",
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { test, mocking } of mockingTests(file)) {
      if (mocking.handMade.length === 0 || ABOUT_A_FAULT.test(claimOf(test))) continue;
      for (const value of mocking.handMade) {
        const verdict = judge(value);
        if (!verdict) continue;
        const [name, consumer] = [inTicks(value.name), inTicks(value.consumer.name)];
        const output = verdict.producer ? `the output of ${inTicks(verdict.producer)}` : "an earlier step's output";
        yield {
          at: value,
          about: subjectOf(test),
          confidence: verdict.confidence,
          isGuessed: !test.isSurelyAboveUnit,
          message: `test ${quoted(test.name)} gives ${consumer} the hand-made ${name} in place of ${output}`,
          fix: `Delete ${name}, and give ${consumer} ${output}.`,
          mock: {
            pattern: 'a hand-made value stands between two steps',
            scopes: scopeOf(value, test, Math.max(value.consumer.end, lastCheckEnd(test))),
            chain: {
              claim: test.name,
              action: codeOnLine(lines, value.consumer),
              intercept: codeOnLine(lines, value),
              sees: `what ${consumer} makes of ${name}, and never of ${output}`,
            },
          },
        };
      }
    }
  },
};
