import type { AuditReport } from '../../model/reports.js';
import { resultsLine, resultTables } from '../results-text.js';
import { details, stack, table, text } from './syntax.js';

export function suppliedResults({ results }: AuditReport): string[] {
  if (!results) return [];
  const tables = resultTables(results).map(({ title, heads, rows }) =>
    details(
      title,
      table(
        heads,
        rows.map((cells) => cells.map(text)),
        heads.length - 1,
      ),
    ),
  );
  return stack(['### Results'], [resultsLine(results)], ...tables);
}
