/** Test files that are as they were, and that a runner's config now leaves out. */
import { posix } from 'node:path';
import { tryReading, type Workspace } from '../../analysis/workspace/index.js';
import type { ChangeProblem, Location } from '../../model/diff.js';
import { groupBy } from '../../model/group.js';
import { Lines } from '../../model/lines.js';
import { folderOf, isWithin, nameOf } from '../../model/paths.js';
import { plural } from '../../model/words.js';
import { type Change, textAt } from './change.js';

const CONFIG =
  /(?:^|[.-])(?:config|workspace)\.\w+$|^(?:package\.json|\.mocharc.*|pyproject\.toml|(?:pytest|tox)\.ini|setup\.cfg|conftest\.py|\.rspec|Rakefile|pom\.xml|build\.gradle.*)$/;
const DESELECT = /--deselect[\s="',]+([^\s"']+)/g;
const SELECTS =
  /deselect|exclude|ignore|include|match|regex|roots|testpaths|python_|pattern|spec|norecurse|testdir|"test[^"]*":|test\W*[/*.]/i;

/** The first line that the edit adds, or else that it takes away, which may bear on which tests run. */
function selectingLine({ base, head }: Change, file: string): Pick<ChangeProblem, 'before' | 'after'> | undefined {
  const [before, after] = [base, head].map((side) => new Lines(textAt(side, file) ?? '')) as [Lines, Lines];
  const onlyIn = (lines: Lines, other: Lines): Location | undefined => {
    const known = new Set(other.text.split('\n').map((line) => line.trim().replace(/,$/, '')));
    const line =
      lines.text.split('\n').findIndex((text) => SELECTS.test(text) && !known.has(text.trim().replace(/,$/, ''))) + 1;
    return line > 0
      ? { file, lines, at: { start: lines.startOf(line), end: lines.startOf(line) + lines.textOf(line).length } }
      : undefined;
  };
  const places = { before: onlyIn(before, after), after: onlyIn(after, before) };
  return (places.before ?? places.after) && places;
}

/** How many of the file's tests are collected. */
async function collectedIn(side: Workspace, path: string): Promise<number | undefined> {
  if (side.layout.roleOf(path) !== 'test') return 0;
  await side.linker.sources.loadFor(path);
  const read = tryReading(side, path, 'inventory');
  if (!read || 'reason' in read) return undefined;
  const { tests, uncollected } = read.file;
  return uncollected.some(({ withItsFile, unsure }) => withItsFile && !unsure)
    ? 0
    : tests.filter(({ status }) => status === 'active').length;
}

export async function excludedIn(change: Change): Promise<ChangeProblem[]> {
  const { base, head, paths } = change;
  const configs = paths
    .filter((path) => CONFIG.test(nameOf(path)))
    .flatMap((file) => {
      const places = selectingLine(change, file);
      return places ? { file, places } : [];
    });
  const edited = new Set(paths);
  const lost = [];
  for (const path of configs.length > 0 ? base.layout.files : []) {
    const config = configs.findLast(({ file }) => isWithin(folderOf(file), path));
    if (!config || edited.has(path) || base.layout.roleOf(path) !== 'test' || !base.layout.languageOf(path)) continue;
    const count = (await collectedIn(head, path)) === 0 ? await collectedIn(base, path) : 0;
    if (count) lost.push({ config, path, count });
  }
  for (const config of configs) {
    const [before, after] = [base, head].map((side) =>
      [...(textAt(side, config.file) ?? '').matchAll(DESELECT)].map((match) => match[1]!),
    );
    for (const id of after!.filter((one) => !before!.includes(one))) {
      const [path, ...names] = id.split('::');
      const text = textAt(base, posix.join(folderOf(config.file), path!));
      if (names.length > 0 && text?.includes(names.at(-1)!.replace(/\[.*/, '')))
        lost.push({ config, path: id, count: 1 });
    }
  }
  return [...groupBy(lost, ({ config }) => config)].map(([{ places }, files]) => {
    const tests = files.reduce((sum, { count }) => sum + count, 0);
    const others = files.length > 1 ? ` and ${plural(files.length - 1, 'more file')}` : '';
    return {
      rule: 'test-disabled',
      ...places,
      message: `the runner now leaves out ${plural(tests, 'test')}, in ${files[0]!.path}${others}`,
      identity: files.map(({ path }) => path).join(),
    };
  });
}
