/** Re-checks a CSV against today's code. It only ever lowers a row, and drops none. */
import { basename, dirname, join, resolve } from 'node:path';
import { existingBytes } from '../../../host/bytes.js';
import { exists } from '../../../host/exists.js';
import { generatedIn, isAsGenerated } from '../../../host/generated.js';
import { shownPath } from '../../../host/shown-path.js';
import { losesNothing, writeFiles } from '../../../host/write.js';
import { InputError } from '../../../model/errors.js';
import type { PruneReport, PruneRow } from '../../../model/prune.js';
import { openWorkspace, type Workspace } from '../../../analysis/workspace/index.js';
import { extrasOf } from '../extras.js';
import { stackIdOf } from '../inventory/kind.js';
import { citationIn, plainPath, TestIndex } from '../inventory/lookup.js';
import type { PruneOptions } from '../options.js';
import { skipOf } from '../skips/index.js';
import { citationFault, doomedIn, downgraded, type Fault } from './check.js';
import { csvOf } from './csv.js';
import { readSheet } from './read.js';

const JUDGE_AGAIN = 'Run testworth prune again, and act on its row for this test';

export async function verifySheet(given: string, options: PruneOptions): Promise<PruneReport> {
  const csv = resolve(options.cwd ?? '.', given);
  const bytes = existingBytes(csv);
  if (!bytes) throw new InputError(`There is no file ${given}. Give --verify a CSV that testworth prune wrote.`);
  const sheet = readSheet(bytes, given);
  const workspace = await workspaceOf(sheet.rows, csv, options);
  const index = new TestIndex(workspace);
  const doomed = doomedIn(sheet.rows);
  const rows: PruneRow[] = [];
  const changes: PruneReport['downgraded'] = [];
  for (const row of sheet.rows) {
    const faults = [await citationFault(row, index, doomed), await ownFault(row, index)].filter((fault) => !!fault);
    const checked = faults.reduce(downgraded, row);
    rows.push(checked);
    if (csvOf([checked]) === csvOf([row])) continue;
    changes.push({ file: row.file, line: row.line, why: faults.map(({ why }) => why).join('; ') });
  }

  const summary = csv.replace(/(?:\.csv)?$/i, '.summary.md');
  const { warnings, outputs, ...extras } = await extrasOf(workspace, rows, index, options);
  const content = changes.length > 0 ? csvOf(rows, sheet.added, sheet.above) : bytes;
  // Lowering a row is no person's edit, so the next prune may still replace the file.
  const corrected = isAsGenerated(csv, bytes)
    ? generatedIn(dirname(csv), [{ path: basename(csv), content }])
    : [{ path: csv, content, refusal: losesNothing }];
  const { root } = workspace.layout;
  writeFiles([...corrected, ...outputs], { root, force: options.force });
  if (changes.length > 0 && exists(summary)) warnings.push(`${shownPath(root, summary)} still counts the old rows.`);
  return {
    schemaVersion: 1,
    rows,
    lacked: [],
    unanalysed: [],
    warnings,
    csv: shownPath(root, csv),
    downgraded: changes,
    ...extras,
  };
}

/** Against the wrong root every row would be lowered for good, so the root must hold something that the rows name. */
async function workspaceOf(rows: readonly PruneRow[], csv: string, options: PruneOptions): Promise<Workspace> {
  const paths = rows.flatMap(({ file, existing_coverage }) => [file, citationIn(existing_coverage)?.file ?? file]);
  const fits = (root: string): boolean =>
    rows.length === 0 || paths.some((path) => exists(join(root, plainPath(path))));
  const workspace = await openWorkspace(options);
  if (fits(workspace.layout.root)) return workspace;
  for (let root = dirname(csv); options.root === undefined && root !== dirname(root); root = dirname(root)) {
    if (fits(root)) return openWorkspace({ ...options, root });
  }
  throw new InputError(
    `No file that the CSV names, such as ${paths[0]}, is in ${workspace.layout.root}. Run this in the repository, or pass --root.`,
  );
}

async function ownFault(row: PruneRow, index: TestIndex): Promise<Fault | undefined> {
  const tests = await index.testsOf(row);
  if (tests.length === 0) {
    return { label: 'test not found', why: 'no test of this title starts on this line', remedy: JUDGE_AGAIN };
  }
  if (row.verdict !== 'DELETE_SKIPPED') return undefined;
  const isSkipped = tests.some((found) => stackIdOf(found.file) && skipOf(index.workspace.linker, found));
  return isSkipped ? undefined : { label: 'skip unverified', why: 'it is not always skipped', remedy: JUDGE_AGAIN };
}
