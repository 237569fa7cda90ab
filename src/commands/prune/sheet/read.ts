/** Reads a CSV of rows, also as a spreadsheet saves it. */
import { CsvError, parse } from 'csv-parse/sync';
import { decodeExactly } from '../../../host/decode.js';
import { InputError } from '../../../model/errors.js';
import { PRUNE_CONFIDENCES, type PruneRow, VERDICTS } from '../../../model/prune.js';
import { COLUMNS, HEADER, unguarded } from './csv.js';

export interface Sheet {
  rows: PruneRow[];
  /** The cells of further columns: the header's, then each row's. */
  added: string[][];
  /** The records above the header, such as a title. */
  above: string[][];
}

const DELIMITERS = [',', ';', '\t', '|'];

function columnOf(heading: string): string {
  return heading
    .trim()
    .toLowerCase()
    .replaceAll(/[\s-]+/g, '_');
}

function isHeader(cells: readonly string[]): boolean {
  const names = new Set(cells.map(columnOf));
  return COLUMNS.filter((column) => names.has(column)).length > 2;
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

function recordsOf(bytes: Buffer, shown: string): string[][] {
  const text = decodeExactly(bytes);
  if (text === undefined) throw new InputError(`${shown} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".`);
  try {
    const lines = text.split(/[\r\n]+/);
    const headerBy = (mark: string): string | undefined =>
      lines.find((line) => isHeader(line.replaceAll('"', '').split(mark)));
    const delimiter = DELIMITERS.find(headerBy) ?? ',';
    return parse(text, {
      delimiter,
      // Otherwise a leading space belongs to its title.
      ltrim: headerBy(delimiter)?.includes(`${delimiter} `) ?? false,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`${shown}: ${error.message}. Give --verify a CSV that testworth prune wrote.`);
  }
}

export function readSheet(bytes: Buffer, shown: string): Sheet {
  const records = recordsOf(bytes, shown);
  const start = records.findIndex(isHeader);
  const header = records[start] ?? [];
  const names = header.map(columnOf);
  const missing = COLUMNS.filter((column) => !names.includes(column));
  if (missing.length > 0) {
    const cause = start < 0 ? 'has no header' : `lacks the column ${missing.join(', ')}`;
    throw new InputError(`${shown} ${cause}. Its first row must name: ${HEADER}`);
  }
  const twice = COLUMNS.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) throw new InputError(`${shown} has the column ${twice} twice. Remove or rename one.`);

  const body = records
    .map((cells, at) => ({ cells: cells.map(unguarded), where: `${shown}, row ${at + 1}` }))
    .filter(({ cells }, at) => at > start && !cells.every(isBlank));
  const rows = body.map(({ cells, where }) => {
    if (!cells.slice(header.length).every(isBlank)) {
      throw new InputError(`${where} has more cells than the header. Put quotes around a cell that holds a separator.`);
    }
    return rowOf((column) => cells[names.indexOf(column)] ?? '', where);
  });
  const table = [header.map(unguarded), ...body.map(({ cells }) => cells)];
  const known = new Set<string>(COLUMNS);
  const further = [...names.keys()].filter((at) => !known.has(names[at]!) && table.some((cells) => cells[at]));
  return {
    rows,
    added: table.map((cells) => further.map((at) => cells[at] ?? '')),
    above: records.slice(0, start).filter((cells) => !cells.every(isBlank) && !cells[0]!.startsWith('sep=')),
  };
}

function rowOf(cell: (column: keyof PruneRow) => string, where: string): PruneRow {
  const choice = <Name extends string>(column: keyof PruneRow, names: readonly Name[]): Name => {
    const found = names.find((name) => name.toLowerCase() === columnOf(cell(column)));
    if (found) return found;
    throw new InputError(`${where}: "${cell(column)}" is no ${column}. Use one of ${names.join(', ')}.`);
  };
  // A spreadsheet may group the digits, or add decimal zeros.
  const digits = /^(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)(?:[.,]00?)?$/.exec(cell('line').trim())?.[1];
  if (!digits) throw new InputError(`${where}: "${cell('line')}" is no line number. Correct the cell.`);
  return {
    file: cell('file').trim(),
    line: Number(digits.replaceAll(/\D/g, '')),
    test_name: cell('test_name'),
    verdict: choice('verdict', VERDICTS),
    confidence: choice('confidence', PRUNE_CONFIDENCES),
    skip_date: cell('skip_date').trim(),
    skip_ticket: cell('skip_ticket').trim(),
    existing_coverage: cell('existing_coverage').trim(),
    auditor_note: cell('auditor_note'),
    reason: cell('reason'),
    suggested_action: cell('suggested_action'),
  };
}
