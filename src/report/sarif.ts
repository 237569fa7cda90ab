/** SARIF 2.1.0, as GitHub code scanning takes it. */
import type { DiffReport } from '../model/diff.js';
import type { Finding, RuleInfo, Severity } from '../model/findings.js';
import type { ProofReport } from '../model/proof.js';
import { RULE_INFO } from '../rules/index.js';
import { leftOutFilesText, provedLines } from './audit-text.js';
import { acceptedFindings, acceptedText, changeNotes } from './diff-text.js';
import { codeBlock, prose } from './markdown/syntax.js';
import { proofNotes } from './proof-evidence.js';
import { withGapWarnings } from './proof-text.js';
import { ruleSections } from './rule-text.js';
import { type GatedReport, isGone, shownFindings } from './selection.js';
import { escapeControls } from './terminal/escape.js';
import { digits, page } from './terminal/text.js';
import { ownVersion } from './version.js';

type Level = 'error' | 'warning' | 'note';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';
/** GitHub refuses a run with more results, and a longer description of a rule. */
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;

const LEVELS: Record<Severity, Level> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'note',
  info: 'note',
};

/** In a message, braces mark a placeholder and `[text](target)` is a link. */
function message(...lines: string[]): { text: string } {
  const plain = lines.map(escapeControls).join('\n').replaceAll(/[{}]/g, '$&$&');
  return { text: plain.includes('](') ? plain.replaceAll(/[\\[\]]/g, '\\$&') : plain };
}

function location(file: string, region?: object): object {
  // The round trip replaces a lone surrogate, which has no encoding.
  const uri = Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

function help(rule: RuleInfo): { text: string; markdown: string } {
  const { example } = rule;
  const sections = ruleSections(rule);
  const sample = (title: string, code: string): string[] => [
    `**${title}**`,
    '',
    ...codeBlock(code.trimEnd().split('\n'), example?.language),
  ];
  return {
    text: page(sections.map(([title, text]) => [`${title}: ${text}`])),
    markdown: page([
      ...sections.map(([title, text]) => [`**${title}:** ${prose(text)}`]),
      ...(example ? [sample('Reported', example.bad), sample('Better', example.good)] : []),
    ]),
  };
}

function descriptor(rule: RuleInfo): object {
  const level = LEVELS[rule.severity];
  return {
    id: rule.id,
    name: rule.id.replaceAll(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: rule.summary.slice(0, LONGEST_DESCRIPTION) },
    fullDescription: { text: rule.why.slice(0, LONGEST_DESCRIPTION) },
    help: help(rule),
    defaultConfiguration: { level },
    properties: { tags: ['testing', rule.group], 'problem.severity': level === 'note' ? 'recommendation' : level },
  };
}

function result(finding: Finding): object {
  const { rule, severity, confidence, effort, line, column, endLine, endColumn } = finding;
  const span = finding.excerpt.lines.length > 0 && { startColumn: column, endLine, endColumn };
  const said = `${finding.message}${finding.message.endsWith('.') ? '' : '.'} Fix: ${finding.fix}`;
  return {
    ruleId: rule,
    ruleIndex: RULE_INFO.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: message([said, ...changeNotes(finding)].join(' '), ...proofNotes(finding)),
    // GitHub wants a place and a line of every result, even of one about the whole suite or about what is gone.
    locations: [location(finding.file, isGone(finding) ? { startLine: 1 } : { startLine: line, ...span })],
    partialFingerprints: { 'testworth/v1': finding.fingerprint },
    properties: { severity, confidence, effort, ...(finding.proved && { proved: true }) },
  };
}

function notifications(report: GatedReport, found: number): object[] {
  const { unanalysed, leftOut = [], warnings, notes = [] } = report;
  const cut = `Only the worst ${digits(MOST_RESULTS)} of ${digits(found)} findings are here: GitHub takes no more.`;
  return [
    ...unanalysed.map(({ file, reason }) => ({
      level: 'warning',
      message: message(`${file} was not analysed: ${reason}`),
      locations: [location(file)],
    })),
    ...[...warnings, ...(found > MOST_RESULTS ? [cut] : [])].map((text) => ({
      level: 'warning',
      message: message(text),
    })),
    ...[...(leftOut.length > 0 ? [`${leftOutFilesText(leftOut)}.`] : []), ...provedLines(report), ...notes].map(
      (text) => ({
        level: 'note',
        message: message(text),
      }),
    ),
  ];
}

/** Baselined findings are left out: GitHub reads neither `suppressions` nor `baselineState`, and would raise them. */
export function renderSarif(report: GatedReport): string {
  const version = ownVersion();
  const findings = shownFindings(report);
  const run = {
    tool: { driver: { name: 'testworth', version, semanticVersion: version, rules: RULE_INFO.map(descriptor) } },
    invocations: [
      { executionSuccessful: !report.stoppedBy, toolExecutionNotifications: notifications(report, findings.length) },
    ],
    columnKind: 'utf16CodeUnits',
    results: findings.slice(0, MOST_RESULTS).map(result),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, null, 2)}\n`;
}

/** For the same reason, an accepted finding is a note of the run and no result. */
export function renderDiffSarif(report: DiffReport): string {
  const notes = acceptedFindings(report).map((finding) => `Accepted: ${acceptedText(finding)}`);
  return renderSarif({ ...report, notes });
}

export function renderProofSarif(report: ProofReport): string {
  return renderSarif(withGapWarnings(report));
}
