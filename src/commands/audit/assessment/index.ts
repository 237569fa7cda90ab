/** What a lead reads first: the worst things, the ratings, whether to release, and where to start. */
import type { Assessment, QuickWin } from '../../../model/assessment.js';
import { type Finding, type FixableFinding, isAsSureAs, SEVERITIES } from '../../../model/findings.js';
import type { Settings } from '../../../model/settings.js';
import { plural } from '../../../model/words.js';
import { headlinesOf } from './headlines.js';
import { type Facts, ratingsOf } from './ratings.js';

const MOST_QUICK_WINS = 10;

/** `findings` are in the report's order, worst first. `shown` are the new ones that are sure enough. */
export function assess(
  facts: Facts,
  findings: readonly Finding[],
  shown: readonly FixableFinding[],
  settings: Settings,
): Assessment {
  const sure = findings.filter(({ confidence }) => isAsSureAs(confidence, settings.minConfidence));
  const fresh = shown.filter(({ severity }) => severity !== 'info');
  return {
    headlines: headlinesOf(fresh, facts),
    ratings: ratingsOf(facts, sure, settings),
    readiness: readinessOf(sure, facts),
    quickWins: quickWinsOf(fresh),
  };
}

/** Groups of findings, the worst first and then the largest. Each group's first finding is its worst. */
function grouped(
  findings: readonly Finding[],
  keyOf: (finding: Finding) => string,
): { first: Finding; all: Finding[] }[] {
  const groups = new Map<string, { first: Finding; all: Finding[] }>();
  for (const finding of findings) {
    const group = groups.get(keyOf(finding)) ?? { first: finding, all: [] };
    groups.set(keyOf(finding), group);
    group.all.push(finding);
  }
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  return [...groups.values()].toSorted((a, b) => rank(a.first) - rank(b.first) || b.all.length - a.all.length);
}

function readinessOf(
  findings: readonly Finding[],
  { summary, unanalysed, results, lacksCoverage }: Facts,
): Assessment['readiness'] {
  for (const [severity, status] of [
    ['critical', 'blocked'],
    ['high', 'conditional'],
  ] as const) {
    const found = findings.filter((finding) => finding.severity === severity);
    const known = found.filter(({ baselined }) => baselined).length;
    if (found.length > 0)
      return {
        status,
        reason: plural(found.length, `${severity} finding`) + (known > 0 ? `, ${known} in the baseline` : ''),
      };
  }
  const failed = results?.totals.failed ?? 0;
  if (failed > 0) return { status: 'conditional', reason: `the results hold ${plural(failed, 'failure')}` };
  const unread = [
    ...(unanalysed.length > 0 ? [plural(unanalysed.length, 'file')] : []),
    ...(summary.unparsedTests > 0 ? [plural(summary.unparsedTests, 'test')] : []),
    ...(lacksCoverage ? ['the coverage'] : []),
  ];
  if (unread.length > 0) return { status: 'conditional', reason: `${unread.join(' and ')} could not be analysed` };
  return summary.tests === 0
    ? { status: 'conditional', reason: 'no tests were found' }
    : { status: 'ready', reason: 'no critical or high finding' };
}

function quickWinsOf(findings: readonly Finding[]): QuickWin[] {
  const small = findings.filter(({ effort, rule }) => effort === 'S' && rule !== 'multiple-focused-files');
  return grouped(small, ({ rule, file }) => `${rule} ${file}`)
    .slice(0, MOST_QUICK_WINS)
    .map(({ first: { rule, severity, file, line, fix }, all }) => ({
      rule,
      severity,
      count: all.length,
      file,
      line,
      fix,
    }));
}
