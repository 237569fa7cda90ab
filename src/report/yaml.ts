/** The mock analysis as a YAML log, and its diagnostics twin. */
import { stringify } from 'yaml';
import { isAsSureAs, type Severity } from '../model/findings.js';
import type { MockFinding, MockReport } from '../model/mock-report.js';
import { findRule } from '../rules/index.js';
import { totalsLine } from './audit-text.js';
import { chainOf, effectivenessLine, effectivenessText, rewriteLine } from './mock-text.js';
import { groupBy } from '../model/group.js';
import type { View } from './view.js';

const SKILL = 'mock-detection';
/** What JSON's quoting leaves raw, and a YAML reader refuses or a terminal obeys. */
const UNSAFE = /[\u007F-\u009F\p{Bidi_Control}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

/** Every string is quoted, so that no version of YAML reads one as a date or a boolean. */
function yaml(data: object): string {
  const options = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', doubleQuotedAsJSON: true } as const;
  return stringify(data, { ...options, lineWidth: 0, aliasDuplicateObjects: false }).replaceAll(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function timestampOf(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, 'Z');
}

export function logName(time: Date, attempt: number): string {
  const stamp = timestampOf(time).replaceAll(/[-:Z]/g, '').replace('T', '-');
  return `${SKILL}-${stamp}${attempt > 1 ? `-${attempt}` : ''}.yaml`;
}

function shortId(rule: string): string {
  const alias = findRule(rule)?.aliases.find((each) => each.startsWith('mock/'));
  return alias?.slice('mock/'.length) ?? rule;
}

function violation(finding: MockFinding): object {
  const { file, line, endLine, mock, excerpt } = finding;
  const ends = mock.scopes.flat().toSorted((a, b) => a - b);
  return {
    file,
    line,
    violation_scope: [ends[0] ?? line, ends.at(-1) ?? endLine],
    affected_lines: finding.affectedLines,
    rule: shortId(finding.rule),
    severity: finding.severity,
    priority: mock.priority,
    pattern: mock.pattern,
    code_snippet: excerpt.lines.slice(0, endLine - excerpt.firstLine + 1).join('\n'),
    reason: finding.message,
    suggested_fix: finding.fix,
  };
}

export function renderYaml(report: MockReport, { time }: Pick<View, 'time'>): string {
  const { files, findings, gate } = report;
  const sure = findings.filter(({ confidence }) => isAsSureAs(confidence, gate.minConfidence));
  const count = (...wanted: Severity[]): number => sure.filter(({ severity }) => wanted.includes(severity)).length;
  return yaml({
    schema_version: 1,
    reviewed_files: files.map(({ file }) => file),
    metadata: { skill: SKILL, timestamp: timestampOf(time), files_analyzed: files.length },
    violations: sure.map(violation),
    totals: {
      critical: count('critical'),
      high: count('high'),
      medium: count('medium'),
      low: count('low', 'info'),
      total_affected_lines: report.affectedLines,
    },
    file_summaries: files.map((file) => ({
      file: file.file,
      verification_lines: file.verificationLines,
      affected_lines: file.affectedLines,
      test_effectiveness: file.effectiveness === null ? null : Number.parseFloat(effectivenessText(file)),
    })),
    summary: [totalsLine(report), effectivenessLine(report), rewriteLine(report)].join(' '),
  });
}

function decision(finding: MockFinding, { gate }: MockReport): object {
  const { file, line, rule, confidence, baselined } = finding;
  const listed = baselined ? 'in the baseline' : 'reported';
  const links = chainOf(finding).map(([label, text]) => `${label}: ${text}`);
  return {
    file,
    decision: `${shortId(rule)} on line ${line}: ${isAsSureAs(confidence, gate.minConfidence) ? listed : 'below the confidence limit'}`,
    call_graph_analysis: links.join(' -> '),
    confidence,
  };
}

export function renderDiagnostics(report: MockReport, { time }: Pick<View, 'time'>): string {
  const { files, summary, gate } = report;
  const byFile = groupBy(report.findings, ({ file }) => file);
  return yaml({
    schema_version: 1,
    reviewed_files: files.map(({ file }) => file),
    diagnostic: { skill: SKILL, timestamp: timestampOf(time), warnings: report.warnings },
    execution: {
      scope: report.scope,
      changed_since: report.changedSince,
      files_analyzed: files.length,
      tests_analyzed: summary.tests,
      min_confidence: gate.minConfidence,
      suppressed: summary.suppressed,
      rules: Object.fromEntries(report.checks.map(({ rule, status }) => [rule, status])),
    },
    decisions: files.flatMap(
      ({ file }) =>
        byFile.get(file)?.map((finding) => decision(finding, report)) ?? {
          file,
          decision: 'no finding',
          call_graph_analysis: null,
          confidence: null,
        },
    ),
    errors: report.unanalysed,
  });
}
