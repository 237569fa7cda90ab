import type { Problem, Rule } from '../rule.js';
import { marked, withReason } from '../subjects.js';

export const conditionalSkip: Rule = {
  id: 'conditional-skip',
  aliases: [],
  group: 'hygiene',
  severity: 'info',
  severityNote: null,
  effort: 'S',
  summary: 'A test runs only under a condition, or is expected to fail.',
  why: 'If the condition never holds in CI, the test never runs, and nothing says so.',
  firesOn:
    '`skipIf`, `skipif`, `importorskip`, assumptions, a skip under an `if` or through a variable that is assigned more than once, and expected failures such as `xfail`.',
  quietOn: 'Tests that are skipped anyway. These skips do not count towards the skipped share.',
  fix: 'Make sure that some CI job meets the condition.',
  example: {
    language: 'go',
    bad: 'package shop\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip("slow")\n\t}\n\tif Total(1, 2) != 3 {\n\t\tt.Error("wrong total")\n\t}\n}\n',
    good: 'package shop\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) {\n\tif Total(1, 2) != 3 {\n\t\tt.Error("wrong total")\n\t}\n}\n',
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { mark, at, about, label, tests } of marked(file, lines, 'conditional-skip', 'expected-failure')) {
      if (!tests.some((test) => test.status === 'conditional')) continue;
      const fails = mark.kind === 'expected-failure';
      const skips = mark.partial ? 'can skip a subtest' : 'is skipped under a condition';
      const message = withReason(`${label} ${fails ? 'is expected to fail' : skips}`, mark);
      yield { at, about, message, fix: fails ? 'Remove the marker when the fault is mended.' : undefined };
    }
  },
};
