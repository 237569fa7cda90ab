/** Prunes one folder: finds its browser tests, has them judged, and writes the files. */
import { basename, join, posix, resolve } from 'node:path';
import { exists } from '../../host/exists.js';
import { generatedIn, isAsGenerated } from '../../host/generated.js';
import { shownPath } from '../../host/shown-path.js';
import { checkWritable, type Target, writeFiles } from '../../host/write.js';
import { InputError } from '../../model/errors.js';
import type { PruneReport } from '../../model/prune.js';
import { isWithin } from '../../model/paths.js';
import { keptWhileUntouched } from '../../analysis/link/cache/untouched.js';
import { openWorkspace } from '../../analysis/workspace/index.js';
import { extrasOf } from './extras.js';
import { browserTestsIn } from './inventory/index.js';
import { TestIndex } from './inventory/lookup.js';
import { suggestFolders } from './inventory/suggest.js';
import type { PruneOptions } from './options.js';
import { judgeAll } from './rows.js';
import { checkRows } from './sheet/check.js';
import { csvOf } from './sheet/csv.js';
import { readSheet } from './sheet/read.js';

export async function pruneFolder(
  options: PruneOptions,
  summarise?: (report: PruneReport) => string,
): Promise<PruneReport> {
  const { path, force, cache, write = true } = options;
  const cwd = resolve(options.cwd ?? '.');
  if (!path || !exists(resolve(cwd, path))) {
    const cause = path ? `There is no ${path}.` : 'Name the folder to prune: testworth prune <dir>.';
    throw new InputError(`${cause}\n${await suggestFolders(await openWorkspace(options), cwd)}`);
  }
  const workspace = await openWorkspace({ ...options, paths: [path] });
  const { layout, settings, scope } = workspace;
  // Outside git, a target that is not below the current folder is its own root, and the application is out of sight.
  const isOwnRoot = scope.length === 0 && options.root === undefined && layout.projects.length === 0;
  const advice = isOwnRoot ? [`The root is ${layout.root}. If the application lies above it, pass --root.`] : [];

  const [target = ''] = scope;
  const { dir, name: stem } = posix.parse(target);
  const isFile = layout.has(target);
  const runDir =
    options.runDir === undefined ? resolve(layout.root, settings.prune.runDir) : resolve(cwd, options.runDir);
  const folder = join(runDir, 'selenium-audit');
  const name = isFile ? stem : basename(join(layout.root, target));
  const [csv, summary] = [`${name}.csv`, `${name}.summary.md`];
  const shown = (file: string): string => shownPath(layout.root, join(folder, file));
  const { root } = layout;
  if (write) checkWritable([ownSheet(join(folder, csv), target)], { root, force, remedy: 'Choose another --run-dir' });

  const index = new TestIndex(workspace);
  const kept = keptWhileUntouched(layout, { purpose: `prune ${target}`, output: shown(''), cache });
  const { rows, unanalysed, ...judged } = await kept(settings, async () => {
    const { tests, unanalysed: unreadable } = await browserTestsIn(workspace);
    if (tests.length === 0) {
      const unread = unreadable.map(({ file, reason }) => `${file} could not be analysed: ${reason}.`);
      const suggestion = await suggestFolders(workspace, cwd);
      throw new InputError([`${path} holds no browser tests.`, ...unread, suggestion, ...advice].join('\n'));
    }
    const all = await judgeAll(workspace, tests, isFile ? dir : target);
    return { ...all, rows: await checkRows(all.rows, index), unanalysed: unreadable };
  });
  const { warnings, outputs, ...extras } = await extrasOf(workspace, rows, index, options);
  const report: PruneReport = {
    schemaVersion: 1,
    rows,
    lacked: judged.lacked,
    unanalysed,
    warnings: [...advice, ...layout.warnings, ...judged.warnings, ...warnings],
    folder: target || '.',
    csv: write ? shown(csv) : '',
    summary: summarise && shown(summary),
    ...extras,
  };
  if (!write) return report;
  const files = [
    { path: csv, content: csvOf(rows) },
    ...(summarise ? [{ path: summary, content: summarise(report) }] : []),
  ];
  const remedy = `To act on a reviewed CSV, run \`testworth prune --verify ${shown(csv)} --patch FILE\`. To start afresh, choose another path`;
  writeFiles([...generatedIn(folder, files), ...outputs], { root, force, remedy });
  return report;
}

/** Folders of one name share a CSV's name. */
function ownSheet(path: string, target: string): Target {
  return {
    path,
    refusal(existing) {
      // Any other file is refused when it is to be written.
      if (!isAsGenerated(path, existing)) return undefined;
      const other = readSheet(existing, path).rows.find(({ file }) => !isWithin(target, file));
      return other && `holds the rows of other tests, such as ${other.file}`;
    },
  };
}
