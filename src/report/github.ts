/** Workflow commands, which GitHub Actions turns into annotations. */
import type { Finding, Severity } from '../model/findings.js';
import type { AuditReport } from '../model/reports.js';
import { gateLine, leftOutFilesText, leftOutLines, LOW_CONFIDENCE, totalsLine } from './audit-text.js';
import { isAboutSuite, shownFindings } from './selection.js';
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
  // GitHub takes columns only for a span on one line, and its end is inclusive.
  const hasColumns = line === endLine && excerpt.lines.length > 0;
  return { file, line, endLine, ...(hasColumns && { col: column, endColumn: Math.max(column, endColumn - 1) }) };
}

function annotation(finding: Finding): string {
  const { severity, rule, message, fix, confidence } = finding;
  const lines = [message, `Fix: ${fix}`, ...(confidence === 'low' ? [LOW_CONFIDENCE] : [])];
  return command(LEVELS[severity], { ...placeProperties(finding), title: `${rule} (${severity})` }, lines);
}

export function renderGithub(report: AuditReport): string {
  const { status, reason } = report.assessment.readiness;
  const title = 'testworth';
  // The one line that is no command is made of counts alone.
  const unread = report.leftOut.length > 0 ? [`${leftOutFilesText(report.leftOut)}.`] : [];
  const worst = report.assessment.headlines.map(({ rule, loss }) => loss ?? rule);
  const summary = [
    totalsLine(report),
    ...(worst.length > 1 ? [`Worst: ${worst.join('; ')}.`] : []),
    ...unread,
    ...leftOutLines(report),
    `Release: ${status} (${reason}).`,
    gateLine(report),
  ];
  const lines = [
    ...shownFindings(report).map(annotation),
    ...report.unanalysed.map(({ file, reason: why }) => command('warning', { file, title }, [`Not analysed: ${why}`])),
    ...report.warnings.map((warning) => command('warning', { title }, [warning])),
    `testworth: ${summary.join(' ')}`,
  ];
  return `${lines.join('\n')}\n`;
}
