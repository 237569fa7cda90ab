/** Prepares the HIGH deletions as a diff. It changes no source file. */
import { shownPath } from '../../../host/shown-path.js';
import type { Output } from '../../../host/write.js';
import { UnreadableError } from '../../../model/errors.js';
import { groupBy } from '../../../model/group.js';
import { isSureDeletion, placeOf, type PruneReport, type PruneRow } from '../../../model/prune.js';
import { compareText } from '../../../model/words.js';
import { diffOf, patchFile } from '../../../analysis/workspace/diff.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import { stackIdOf } from '../inventory/kind.js';
import type { TestIndex } from '../inventory/lookup.js';
import type { BrowserTest } from '../reading.js';
import { removalsOf } from './removal.js';

/** `file` is absolute. */
export async function deletionsOf(
  workspace: Workspace,
  rows: readonly PruneRow[],
  index: TestIndex,
  file: string,
): Promise<Pick<PruneReport, 'patch' | 'warnings'> & { outputs: Output[] }> {
  const warnings: string[] = [];
  const doomed: BrowserTest[] = [];
  for (const twins of groupBy(rows, (row) => `${placeOf(row)} ${row.test_name}`).values()) {
    const sure = twins.find(isSureDeletion);
    if (!sure) continue;
    const tests = await index.testsOf(sure);
    const isClear = twins.every(isSureDeletion) && tests.length > 0 && tests.length <= twins.length;
    if (isClear) doomed.push(...tests);
    else warnings.push(`The patch leaves out ${placeOf(sure)}: its line and title do not single out one test.`);
  }

  const diffs: Buffer[] = [];
  let removed = 0;
  for (const [path, own] of [...groupBy(doomed, (found) => found.file.path)].toSorted(([a], [b]) =>
    compareText(a, b),
  )) {
    try {
      if (!stackIdOf(own[0]!.file)) throw new UnreadableError('prune edits only Ruby, JavaScript and TypeScript');
      const tests = [...new Set(own.map(({ test }) => test))];
      diffs.push(diffOf(workspace, path, removalsOf(workspace.linker.sources.parse(path), tests)));
      removed += tests.length;
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      warnings.push(`The patch leaves out ${path}: ${error.message}.`);
    }
  }
  const patch = { file: shownPath(workspace.layout.root, file), tests: removed, files: diffs.length };
  return { patch, warnings, outputs: [patchFile(file, diffs)] };
}
