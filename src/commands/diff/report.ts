/** Gives a change's problems their places and fingerprints, and decides the gate. */
import { countFindings } from '../../findings/checks.js';
import { fingerprintOf, placeOf, worstFirst } from '../../findings/findings.js';
import { highGateOf } from '../../findings/gate.js';
import type { ChangeProblem, DiffFinding, DiffReport, DiffSummary } from '../../model/diff.js';
import type { Finding } from '../../model/findings.js';
import type { Unanalysed } from '../../model/reports.js';
import { compareText } from '../../model/words.js';
import { findRule } from '../../rules/index.js';
import type { Change } from './change.js';
import type { DiffOptions } from './options.js';

export interface Judged {
  problems: ChangeProblem[];
  /** The audit's findings that are new. */
  added: Finding[];
  counts: Pick<DiffSummary, 'added' | 'removed' | 'changed' | 'moved' | 'mended'>;
  unanalysed: Unanalysed[];
}

const EVERY_FINDING = 'all';

function findingOf({
  rule: id,
  before,
  after,
  test,
  message,
  severity,
  confidence,
  identity,
}: ChangeProblem): Omit<DiffFinding, 'accepted'> {
  const rule = findRule(id)!;
  const { file, lines, at } = (after ?? before)!;
  const earlier = before && placeOf(before.at, before.lines);
  return {
    rule: id,
    severity: severity ?? rule.severity,
    confidence: confidence ?? 'high',
    file,
    ...placeOf(at, lines),
    test: test ?? null,
    message,
    fix: rule.fix,
    fingerprint: fingerprintOf(id, file, identity),
    effort: rule.effort,
    baselined: false,
    before: earlier ? { file: before.file, line: earlier.line, excerpt: earlier.excerpt } : null,
    isGone: !after,
  };
}

export function reportOf(
  change: Change,
  { problems, added, counts, unanalysed }: Judged,
  options: DiffOptions,
): DiffReport {
  const { settings } = change.base;
  const accept = new Set(options.accept);
  const findings = [
    ...problems.map(findingOf),
    ...added.map((finding) => ({ ...finding, before: null, isGone: false })),
  ]
    .filter(({ file, before }) => change.inScope(file) || (before !== null && change.inScope(before.file)))
    .flatMap((finding): DiffFinding[] => {
      const severity = settings.rules[finding.rule] ?? finding.severity;
      const accepted = accept.has(EVERY_FINDING) || accept.has(finding.fingerprint);
      return severity === 'off' ? [] : [{ ...finding, severity, accepted }];
    })
    .toSorted(worstFirst);
  const open = findings.filter(({ accepted }) => !accepted);
  const unused = [...accept].filter(
    (given) => given !== EVERY_FINDING && !findings.some(({ fingerprint }) => fingerprint === given),
  );
  const unread = new Map([...unanalysed, ...change.unanalysed].map((each) => [each.file, each]));
  return {
    schemaVersion: 1,
    ...change.names,
    scope: change.scope,
    summary: {
      ...counts,
      files: change.paths.filter(change.inScope).length,
      ...countFindings(open, settings),
      accepted: findings.length - open.length,
    },
    findings,
    unanalysed: [...unread.values()]
      .filter(({ file }) => change.inScope(file))
      .toSorted((a, b) => compareText(a.file, b.file)),
    warnings: [
      ...change.warnings,
      ...unused.map((given) => `No finding has the fingerprint ${given}, so it accepts nothing.`),
    ],
    gate: highGateOf(open, settings, options.failOn),
  };
}
