/** The Markdown page beside the CSV. */
import { groupBy } from '../../model/group.js';
import { isDeletion, placeOf, type PruneReport, type PruneRow, UNREAD_CAUSES } from '../../model/prune.js';
import { compareText } from '../../model/words.js';
import { bullets, code, prose, stack, table, text } from '../markdown/syntax.js';
import { digits, plural } from '../terminal/text.js';
import { COUNT_HEADINGS, countCells } from './counts.js';

const TOP = 5;

function section(title: string, body: string[], ifEmpty?: string): string[] {
  if (body.length > 0) return stack([`## ${title}`], body);
  return ifEmpty ? stack([`## ${title}`], [ifEmpty]) : [];
}

/** A sure deletion of a test that runs saves time; of the skipped, the longest skipped is missed least. */
function bestDeletions(rows: readonly PruneRow[]): string[] {
  const rank = ({ verdict, confidence }: PruneRow): number => {
    if (confidence !== 'HIGH') return 2;
    return verdict === 'DELETE_SKIPPED' ? 1 : 0;
  };
  const best = rows
    .filter((row) => isDeletion(row) && row.confidence !== 'LOW')
    .toSorted((a, b) => rank(a) - rank(b) || compareText(a.skip_date || 'unknown', b.skip_date || 'unknown'))
    .slice(0, TOP)
    .map((row) => [
      code(placeOf(row)),
      text(row.test_name),
      `${row.verdict}, ${row.confidence}`,
      row.existing_coverage ? code(row.existing_coverage) : prose(row.reason),
    ]);
  return best.length > 0 ? table(['Test', 'Title', 'Verdict', 'Evidence'], best) : [];
}

function commonest<Item>(rows: readonly Item[], keyOf: (row: Item) => string): [string, Item[]][] {
  return [...groupBy(rows, keyOf)].toSorted(([a, inA], [b, inB]) => inB.length - inA.length || compareText(a, b));
}

function filesToCover(rows: readonly PruneRow[]): string[] {
  const uncovered = rows.filter(({ verdict }) => verdict === 'WRITE_NEW');
  const files = commonest(uncovered, ({ file }) => file).slice(0, TOP);
  const cells = files.map(([file, own]) => [code(file), digits(own.length)]);
  return cells.length > 0 ? table(['File', 'WRITE_NEW'], cells, 1) : [];
}

function causeOf({ verdict, reason, unread }: PruneRow): string {
  if (unread?.length) return 'Something was not read';
  if (/\(citation (?:malformed|unverified)\)/.test(reason)) return 'The citation did not hold';
  if (reason.startsWith('No assertion')) return 'No assertion was found in the test';
  return verdict === 'PARTIAL' ? 'A lower test checks only some of it' : 'No lower test was found to check it';
}

function whyLow(rows: readonly PruneRow[]): string[] {
  const low = rows.filter(({ confidence }) => confidence === 'LOW');
  const cells = commonest(low, causeOf).map(([cause, own]) => [
    cause,
    `${code(placeOf(own[0]!))}: ${prose(own[0]!.reason)}`,
    digits(own.length),
  ]);
  return cells.length > 0 ? table(['Cause', 'For example', 'Tests'], cells, 2) : [];
}

/** A row counts once for each of its causes. */
function whatWasUnread(rows: readonly PruneRow[]): string[] {
  const cells = Object.entries(UNREAD_CAUSES)
    .map(([key, cause]) => ({ key, cause, own: rows.filter(({ unread }) => unread?.some((one) => one.cause === key)) }))
    .filter(({ own }) => own.length > 0)
    .toSorted((one, other) => other.own.length - one.own.length)
    .map(({ key, cause, own }) => {
      const clauses = own.flatMap(({ unread = [] }) => unread.filter((one) => one.cause === key));
      const [[what, same] = ['', []]] = commonest(clauses, (one) => one.what);
      return [cause, `${prose(what)} (${digits(same.length)})`, digits(own.length)];
    });
  return cells.length > 0 ? table(['Cause', 'Most often', 'Tests'], cells, 2) : [];
}

export function renderSummary({ rows, folder = '.', lacked, warnings, unanalysed }: PruneReport): string {
  const files = new Set(rows.map(({ file }) => file)).size;
  const lines = stack(
    ['<!-- testworth prune summary, format 1 -->'],
    [`# Browser tests in ${code(folder)}`],
    [`Total: ${plural(rows.length, 'test')} in ${plural(files, 'file')}.`],
    table(COUNT_HEADINGS, countCells(rows), 1),
    section('What the analysis lacked', bullets(lacked.map(prose))),
    section('Warnings', bullets(warnings.map(prose))),
    section('Files not analysed', bullets(unanalysed.map(({ file, reason }) => `${code(file)}: ${text(reason)}`))),
    section('Best deletions', bestDeletions(rows), 'No test can go yet.'),
    section('Files with most WRITE_NEW', filesToCover(rows), 'No row is WRITE_NEW.'),
    section('Why the LOW rows are low', whyLow(rows), 'No row is LOW.'),
    section('What was not read', whatWasUnread(rows)),
  );
  return `${lines.join('\n')}\n`;
}
