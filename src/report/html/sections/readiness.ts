import { SEVERITIES } from '../../../model/findings.js';
import type { AuditReport } from '../../../model/reports.js';
import { digits, plural } from '../../terminal/text.js';
import { markup, prose, type Content, type Markup } from '../markup.js';
import { badge, capitalised } from '../parts.js';

const VERDICTS = {
  ready: { tone: 'good', title: 'Ready to release on' },
  conditional: { tone: 'fair', title: 'Conditional: review before release' },
  blocked: { tone: 'bad', title: 'Blocked: not fit to release on' },
};

function fact(name: string, value: Content): Content {
  return value !== '' && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`;
}

function gaps({ unanalysed, warnings }: AuditReport): Content {
  const counts = [
    ...(unanalysed.length > 0 ? [`${plural(unanalysed.length, 'file')} not analysed`] : []),
    ...(warnings.length > 0 ? [plural(warnings.length, 'warning')] : []),
  ];
  return counts.length > 0 && fact('Gaps', markup`<a href="#gaps">${counts.join(', ')}</a>`);
}

function facts(report: AuditReport): Content {
  const { scope, changedSince, summary, baseline, gate } = report;
  const since = changedSince === null ? '' : `, changed since ${changedSince}`;
  const outcome = `${gate.passed ? 'Passed' : 'Failed'} (fails on ${gate.failOn})`;
  return [
    fact('Scope', (scope.join(', ') || 'The whole project') + since),
    fact('Tests', `${digits(summary.tests)} in ${plural(summary.files, 'file')}`),
    fact('Stacks', summary.stacks.join(', ')),
    fact('Frameworks', summary.frameworks.join(', ')),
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
  // An empty scope has no bad findings, which is no reason to release.
  const nothingToJudge = summary.tests === 0 && status === 'ready';
  const { tone, title } = nothingToJudge ? { tone: 'none', title: 'No tests found' } : VERDICTS[status];
  const counts = SEVERITIES.map(
    (severity) => markup`<div><dt>${badge(severity)}</dt><dd>${digits(summary.findings[severity])}</dd></div>`,
  );
  return markup`<div class="readiness ${tone}">
    <div class="verdict">
      <p class="eyebrow">Release readiness</p>
      <h1>${title}</h1>
      <p>${nothingToJudge ? 'There is no test in this scope to judge.' : prose(capitalised(reason))}</p>
    </div>
    <div><p class="eyebrow">${baseline ? 'New findings' : 'Findings'}</p><dl class="counts">${counts}</dl></div>
    <dl class="facts">${facts(report)}</dl>
  </div>`;
}
