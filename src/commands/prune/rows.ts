/** One row for each browser test. Skips and unreadable tests are settled here, and the rest by a stack and the judge. */
import { posix } from 'node:path';
import { asUnreadable } from '../../analysis/link/sources.js';
import { groupBy } from '../../model/group.js';
import { isDeletion, NOT_ANALYSED, placeOf, type PruneRow } from '../../model/prune.js';
import { plural } from '../../model/words.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import { firstLineOf } from './inventory/index.js';
import { hasStack, type StackId, stackIdOf } from './inventory/kind.js';
import type { BrowserTest, Stack } from './reading.js';
import { type Skip, skipOf } from './skips/index.js';
import { dateIn, ticketIn } from './skips/message.js';

type Judgement = Omit<PruneRow, 'file' | 'line' | 'test_name'>;

const NO_STACK = 'prune reads only Ruby, Cypress and Playwright for JavaScript';
const BLANK = { skip_date: '', skip_ticket: '', existing_coverage: '', auditor_note: '' };

const OPENERS: Record<StackId, (workspace: Workspace, folder: string) => Promise<Stack>> = {
  rails: async (workspace, folder) => (await import('./rails/index.js')).openRails(workspace, folder),
  web: async (workspace) => (await import('./web/index.js')).openWeb(workspace),
};

export async function judgeAll(
  workspace: Workspace,
  tests: readonly BrowserTest[],
  folder: string,
): Promise<{ rows: PruneRow[]; lacked: string[]; warnings: string[] }> {
  const stacks = new Map<StackId, Stack>();
  const submitters = new Map<string, Set<PruneRow>>();
  const rows: PruneRow[] = [];
  for (const [done, found] of tests.entries()) {
    const { file, test } = found;
    workspace.onProgress?.({ done, total: tests.length, file: file.path });
    const identity = { file: file.path, line: firstLineOf(found), test_name: test.name };
    const place = placeOf(identity);
    const id = stackIdOf(file);
    const skip = id && test.body !== 'unparsed' ? skipOf(workspace.linker, found) : undefined;
    let judgement: Judgement;
    let forms: string[] = [];
    if (skip) judgement = skipped(skip, place);
    else if (!id || !hasStack(file)) judgement = unjudged(found, place, NO_STACK);
    else if (test.body === 'unparsed') judgement = unjudged(found, place, 'it holds a syntax error');
    else {
      if (!stacks.has(id)) stacks.set(id, await OPENERS[id](workspace, folder));
      ({ judgement, forms } = await analysed(stacks.get(id)!, found, place));
    }
    const row = rowOf(identity, judgement);
    doubtBrokenFile(workspace, row);
    rows.push(row);
    for (const form of forms) submitters.set(form, (submitters.get(form) ?? new Set()).add(row));
  }
  noteSharedLines(rows);
  const lacked = [...new Set([...stacks.values()].flatMap((stack) => stack.lacked()))];
  return { rows, lacked, warnings: [...warnOfUnjudged(rows), ...warnOfLastTests(submitters)] };
}

async function analysed(
  stack: Stack,
  found: BrowserTest,
  place: string,
): Promise<{ judgement: Judgement; forms: string[] }> {
  const { judge } = await import('./judge.js');
  try {
    const readings = stack.read(found);
    if (readings.length === 0)
      return { judgement: unjudged(found, place, 'no group was found that runs it'), forms: [] };
    return { judgement: { ...BLANK, ...judge(readings, place) }, forms: readings.flatMap(({ forms }) => forms) };
  } catch (error) {
    return { judgement: unjudged(found, place, asUnreadable(error).message), forms: [] };
  }
}

/** In the order of the columns. */
function rowOf(identity: Omit<PruneRow, keyof Judgement>, judgement: Judgement): PruneRow {
  const { verdict, confidence, skip_date, skip_ticket, existing_coverage } = judgement;
  return {
    ...identity,
    verdict,
    confidence,
    skip_date,
    skip_ticket,
    existing_coverage,
    auditor_note: oneLine(judgement.auditor_note),
    reason: oneLine(judgement.reason),
    suggested_action: oneLine(judgement.suggested_action),
    unread: judgement.unread ?? [],
  };
}

function oneLine(text: string): string {
  return text.replaceAll(/\s*[\n\r\u2028\u2029]\s*/g, ' ').trim();
}

function skipped({ how, message }: Skip, place: string): Judgement {
  return {
    ...BLANK,
    verdict: 'DELETE_SKIPPED',
    confidence: 'HIGH',
    skip_date: dateIn(message),
    skip_ticket: ticketIn(message),
    reason: `Skipped unconditionally by ${how}${message ? `: ${message}` : ''}`,
    suggested_action: `Remove it block at ${place}`,
  };
}

function unjudged({ file, test }: BrowserTest, place: string, why: string): Judgement {
  const top = /^(?:.*?\/)??(?:spec|tests?)(?=\/)/.exec(file.path)?.[0] ?? 'tests';
  const path = `${top}/${top.endsWith('spec') ? 'requests' : 'integration'}/${posix.basename(file.path)}`;
  return {
    ...BLANK,
    verdict: 'WRITE_NEW',
    confidence: 'LOW',
    auditor_note: 'read it by hand first: it may need a browser, or be covered already',
    reason: `${NOT_ANALYSED}: ${why}`,
    suggested_action: `Author integration test at ${path} covering "${test.name}", then remove it block at ${place}`,
    unread: [{ cause: 'test', what: why }],
  };
}

function addNote(row: PruneRow, note: string): void {
  row.auditor_note = row.auditor_note ? `${row.auditor_note}; ${note}` : note;
}

/** A syntax error elsewhere in the file may hide a hook or a helper of this test. */
function doubtBrokenFile({ linker }: Workspace, row: PruneRow): void {
  if (row.verdict !== 'DELETE_COVERED' || row.confidence !== 'HIGH') return;
  if (linker.sources.parse(row.file).facts.syntaxErrors.length === 0) return;
  row.confidence = 'MEDIUM';
  addNote(row, 'its file has a syntax error, which may hide set-up');
}

function noteSharedLines(rows: readonly PruneRow[]): void {
  for (const [at, row] of rows.entries()) {
    const isShared = [rows[at - 1], rows[at + 1]].some((other) => other && placeOf(other) === placeOf(row));
    if (isShared) addNote(row, 'another test starts on this line, so go by the title');
  }
}

/** Such rows count as WRITE_NEW, which must not pass for a finding. */
function warnOfUnjudged(rows: readonly PruneRow[]): string[] {
  const unread = rows.filter(({ reason }) => reason.startsWith(NOT_ANALYSED));
  return [...groupBy(unread, ({ reason }) => reason)].map(
    ([reason, own]) => `${reason} (${plural(own.length, 'WRITE_NEW row')}, from ${placeOf(own[0]!)}).`,
  );
}

function warnOfLastTests(submitters: Map<string, Set<PruneRow>>): string[] {
  return [...submitters].flatMap(([form, submitting]) => {
    const rows = [...submitting];
    if (!rows.every(isDeletion)) return [];
    const warning = `no browser test here will submit the form of ${form} after the deletions`;
    for (const row of rows) addNote(row, warning);
    return [`${warning} (${rows.map(placeOf).join(', ')}). Consider keeping one.`];
  });
}
