/** Prepares the safe corrections as a diff. It changes no source file. */
import type { Edit } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';
import type { Finding, FixableFinding } from '../../model/findings.js';
import { compareText, plural } from '../../model/words.js';
import { focusedTest } from '../../rules/hygiene/focused-test.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import { diffOf, patchFile } from '../../analysis/workspace/diff.js';
import { shownPath } from '../../host/shown-path.js';
import { writeFiles } from '../../host/write.js';

/** `findings` are those to correct, out of `all`. `file` is absolute. Returns notes for the report. */
export async function writePatch(
  workspace: Workspace,
  findings: FixableFinding[],
  all: readonly Finding[],
  options: { file: string; force?: boolean },
): Promise<string[]> {
  const editsByFile = new Map<string, Edit[]>();
  // Beside a focus marker that stays, a test would stop running once it lost its own.
  const stillFocused = new Set(
    all.filter(({ rule, baselined }) => baselined && rule === focusedTest.id).map(({ file }) => file),
  );
  for (const { rule, file, edit, confidence } of findings) {
    if (!edit || confidence === 'low' || (rule === focusedTest.id && stillFocused.has(file))) continue;
    if (!editsByFile.has(file)) editsByFile.set(file, []);
    editsByFile.get(file)!.push(edit);
  }
  const diffs: Buffer[] = [];
  const leftOut: string[] = [];
  let corrections = 0;
  for (const [file, edits] of [...editsByFile].toSorted(([a], [b]) => compareText(a, b))) {
    // The findings may have come from the cache or from another thread.
    await workspace.linker.sources.loadFor(file);
    try {
      diffs.push(diffOf(workspace, file, edits));
      corrections += new Set(edits.map(({ start }) => start)).size;
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      leftOut.push(`The patch leaves out ${file}: ${error.message}.`);
    }
  }
  const { root } = workspace.layout;
  writeFiles([patchFile(options.file, diffs)], { root, force: options.force });
  const name = shownPath(root, options.file);
  const outcome =
    diffs.length > 0
      ? `Wrote ${plural(corrections, 'correction')} in ${plural(diffs.length, 'file')} to ${name}. Review it, then apply it with \`git apply\`.`
      : `No finding has a safe correction, so ${name} is empty.`;
  return [outcome, ...leftOut];
}
