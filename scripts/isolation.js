// The cache and the threads rest on two things: a file's outcome is the same whatever was analysed before it, and a
// value that is reused from an earlier file counts as read again. `node scripts/isolation.js FOLDER [EVERY]` checks both.
import { isDeepStrictEqual } from 'node:util';
import { pathToFileURL } from 'node:url';
import { analyseShare } from '../dist/findings/share.js';
import { DependencyLog } from '../dist/analysis/link/cache/dependency-log.js';
import { createLinker } from '../dist/analysis/link/linker.js';
import { openWorkspace } from '../dist/analysis/workspace/index.js';

/** Analyses the paths in this order, with a linker of their own. */
async function analyse(workspace, paths) {
  const log = new DependencyLog();
  const linker = createLinker(workspace.layout, workspace.settings.assertions, log);
  const ungrouped = (query) => log.answers.get(query)[1]?.flatMap(ungrouped) ?? [query];
  const results = new Map();
  await analyseShare({ ...workspace, linker }, { paths, claims: new Int32Array(paths.length), start: 0 }, (done) => {
    results.set(paths[done.index], { outcome: done.outcome, reads: new Set(done.reads.flatMap(ungrouped)) });
  });
  return results;
}

/** Compares every nth file, analysed alone, with the same file in a forward and in a backward run. */
export async function leaksIn(root, every = 1) {
  const workspace = await openWorkspace({ root, cwd: root });
  const paths = workspace.layout.files.filter((path) => workspace.linker.sources.mayHoldTests(path));
  const runs = [await analyse(workspace, paths), await analyse(workspace, paths.toReversed())];
  const leaks = new Set();
  for (const [index, path] of paths.entries()) {
    const alone = index % every === 0 ? (await analyse(workspace, [path])).get(path) : undefined;
    for (const { outcome, reads } of runs.map((run) => run.get(path))) {
      if (!isDeepStrictEqual(outcome, (alone ?? runs[0].get(path)).outcome))
        leaks.add(`${path}: its outcome depends on the order`);
      const lost = [...(alone?.reads ?? [])].find((query) => !reads.has(query));
      if (lost) leaks.add(`${path}: a memo hides ${lost.replaceAll('\0', ' ')}`);
    }
  }
  return { files: paths.length, leaks: [...leaks] };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { files, leaks } = await leaksIn(process.argv[2] ?? '.', Number(process.argv[3] ?? 1));
  console.log([...leaks, `${leaks.length} leaks in ${files} files`].join('\n'));
  process.exitCode = leaks.length > 0 ? 1 : 0;
}
