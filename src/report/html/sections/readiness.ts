import { SEVERITIES } from '../../../model/findings.js';
import type { AuditReport } from '../../../model/reports.js';
import { foundFacts } from '../../audit-text.js';
import { digits, plural } from '../../terminal/text.js';
import { markup, prose, type Content, type Markup } from '../markup.js';
import { badge, capitalised } from '../parts.js';

const VERDICTS = {
  ready: { tone: 'good', title: 'Ready: fit to release on' },
  conditional: { tone: 'fair', title: 'Conditional: review before release' },
  blocked: { tone: 'bad', title: 'Blocked: not fit to release on' },
};

function fact(name: string, value: Content): Content {
  return markup`<div><dt>${name}</dt><dd>${value}</dd></div>`;
}

function gaps({ unanalysed, warnings }: AuditReport): Content {
  const counts = [
    ...(unanalysed.length > 0 ? [`${plural(unanalysed.length, 'file')} not analysed`] : []),
    ...(warnings.length > 0 ? [plural(warnings.length, 'warning')] : []),
  ];
  return counts.length > 0 && fact('Gaps', markup`<a href="#gaps">${counts.join(', ')}</a>`);
}

function facts(report: AuditReport): Content {
  const { summary, baseline, gate } = report;
  const outcome = `${gate.passed ? 'Passed' : 'Failed'} (fails on ${gate.failOn})`;
  return [
    foundFacts(report).map(([name, text]) => fact(name, text)),
    fact('Gate', gate.failOn === 'never' ? 'Off' : outcome),
    baseline && fact('Baseline', `${digits(baseline.known)} known, ${digits(baseline.gone)} gone`),
    summary.suppressed > 0 && fact('Suppressed', plural(summary.suppressed, 'finding')),
    gaps(report),
  ];
}

/** The top of the page: the verdict, and what it rests on. */
export function readiness(report: AuditReport): Markup {
  const { summary, assessment, baseline } = report;
  const { status, reason } = assessment.readiness;
  const { tone, title } = VERDICTS[status];
  const counts = SEVERITIES.map(
    (severity) => markup`<div><dt>${badge(severity)}</dt><dd>${digits(summary.findings[severity])}</dd></div>`,
  );
  return markup`<div class="readiness ${tone}">
    <div class="verdict">
      <p class="eyebrow">Release readiness</p>
      <h1>${title}</h1>
      <p>${prose(capitalised(reason))}</p>
    </div>
    <div><p class="eyebrow">${baseline ? 'New findings' : 'Findings'}</p><dl class="counts">${counts}</dl></div>
    <dl class="facts">${facts(report)}</dl>
  </div>`;
}
