import { unzipSync, zipSync } from 'fflate';
import writeXlsxFile from 'write-excel-file/universal';
import type { CellObject, Row, Sheet } from 'write-excel-file/universal';
import { PLATFORMS } from '../../model/smoke.js';
import type { SmokeReport } from '../../model/smoke.js';
import { compareText } from '../../model/words.js';
import { escapeControls } from '../terminal/escape.js';
import {
  CHECK_OUTCOMES,
  detailTable,
  filesOn,
  flowTable,
  PLATFORM_NAMES,
  riskTable,
  tierTable,
  timingNote,
} from './tables.js';
import type { Table, Value } from './tables.js';

const NARROWEST = 8;
const WIDEST = 70;
/** Excel calls a workbook with a longer cell damaged. */
const LONGEST_CELL = 32_767;
/** A zip entry holds a local time, so one without a zone is the same bytes everywhere. */
const ENTRY_TIME = '2000-01-01T12:00:00';

function storedText(raw: string): string {
  // A spreadsheet reads `_x0041_` as the letter A.
  const text = escapeControls(raw).replaceAll(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
  if (text.length > LONGEST_CELL) return `${text.slice(0, LONGEST_CELL - 1)}…`;
  // The library looks strings up in a plain object, which loses `constructor`. It drops the NUL when it writes.
  return text in Object.prototype ? `${text}\0` : text;
}

/** The text format keeps `=1+1` from becoming a formula even when someone edits the cell. */
function cellOf(value: Value): CellObject {
  if (typeof value === 'number') return { type: Number, value, alignVertical: 'top' };
  return { type: String, value: storedText(value), format: '@', alignVertical: 'top' };
}

function rowsOf({ header, rows }: Table, wrap: boolean): Row[] {
  return [
    header.map((title): CellObject => ({ ...cellOf(title), fontWeight: 'bold', backgroundColor: '#E8EAED' })),
    ...rows.map((row) => row.map((value) => (value === '' ? null : { ...cellOf(value), wrap }))),
  ];
}

function widthsOf({ header, rows }: Table): { width: number }[] {
  return header.map((title, index) => {
    const widest = rows.reduce((most, row) => Math.max(most, String(row[index]).length), title.length);
    return { width: Math.min(Math.max(widest + 3, NARROWEST), WIDEST) };
  });
}

function tab(title: string, table: Table): Sheet<Blob> {
  return { sheet: title, data: rowsOf(table, true), columns: widthsOf(table), stickyRowsCount: 1 };
}

/** Long text comes last in each row under the tiers, where it can run on over the empty cells. */
function summaryTab(report: SmokeReport): Sheet<Blob> {
  const checks = report.checks.flatMap(({ status, title, concerns }) => [
    [CHECK_OUTCOMES[status], title],
    ...concerns.map(({ file, detail }) => ['', '', file === null ? detail : `${file}: ${detail}`]),
  ]);
  const notes = [
    timingNote(report),
    ...report.unanalysed.map(({ file, reason }) => `Not analysed: ${file}: ${reason}`),
    ...report.warnings.map((warning) => `Warning: ${warning}`),
    ...report.notes,
  ];
  const below: Table[] = [
    flowTable(report),
    { header: ['Outcome', 'Check'], rows: checks },
    { header: ['Notes'], rows: notes.map((note) => [note]) },
  ];
  const tiers = tab('Summary', tierTable(report));
  const rest = below.filter(({ rows }) => rows.length > 0).flatMap((table) => [[], ...rowsOf(table, false)]);
  return { ...tiers, data: [...tiers.data, ...rest], columns: tiers.columns?.with(0, { width: 20 }) };
}

export async function workbookOf(report: SmokeReport): Promise<Uint8Array> {
  const platforms = PLATFORMS.filter((key) => key === 'ios' || key === 'android' || report.platforms.includes(key));
  const tabs = [
    summaryTab(report),
    ...platforms.map((platform) => tab(`${PLATFORM_NAMES[platform]} Detail`, detailTable(filesOn(report, platform)))),
    tab('Flaky Report', riskTable(report)),
  ];
  const archive = await writeXlsxFile(tabs).toBlob();
  // The library stamps each entry with the present time, so they are packed again.
  const entries = Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer())));
  const ordered = entries.toSorted(([a], [b]) => compareText(a, b));
  return zipSync(Object.fromEntries(ordered), { mtime: ENTRY_TIME });
}
