import type { SmokeReport } from '../../model/smoke.js';
import type { Renderer } from '../view.js';
import { overallMarkdown, platformMarkdown } from './markdown.js';

interface SmokeDocument {
  /** Relative to the output folder. */
  path: string;
  content: string | Uint8Array;
}

export const renderSmokeMarkdown: Renderer<SmokeReport> = (report, { verbose }) => overallMarkdown(report, verbose);

export async function smokeDocuments(report: SmokeReport, options: { workbook: boolean }): Promise<SmokeDocument[]> {
  const pages = [
    { path: 'reports/smoke-plan.md', content: overallMarkdown(report, false) },
    ...report.platforms.map((platform) => ({
      path: `reports/smoke-plan-${platform}.md`,
      content: platformMarkdown(report, platform),
    })),
  ];
  if (!options.workbook) return pages;
  const { workbookOf } = await import('./workbook.js');
  return [...pages, { path: 'reports/smoke-plan.xlsx', content: await workbookOf(report) }];
}
