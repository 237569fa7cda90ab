import type { ProofReport } from '../../model/proof.js';
import { gateLine } from '../audit-text.js';
import {
  breaksText,
  depthText,
  gapCounts,
  gapLists,
  gated,
  hasGaps,
  scopeText,
  stopLines,
  uncheckedOf,
} from '../proof-text.js';
import { digits, plural } from '../terminal/text.js';
import type { Renderer } from '../view.js';
import { renderPage } from './page.js';
import { capitalised } from './parts.js';
import { findingsSection } from './sections/findings.js';
import { gapsSection } from './sections/gaps.js';
import { proofSection } from './sections/proof-map.js';
import { banner, severityCounts } from './sections/readiness.js';

function titleOf({ summary, stoppedBy }: ProofReport): string {
  const { functions, run, checked, unknown } = summary;
  if (stoppedBy !== null) return `Stopped early, with ${digits(unknown)} of ${plural(functions, 'function')} unknown`;
  if (functions === 0) return 'No function to break';
  if (unknown === functions) return 'No function could be judged';
  return `Tests run ${plural(run, 'function')}, and check ${digits(checked)}`;
}

export const renderProofHtml: Renderer<ProofReport> = (report) => {
  const { gate, summary } = report;
  const shared = gated(report);
  const lists = gapLists(report, true);
  const isClean = !hasGaps(report) && uncheckedOf(summary) + summary.statuses.survived === 0;
  const whenPassed = isClean ? 'good' : 'fair';
  return renderPage({
    title: 'What the tests notice',
    top: banner(shared, {
      tone: gate.passed ? whenPassed : 'bad',
      eyebrow: 'With the code broken',
      title: titleOf(report),
      reason: [...stopLines(report), gateLine(shared), ...gapCounts(report)].join(' '),
      counts: severityCounts(shared),
      found: [
        ['Scope', scopeText(report)],
        ['Depth', capitalised(depthText(report))],
        ['Tried', breaksText(report)],
        ['Time', `${report.duration.toFixed(1)} s`],
      ],
    }),
    sections: [proofSection(report), gapsSection(shared, lists), findingsSection(report.findings, gate.minConfidence)],
  });
};
