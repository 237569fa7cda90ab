/** Workflow commands, which GitHub Actions turns into annotations. */
import type { DiffReport } from '../model/diff.js';
import type { Finding, Severity } from '../model/findings.js';
import type { ProofReport } from '../model/proof.js';
import type { AuditReport } from '../model/reports.js';
import { gateLine, leftOutFilesText, leftOutLines, LOW_CONFIDENCE, totalsLine } from './audit-text.js';
import { acceptedFindings, changeNotes, comparedLine, summaryLines } from './diff-text.js';
import { proofNotes } from './proof-evidence.js';
import { summaryLines as proofLines, withGapWarnings } from './proof-text.js';
import { type GatedReport, isAboutSuite, isAccepted, isGone, isWorthDetail, shownFindings } from './selection.js';
import { escapeControls } from './terminal/escape.js';

type Level = 'error' | 'warning' | 'notice';
type Properties = Record<string, string | number>;

const LEVELS: Record<Severity, Level> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'notice',
  info: 'notice',
};

function escapeData(text: string): string {
  return escapeControls(text.replaceAll(/[%\r\n]/g, encodeURIComponent));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(/[:,]/g, encodeURIComponent);
}

/** The runner decodes a message before it logs it, so a line of it may hold no line break of the project's. */
function command(level: Level, properties: Properties, lines: string[]): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
  return `::${level} ${pairs.join(',')}::${escapeData(lines.map(escapeControls).join('\n'))}`;
}

function placeProperties(finding: Finding): Properties {
  const { file, line, endLine, column, endColumn, excerpt } = finding;
  if (isAboutSuite(finding)) return {};
  if (isGone(finding)) return { file };
  // GitHub takes columns only for a span on one line, and its end is inclusive.
  const hasColumns = line === endLine && excerpt.lines.length > 0;
  return { file, line, endLine, ...(hasColumns && { col: column, endColumn: Math.max(column, endColumn - 1) }) };
}

function annotation(finding: Finding): string {
  const { severity, rule, message, fix, confidence } = finding;
  const lines = [message, `Fix: ${fix}`, ...(confidence === 'low' ? [LOW_CONFIDENCE] : [])];
  const [level, label] = isAccepted(finding) ? (['notice', 'accepted'] as const) : [LEVELS[severity], severity];
  const properties = { ...placeProperties(finding), title: `${rule} (${label})` };
  return command(level, properties, [...lines, ...changeNotes(finding), ...proofNotes(finding)]);
}

/** The summary is the one line that is no command, so it is made of counts alone. */
function commands(report: GatedReport, findings: Finding[], summary: string[]): string {
  const title = 'testworth';
  const lines = [
    ...findings.map(annotation),
    ...report.unanalysed.map(({ file, reason }) => command('warning', { file, title }, [`Not analysed: ${reason}`])),
    ...report.warnings.map((warning) => command('warning', { title }, [warning])),
    `testworth: ${[...summary, gateLine(report)].join(' ')}`,
  ];
  return `${lines.join('\n')}\n`;
}

export function renderGithub(report: AuditReport): string {
  const { status, reason } = report.assessment.readiness;
  const unread = report.leftOut.length > 0 ? [`${leftOutFilesText(report.leftOut)}.`] : [];
  const worst = report.assessment.headlines.map(({ rule, loss }) => loss ?? rule);
  return commands(report, shownFindings(report), [
    totalsLine(report),
    ...(worst.length > 1 ? [`Worst: ${worst.join('; ')}.`] : []),
    ...unread,
    ...leftOutLines(report),
    `Release: ${status} (${reason}).`,
  ]);
}

/** GitHub shows only ten annotations of a level, and a project may have hundreds of functions that no test reaches. */
export function renderProofGithub(report: ProofReport): string {
  const shared = withGapWarnings(report);
  const findings = shownFindings(shared).filter(
    (finding) => finding.severity !== 'info' || isWorthDetail(finding, shared),
  );
  return commands(shared, findings, proofLines(report));
}

export function renderDiffGithub(report: DiffReport): string {
  const summary = [comparedLine({ ...report, scope: [] }), ...summaryLines(report)];
  return commands(report, [...shownFindings(report), ...acceptedFindings(report)], summary);
}
