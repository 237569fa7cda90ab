import type { MockFile, MockReport } from '../../model/mock-report.js';
import { foundFacts } from '../audit-text.js';
import { affectedText, effectivenessText, FILE_HEADS, fileFigures, fileLists, rewriteLine } from '../mock-text.js';
import { plural } from '../terminal/text.js';
import type { Renderer } from '../view.js';
import { markup, type Content, type Markup } from './markup.js';
import { renderPage, type Section } from './page.js';
import { badge, figureTable, findingsLink } from './parts.js';
import { checksSection } from './sections/checks.js';
import { findingsSection } from './sections/findings.js';
import { gapsSection } from './sections/gaps.js';
import { banner } from './sections/readiness.js';

const PRIORITY_TONES = { P0: 'critical', P1: 'high', P2: 'medium' } as const;

function top(report: MockReport): Markup {
  const { effectiveness, rewriteRequired, affectedLines, priorities } = report;
  const measured = affectedLines > 0 ? 'fair' : 'good';
  return banner(report, {
    tone: rewriteRequired ? 'bad' : effectiveness === null ? 'none' : measured,
    eyebrow: 'Test effectiveness',
    title: effectiveness === null ? 'Nothing to measure' : `${effectivenessText(report)} effective`,
    reason: `${affectedText(report)}. ${rewriteLine(report)}`,
    counts: (['P0', 'P1', 'P2'] as const).map((each) => [badge(PRIORITY_TONES[each], each), priorities[each]]),
    found: foundFacts(report),
  });
}

function fileRow(file: MockFile): Content[] {
  return [findingsLink(markup`<code>${file.file}</code>`, '', file.file), ...fileFigures(file)];
}

function filesSection({ id, title, files }: ReturnType<typeof fileLists>[number]): Section {
  const caption = `${plural(files.length, 'file')}, by priority, then lowest effectiveness`;
  const table = figureTable(caption, ['File', ...FILE_HEADS], files.map(fileRow));
  return { id, title, body: markup`<div class="card files">${table}</div>` };
}

function splitSection({ advice }: MockReport): Section | null {
  const rows = advice.map(
    ({ file, message }) => markup`<li>${badge('info', 'Advice')}<p><code>${file}</code> ${message}</p></li>`,
  );
  return rows.length > 0
    ? { id: 'split', title: 'Files to split', body: markup`<ul class="card rows">${rows}</ul>` }
    : null;
}

export const renderMocksHtml: Renderer<MockReport> = (report) =>
  renderPage({
    title: 'Mock analysis',
    top: top(report),
    sections: [
      ...fileLists(report).map(filesSection),
      splitSection(report),
      checksSection(report),
      gapsSection(report),
      findingsSection(report.findings, report.gate.minConfidence),
    ],
  });
