import type { AuditResults } from '../../../model/reports.js';
import { resultsLine, resultTables } from '../../results-text.js';
import { markup } from '../markup.js';
import type { Section } from '../page.js';
import { figureTable } from '../parts.js';

export function resultsSection(results: AuditResults | undefined): Section | null {
  if (!results) return null;
  const cards = resultTables(results).map(
    ({ title, heads, rows }) => markup`<div class="card">${figureTable(title, heads, rows)}</div>`,
  );
  return { id: 'results', title: 'Results', lead: resultsLine(results), body: cards };
}
