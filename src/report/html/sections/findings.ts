import { isAsSureAs, SEVERITIES, type Confidence, type Finding } from '../../../model/findings.js';
import { compareText } from '../../../model/words.js';
import { findRule } from '../../../rules/index.js';
import { earlierOf, sidedPlace } from '../../diff-text.js';
import { chainOf } from '../../mock-text.js';
import { breakOf, proofOf } from '../../proof-evidence.js';
import { isOfChange } from '../../selection.js';
import { escapeControls } from '../../terminal/escape.js';
import { digits } from '../../terminal/text.js';
import type { CodeLine, FindingData, Row } from '../browser/data.js';
import { dataElement, markup, type Content, type Markup } from '../markup.js';
import type { Section } from '../page.js';
import { badge } from '../parts.js';

const EFFORTS = { S: 'Small', M: 'Medium', L: 'Large' };
const MOST_BROKEN_LINES = 20;

function shown(text: string): string {
  return text.split('\t').map(escapeControls).join('\t');
}

function changeOf(finding: Finding): Pick<Row, 'accept' | 'before'> {
  if (!isOfChange(finding)) return {};
  const earlier = earlierOf(finding)?.excerpt;
  return {
    accept: finding.accepted || `--accept ${finding.fingerprint}`,
    before: earlier && { firstLine: earlier.firstLine, code: earlier.lines.map((text) => [shown(text)]) },
  };
}

function runOf(finding: Finding): Pick<Row, 'broken' | 'proof' | 'isProved'> {
  const [broken, proof] = [breakOf(finding, MOST_BROKEN_LINES), proofOf(finding)];
  return {
    ...(broken && {
      broken: {
        elsewhere: broken.elsewhere && escapeControls(broken.elsewhere),
        rows: broken.rows.map((row) => ({ ...row, text: shown(row.text) })),
      },
    }),
    ...(proof.length > 0 && { proof: proof.map(([label, text]) => [label, escapeControls(text)]) }),
    ...(finding.proved && { isProved: true }),
  };
}

function codeOf({ excerpt, line, column, endLine, endColumn }: Finding): CodeLine[] {
  return excerpt.lines.map((text, index) => {
    if (excerpt.firstLine + index !== line) return [shown(text)];
    const [from, to] = [column - 1, endLine === line ? Math.max(column, endColumn) - 1 : text.length];
    return [shown(text.slice(0, from)), shown(text.slice(from, to)), shown(text.slice(to))];
  });
}

function dataOf(findings: readonly Finding[], minConfidence: Confidence): FindingData {
  const texts = new Map<string, number>();
  const share = (text: string): number => {
    const index = texts.get(text) ?? texts.size;
    texts.set(text, index);
    return index;
  };
  const rows = findings.map((finding): Row => ({
    rule: finding.rule,
    severity: finding.severity,
    place: escapeControls(sidedPlace(finding)),
    test: escapeControls(finding.test ?? ''),
    message: escapeControls(finding.message),
    chain: finding.mock && chainOf(finding).map(([label, text]) => [label, escapeControls(text)]),
    why: share(findRule(finding.rule)?.why ?? ''),
    fix: share(finding.fix),
    effort: EFFORTS[finding.effort],
    unsure: finding.confidence === 'low' || !isAsSureAs(finding.confidence, minConfidence),
    baselined: finding.baselined,
    firstLine: finding.excerpt.firstLine,
    code: codeOf(finding),
    ...changeOf(finding),
    ...runOf(finding),
  }));
  return { rows, texts: [...texts.keys()].map(escapeControls) };
}

function toggle(name: 'unsure' | 'baselined', label: string, rows: Row[], on: boolean): Content {
  const count = rows.filter((row) => row[name]).length;
  if (count === 0) return null;
  return markup`<label><input type="checkbox" role="switch" name="${name}"${on && ' checked'}>${label} (${digits(count)})</label>`;
}

function filters(rows: Row[], minConfidence: Confidence): Markup {
  const rules = [...new Set(rows.map(({ rule }) => rule))].toSorted(compareText);
  const severities = SEVERITIES.filter((severity) => rows.some((row) => row.severity === severity)).map(
    (severity) =>
      markup`<label><input type="checkbox" name="severity" value="${severity}" checked>${badge(severity)}</label>`,
  );
  return markup`<form id="filters" role="search" autocomplete="off" hidden>
    <div class="fields">
      <input id="text" type="search" aria-label="Search findings" aria-keyshortcuts="/" placeholder="Search paths, tests, messages and code">
      <select id="rule" name="rule" aria-label="Rule"><option value="">All rules</option>${rules.map((rule) => markup`<option>${rule}</option>`)}</select>
      <button id="clear" type="button">Reset</button>
    </div>
    <div class="choices">
      <div role="group" aria-label="Severity">${severities}</div>
      <div role="group" aria-label="Also show">
        ${toggle('unsure', 'Less certain', rows, minConfidence === 'low')}${toggle('baselined', 'In the baseline', rows, false)}
      </div>
    </div>
  </form>`;
}

export function findingsSection(findings: readonly Finding[], minConfidence: Confidence): Section {
  const heading = { id: 'findings', title: 'Findings' };
  if (findings.length === 0) return { ...heading, body: markup`<p class="card empty">No findings.</p>` };
  const data = dataOf(findings, minConfidence);
  const body = markup`<div class="card">
    ${filters(data.rows, minConfidence)}
    <p id="status" role="status">This list needs JavaScript, which is off or blocked here. Save the file and open it in a browser.</p>
    <div id="list"></div>
    <p id="empty" class="empty" hidden>No finding matches these filters.</p>
    <button id="more" type="button" hidden></button>
  </div>
  ${dataElement('finding-data', data)}`;
  return { ...heading, lead: 'Worst first.', body };
}
