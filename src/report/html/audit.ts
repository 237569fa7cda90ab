import type { AuditReport } from '../../model/reports.js';
import type { Renderer } from '../view.js';
import { renderPage } from './page.js';
import { checksSection } from './sections/checks.js';
import { coverageSection } from './sections/coverage.js';
import { findingsSection } from './sections/findings.js';
import { gapsSection } from './sections/gaps.js';
import { quickWinsSection, worstSection } from './sections/priorities.js';
import { pyramidSection } from './sections/pyramid.js';
import { ratingsSection } from './sections/ratings.js';
import { readiness } from './sections/readiness.js';
import { resultsSection } from './sections/results.js';

export const renderHtml: Renderer<AuditReport> = (report) => {
  // With no coverage report, the note on how to make one stands in its place.
  const { coverageHints = [] } = report;
  return renderPage({
    title: 'Test suite audit',
    top: readiness(report),
    sections: [
      worstSection(report.assessment.headlines),
      ratingsSection(report.assessment.ratings),
      pyramidSection(report.pyramid),
      coverageSection(report.coverage, coverageHints),
      resultsSection(report.results),
      checksSection(report),
      quickWinsSection(report.assessment.quickWins),
      gapsSection({ ...report, notes: report.notes.filter((note) => !coverageHints.includes(note)) }),
      findingsSection(report.findings, report.gate.minConfidence),
    ],
  });
};
