import type { Pyramid } from '../model/assessment.js';
import type { FixableFinding } from '../model/findings.js';
import type { AuditSummary } from '../model/reports.js';
import { pyramidOf, pyramidShape } from '../rules/suite/pyramid-shape.js';
import { findingAbout } from './findings.js';

/** The pyramid of the files in scope. Only that of a whole project is judged: a folder of unit tests is narrow by design. */
export function judgePyramid(
  summary: Pick<AuditSummary, 'files' | 'layers'>,
  isWhole: boolean,
): { pyramid: Pyramid | null; findings: FixableFinding[]; judged: boolean } {
  if (summary.files === 0) return { pyramid: null, findings: [], judged: false };
  const { pyramid, shape } = pyramidOf(summary);
  const { unit, integration, e2e } = summary.layers;
  const message = `the pyramid is ${shape.verdict}: ${unit.files} unit, ${integration.files} integration and ${e2e.files} e2e files`;
  const { severity, fix, verdict } = shape;
  const findings = isWhole && severity ? [findingAbout(pyramidShape, '.', verdict, { message, severity, fix })] : [];
  return { pyramid, findings, judged: isWhole };
}
