/** Prunes one folder: finds its browser tests, has them judged, and writes the files. */
import { basename, join, posix, resolve } from 'node:path';
import { exists } from '../host/exists.js';
import { writeAtomically } from '../host/files.js';
import { checkReplaceable } from '../host/output.js';
import { shownPath } from '../host/shown-path.js';
import { InputError } from '../model/errors.js';
import { type PruneReport, SUMMARY_SIGNATURE } from '../model/prune.js';
import { openWorkspace } from '../workspace/index.js';
import { extrasOf } from './extras.js';
import { browserTestsIn } from './inventory/index.js';
import { TestIndex } from './inventory/lookup.js';
import { suggestFolders } from './inventory/suggest.js';
import type { PruneOptions } from './options.js';
import { judgeAll } from './rows.js';
import { checkRows } from './sheet/check.js';
import { csvOf, HEADER } from './sheet/csv.js';

export async function pruneFolder(
  options: PruneOptions,
  summarise?: (report: PruneReport) => string,
): Promise<PruneReport> {
  const { path, force, write = true } = options;
  const cwd = resolve(options.cwd ?? '.');
  if (!path || !exists(resolve(cwd, path))) {
    const cause = path ? `There is no ${path}.` : 'Name the folder to prune: testworth prune <dir>.';
    throw new InputError(`${cause}\n${await suggestFolders(await openWorkspace(options), cwd)}`);
  }
  const workspace = await openWorkspace({ ...options, paths: [path] });
  const { layout, settings, scope } = workspace;
  const { tests, unanalysed } = await browserTestsIn(workspace);
  // Outside git, a target that is not below the current folder is its own root, and the application is out of sight.
  const isOwnRoot = scope.length === 0 && options.root === undefined && layout.projects.length === 0;
  const advice = isOwnRoot ? [`The root is ${layout.root}. If the application lies above it, pass --root.`] : [];
  if (tests.length === 0) {
    const unread = unanalysed.map(({ file, reason }) => `${file} could not be analysed: ${reason}.`);
    const suggestion = await suggestFolders(workspace, cwd);
    throw new InputError([`${path} holds no browser tests.`, ...unread, suggestion, ...advice].join('\n'));
  }

  const [target = ''] = scope;
  const { dir, name: stem } = posix.parse(target);
  const isFile = layout.has(target);
  const runDir =
    options.runDir === undefined ? resolve(layout.root, settings.prune.runDir) : resolve(cwd, options.runDir);
  const base = join(runDir, 'selenium-audit', isFile ? stem : basename(join(layout.root, target)));
  const [csv, summary] = [`${base}.csv`, `${base}.summary.md`];
  if (write) checkReplaceable(csv, { isOurs: startsWith(HEADER), force });
  if (summarise) checkReplaceable(summary, { isOurs: startsWith(SUMMARY_SIGNATURE), force });

  const index = new TestIndex(workspace);
  const judged = await judgeAll(workspace, tests, isFile ? dir : target);
  const rows = await checkRows(judged.rows, index);
  const { warnings, ...extras } = await extrasOf(workspace, rows, index, options, [csv, summary]);
  const report: PruneReport = {
    schemaVersion: 1,
    rows,
    lacked: judged.lacked,
    unanalysed,
    warnings: [...advice, ...layout.warnings, ...judged.warnings, ...warnings],
    folder: target || '.',
    csv: write ? shownPath(layout.root, csv) : '',
    summary: summarise && shownPath(layout.root, summary),
    ...extras,
  };
  if (write) writeAtomically(csv, csvOf(rows));
  if (summarise) writeAtomically(summary, summarise(report));
  return report;
}

function startsWith(signature: string): (existing: Buffer) => boolean {
  return (existing) => existing.toString('latin1', 0, signature.length) === signature;
}
