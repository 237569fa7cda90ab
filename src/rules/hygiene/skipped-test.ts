import type { Finding } from '../../model/findings.js';
import { plural } from '../../model/words.js';
import type { Problem, Rule } from '../rule.js';
import { marked, withReason } from '../subjects.js';

export const skippedTest: Rule = {
  id: 'skipped-test',
  aliases: ['audit/T2'],
  group: 'hygiene',
  severity: 'medium',
  severityNote: 'high when more than 10% of all the tests under the root are skipped',
  effort: 'M',
  summary: 'A test, group or file is always skipped.',
  why: 'A skipped test protects nothing, yet it looks like coverage, and it rots while the code moves on.',
  firesOn:
    'An unconditional skip of a test, group, class or module, and an empty override that turns off an inherited test. It is one finding on the marker, with its reason.',
  quietOn: 'Skips that depend on a condition, which `conditional-skip` reports.',
  fix: 'Mend the test and turn it on, or delete it.',
  example: {
    language: 'python',
    bad: 'import pytest\n\n@pytest.mark.skip(reason="flaky")\ndef test_total():\n    assert total([1, 2]) == 3\n',
    good: 'def test_total():\n    assert total([1, 2]) == 3\n',
  },
  *checkFile(file, { lines }): Iterable<Problem> {
    for (const { mark, at, what, about, label, tests } of marked(file, lines, 'skip')) {
      const covered = what === 'test' || tests.length === 0 ? '' : `, with ${plural(tests.length, 'test')}`;
      const extent = what === 'test' ? undefined : tests.length;
      yield { at, about, extent, message: withReason(`${label} is skipped${covered}`, mark) };
    }
  },
  checkSuite(findings, { statuses, settings }): Finding[] {
    const declared = Object.values(statuses).reduce((sum, count) => sum + count, 0);
    const areMany = statuses.skipped * 100 > settings.thresholds.skippedPercent * declared;
    const own = findings.filter((finding) => finding.rule === this.id);
    return areMany ? own.map((finding) => ({ ...finding, severity: 'high' })) : own;
  },
};
