/** What every row must satisfy before it is written. */
import { isDeletion, placeOf, type PruneConfidence, type PruneRow, type Verdict } from '../../../model/prune.js';
import { firstLineOf } from '../inventory/index.js';
import { browserTestsOf, stackIdOf } from '../inventory/kind.js';
import { citationIn, plainPath, type TestIndex } from '../inventory/lookup.js';

/** Why a row cannot stand as it is. */
export interface Fault {
  /** It is added to the reason, in brackets. */
  label: string;
  why: string;
  /** What to do before the test is removed. */
  remedy: string;
  verdict?: Verdict;
}

const CONFIDENCES: Record<Verdict, PruneConfidence[]> = {
  DELETE_SKIPPED: ['HIGH'],
  KEEP: ['HIGH', 'MEDIUM'],
  DELETE_COVERED: ['HIGH', 'MEDIUM'],
  PARTIAL: ['LOW'],
  WRITE_NEW: ['LOW'],
};

function cites({ verdict }: PruneRow): boolean {
  return verdict === 'DELETE_COVERED' || verdict === 'PARTIAL';
}

/** Doing it twice changes nothing more. */
export function downgraded(row: PruneRow, { label, remedy, verdict = row.verdict }: Fault): PruneRow {
  const reason = row.reason.includes(`(${label})`) ? row.reason : `${row.reason} (${label})`.trim();
  const action = row.verdict === 'KEEP' ? row.suggested_action : remedy;
  return { ...row, verdict, confidence: 'LOW', reason, suggested_action: action };
}

/** The places of the tests that are to go, which can cover nothing. */
export function doomedIn(rows: readonly PruneRow[]): Set<string> {
  return new Set(rows.filter(isDeletion).map(({ file, line }) => placeOf({ file: plainPath(file), line })));
}

export async function citationFault(row: PruneRow, index: TestIndex, doomed: Set<string>): Promise<Fault | undefined> {
  if (!cites(row)) return undefined;
  const remedy = `Find or write a lower test that covers it, then remove it block at ${placeOf(row)}`;
  const citation = citationIn(row.existing_coverage);
  if (!citation) return { label: 'citation malformed', why: `"${row.existing_coverage}" is not one path:line`, remedy };
  const unverified = (why: string, verdict: Verdict = 'PARTIAL'): Fault => ({
    label: 'citation unverified',
    why: `${row.existing_coverage} ${why}`,
    remedy,
    verdict,
  });
  const [cited] = await index.at(citation);
  if (!cited) return unverified("is no test's first line");
  const { file, test } = cited;
  if (test.status === 'skipped' || test.status === 'todo' || test.body === 'empty') return unverified('checks nothing');
  const place = placeOf({ file: file.path, line: firstLineOf(cited) });
  if (doomed.has(place) || place === placeOf(row)) return unverified('is to be removed itself');
  // A Cypress or Playwright file may hold tests that only call the API, which are lower tests.
  if (stackIdOf(file) !== 'web' && (await browserTestsOf(index.workspace, cited)).includes(test)) {
    return unverified('is a browser test');
  }
  const isSure = test.status === 'active' && test.body !== 'unparsed';
  return row.confidence === 'HIGH' && !isSure ? unverified('may not run', row.verdict) : undefined;
}

function shapeProblem(row: PruneRow): string | undefined {
  if (!CONFIDENCES[row.verdict].includes(row.confidence)) return `${row.verdict} cannot be ${row.confidence}`;
  if (!cites(row) && row.existing_coverage) return `${row.verdict} takes no citation`;
  if (row.verdict !== 'DELETE_SKIPPED' && (row.skip_date || row.skip_ticket)) return 'only a skip has a date or ticket';
  return row.reason && row.suggested_action ? undefined : 'it lacks a reason or an action';
}

/** `list` gives a test the line of its title, and a row cites its first line. */
async function citingFirstLine(row: PruneRow, index: TestIndex): Promise<PruneRow> {
  const citation = citationIn(row.existing_coverage);
  const [cited] = citation ? await index.at(citation) : [];
  if (!cited) return row;
  const place = placeOf({ file: cited.file.path, line: firstLineOf(cited) });
  const moved = (text: string): string => text.replace(row.existing_coverage, () => place);
  return { ...row, existing_coverage: place, reason: moved(row.reason), suggested_action: moved(row.suggested_action) };
}

/** Fresh rows. One of the wrong shape is our own fault, and must not reach a tool that acts on it. */
export async function checkRows(rows: readonly PruneRow[], index: TestIndex): Promise<PruneRow[]> {
  const doomed = doomedIn(rows);
  const checked: PruneRow[] = [];
  for (const given of rows) {
    const problem = shapeProblem(given);
    if (problem) throw new Error(`the row of ${placeOf(given)} is invalid: ${problem}`);
    const row = await citingFirstLine(given, index);
    const fault = await citationFault(row, index, doomed);
    checked.push(fault ? downgraded(row, { ...fault, verdict: 'PARTIAL' }) : row);
  }
  return checked;
}
