import { SEVERITIES } from '../../../model/findings.js';
import type { AuditReport } from '../../../model/reports.js';
import { foundFacts, provedText } from '../../audit-text.js';
import type { GatedReport } from '../../selection.js';
import { digits, plural } from '../../terminal/text.js';
import { markup, prose, type Content, type Markup } from '../markup.js';
import { badge, capitalised } from '../parts.js';

const VERDICTS = {
  ready: { tone: 'good', title: 'Ready: fit to release on' },
  conditional: { tone: 'fair', title: 'Conditional: review before release' },
  blocked: { tone: 'bad', title: 'Blocked: not fit to release on' },
};

function fact(name: Content, value: Content): Content {
  return markup`<div><dt>${name}</dt><dd>${value}</dd></div>`;
}

function gaps({ unanalysed, warnings }: GatedReport): Content {
  const counts = [
    ...(unanalysed.length > 0 ? [`${plural(unanalysed.length, 'file')} not analysed`] : []),
    ...(warnings.length > 0 ? [plural(warnings.length, 'warning')] : []),
  ];
  return counts.length > 0 && fact('Gaps', markup`<a href="#gaps">${counts.join(', ')}</a>`);
}

function facts(report: GatedReport, found: Verdict['found']): Content {
  const { summary, baseline = null, gate, stoppedBy } = report;
  const { suppressed = 0, proofs = null } = summary;
  const whenPassed = stoppedBy ? 'Incomplete' : 'Passed';
  const outcome = `${gate.passed ? whenPassed : 'Failed'} (fails on ${gate.failOn})`;
  return [
    found.map(([name, text]) => fact(name, text)),
    fact('Gate', gate.failOn === 'never' ? 'Off' : outcome),
    baseline && fact('Baseline', `${digits(baseline.known)} known, ${digits(baseline.gone)} gone`),
    suppressed > 0 && fact('Suppressed', plural(suppressed, 'finding')),
    proofs && fact('Verdicts of prove', provedText(proofs)),
    gaps(report),
  ];
}

interface Verdict {
  tone: string;
  eyebrow: string;
  title: string;
  reason: string;
  counts: [label: Markup, findings: number][];
  found: [label: string, text: string][];
}

/** The top of a page: the verdict, and what it rests on. */
export function banner(report: GatedReport, { tone, eyebrow, title, reason, counts, found }: Verdict): Markup {
  const figures = counts.map(([label, count]) => fact(label, digits(count)));
  return markup`<div class="readiness ${tone}">
    <div class="verdict">
      <p class="eyebrow">${eyebrow}</p>
      <h1>${title}</h1>
      <p>${prose(capitalised(reason))}</p>
    </div>
    <div><p class="eyebrow">${report.baseline ? 'New findings' : 'Findings'}</p><dl class="counts">${figures}</dl></div>
    <dl class="facts">${facts(report, found)}</dl>
  </div>`;
}

export function severityCounts({ summary }: GatedReport): Verdict['counts'] {
  return SEVERITIES.map((severity) => [badge(severity), summary.findings[severity]]);
}

export function readiness(report: AuditReport): Markup {
  const { status, reason } = report.assessment.readiness;
  return banner(report, {
    ...VERDICTS[status],
    eyebrow: 'Release readiness',
    reason,
    counts: severityCounts(report),
    found: foundFacts(report),
  });
}
