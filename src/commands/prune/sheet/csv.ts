/** Rows as RFC 4180 text. */
import { stringify } from 'csv-stringify/sync';
import type { PruneRow } from '../../../model/prune.js';

export const COLUMNS = [
  'file',
  'line',
  'test_name',
  'verdict',
  'confidence',
  'skip_date',
  'skip_ticket',
  'existing_coverage',
  'auditor_note',
  'reason',
  'suggested_action',
] as const satisfies (keyof PruneRow)[];

export const HEADER = COLUMNS.join(',');

function guarded(cell: string): string {
  return /^[=+\-@]/.test(cell) ? `'${cell}` : cell;
}

export function unguarded(cell: string): string {
  return cell.replace(/^'(?=[=+\-@])/, '');
}

/** `added` holds the cells of columns that someone has added: the header's, then each row's. `above` precedes the header. */
export function csvOf(rows: readonly PruneRow[], added: readonly string[][] = [], above: string[][] = []): string {
  const records = [COLUMNS, ...rows.map((row) => COLUMNS.map((column) => String(row[column])))];
  const cells = records.map((record, at) => [...record, ...(added[at] ?? [])].map(guarded));
  return stringify([...above, ...cells], { record_delimiter: 'windows', quoted_match: /[\r\n]/ });
}
