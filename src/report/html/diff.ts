import type { DiffReport } from '../../model/diff.js';
import { gateLine } from '../audit-text.js';
import { comparedText, testsText } from '../diff-text.js';
import { digits } from '../terminal/text.js';
import type { Renderer } from '../view.js';
import { renderPage } from './page.js';
import { findingsSection } from './sections/findings.js';
import { gapsSection } from './sections/gaps.js';
import { banner, severityCounts } from './sections/readiness.js';

export const renderDiffHtml: Renderer<DiffReport> = (report) => {
  const { gate, summary, unanalysed } = report;
  const whenPassed = unanalysed.length > 0 ? 'fair' : 'good';
  return renderPage({
    title: 'Test changes',
    top: banner(report, {
      tone: gate.passed ? whenPassed : 'bad',
      eyebrow: 'Test changes',
      title: gate.passed ? 'This change passes' : 'This change needs a review',
      reason: gateLine(report),
      counts: severityCounts(report),
      found: [
        ['Compared', comparedText(report)],
        ['Files that differ', digits(summary.files)],
        ['Tests', testsText(report)],
        ['Findings mended', digits(summary.mended)],
        ['Findings accepted', digits(summary.accepted)],
      ],
    }),
    sections: [gapsSection(report), findingsSection(report.findings, gate.minConfidence)],
  });
};
