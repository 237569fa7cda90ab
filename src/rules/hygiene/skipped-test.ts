import type { Finding } from '../../model/findings.js';
import { groupBy } from '../../model/group.js';
import type { Lines } from '../../model/lines.js';
import type { TestCase, TestFile } from '../../model/tests.js';
import { plural, wordsOf } from '../../model/words.js';
import type { Problem, Rule } from '../rule.js';
import { type Marked, marked, withReason } from '../subjects.js';

const BY_DESIGN =
  /\b(manual(ly)?|by hand|(run|runs|invoked?|called) (\w+ )?explicit(ly)?|explicit(ly)? (run|only)|opt in|run with|(live|real|external|third party) (\w+ )?(services?|servers?|apis?|network|devices?)|on demand|ad ?hoc|(dont|not) run by default|locally|local (only|use|dev(elopment)?)|bench(mark)?s?|perf(ormance)? tests?|by design|intentional(ly)?|deliberate(ly)?|on purpose|not applicable|does(nt| not) apply|slow|expensive|long running|(requires?|needs?) (\w+ ){0,3}(running|live|local|instance|docker|server|service|database|postgres\w*|mysql|redis|emulator|simulator|credentials|api key|token|account|network|internet|hardware|device|gpu|root|sudo|privileged?s?))\b/;
/** What the test cannot mend. "Blocked by" and "blocked on" wait for other work. */
const OUTSIDE_LIMIT =
  /\b(block(s|ed|ing)? us|(be|are|is|get|being) blocked(?! (by|on)\b)|rate limited|captcha|paywall\w*|remote (side|end|site|server|service))\b/;
/** No input leads to the code, so the test only records that. */
const OUT_OF_REACH =
  /\b((code|path|branch) (is )?(unreachable|not reachable)|unreachable (code|path|branch)|(cannot|cant) be (tested|reached|triggered) (because|since|as))\b/;
const BY_ACCIDENT =
  /\b(flak\w+|unstable|unreliable|broken|(?<!may |might )fail\w*|hangs?|bug|todo|fixme|until|for now|temporar\w+)\b/;

/** From this many skips with one reason, a file has one thing to decide. */
const MANY = 10;

/** The comments that lead up to the marker or its test, and one that follows the marker on its line. */
function remarksOn({ at, what, tests }: Marked, { comments }: TestFile, { text }: Lines): string {
  const isBeside = (from: number, to: number, gap: RegExp): boolean => from <= to && gap.test(text.slice(from, to));
  const remarks = comments.filter(({ start }) => isBeside(at.end, start, /^[^\n]*$/));
  for (let start of new Set([at.start, what === 'test' ? tests[0]!.start : at.start])) {
    for (const comment of comments.toReversed()) {
      if (!isBeside(comment.end, start, /^[ \t\r]*\n?[ \t]*$/)) continue;
      remarks.push(comment);
      start = comment.start;
    }
  }
  return remarks.map(({ start, end }) => text.slice(start, end)).join(' ');
}

function isByDesign({ mark, tests }: Marked, remarks: string): boolean {
  const words = wordsOf(`${mark.text ?? ''} ${remarks}`);
  if (BY_ACCIDENT.test(words)) return false;
  const areAll = (nature: TestCase['whenSkipped']): boolean =>
    tests.length > 0 && tests.every(({ whenSkipped }) => whenSkipped === nature);
  // An empty override has no marker, and its reason is not the author's.
  const isExplained = mark.end > mark.start && Boolean(mark.text?.trim());
  if ([BY_DESIGN, OUTSIDE_LIMIT, OUT_OF_REACH].some((reason) => reason.test(words))) return true;
  return areAll('opt-in') || areAll('network') || (isExplained && areAll('placeholder'));
}

export const skippedTest: Rule = {
  id: 'skipped-test',
  aliases: ['audit/T2'],
  group: 'hygiene',
  severity: 'medium',
  severityNote:
    'high when more than 10% of all the tests under the root are skipped; low when it is off by design: its reason or comment says that it is manual, slow, blocked from outside, is of unreachable code or needs a live service, credentials, privileges or a device, it uses the real network, it has `#[ignore]` and a script or CI job runs ignored tests, or it has a reason and no code, or only checks that its fixture exists. A reason such as broken, flaky or TODO overrides these. Of ten or more tests in a file that are skipped for the same reason, or for none, all but the first are low',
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
    const skips = [...marked(file, lines, 'skip')];
    const parked = skips.filter((skip) => !isByDesign(skip, remarksOn(skip, file, lines)));
    const kindOf = ({ what, mark }: Marked): string => (what === 'test' ? `test ${mark.text ?? ''}` : `${mark.start}`);
    const kinds = groupBy(parked, kindOf);
    for (const skip of skips) {
      const { mark, at, what, about, label, tests } = skip;
      const alike = kinds.get(kindOf(skip)) ?? [];
      const repeats = alike.length >= MANY ? alike.slice(1) : [];
      const others = repeats.length > 0 && skip === alike[0] ? `, like ${repeats.length} more in this file` : '';
      const covered = what === 'test' || tests.length === 0 ? others : `, with ${plural(tests.length, 'test')}`;
      const extent = what === 'test' ? undefined : tests.length;
      const severity = !alike.includes(skip) || repeats.includes(skip) ? 'low' : undefined;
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
