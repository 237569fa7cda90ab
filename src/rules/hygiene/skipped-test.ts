import type { Finding } from '../../model/findings.js';
import { plural, wordsOf } from '../../model/words.js';
import type { Problem, Rule } from '../rule.js';
import { marked, withReason } from '../subjects.js';

const BY_DESIGN =
  /\b(manual(ly)?|by hand|on demand|(dont|not) run by default|locally|local (only|use)|bench(mark)?s?|perf(ormance)? tests?|by design|intentional(ly)?|deliberate(ly)?|on purpose|not applicable|does(nt| not) apply|slow|expensive|long running|(requires?|needs?) (\w+ ){0,3}(credentials|api key|token|account|network|internet|hardware|device|gpu|root))\b/;
const BY_ACCIDENT = /\b(flak\w+|unstable|broken|fail\w*|hangs?|bug|todo|fixme|until|for now|temporar\w+)\b/;

function isByDesign(reason = ''): boolean {
  const words = wordsOf(reason);
  return BY_DESIGN.test(words) && !BY_ACCIDENT.test(words);
}

export const skippedTest: Rule = {
  id: 'skipped-test',
  aliases: ['audit/T2'],
  group: 'hygiene',
  severity: 'medium',
  severityNote:
    'high when more than 10% of all the tests under the root are skipped; low when the reason says that it is by design, as for a manual test or a benchmark',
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
      const severity = isByDesign(mark.text) ? 'low' : undefined;
      yield { at, about, extent, severity, message: withReason(`${label} is skipped${covered}`, mark) };
    }
  },
  checkSuite(findings, { statuses, settings }): Finding[] {
    const declared = Object.values(statuses).reduce((sum, count) => sum + count, 0);
    const areMany = statuses.skipped * 100 > settings.thresholds.skippedPercent * declared;
    const own = findings.filter((finding) => finding.rule === this.id);
    return areMany
      ? own.map((finding) => (finding.severity === 'low' ? finding : { ...finding, severity: 'high' }))
      : own;
  },
};
