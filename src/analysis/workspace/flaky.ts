/** Gives results their places in the source, and the causes of flakiness that show there. */
import type { ListedTest } from '../../model/reports.js';
import type { FlakyTest, TestResult } from '../../model/results.js';
import type { TraitKind } from '../../model/tests.js';
import { compareText } from '../../model/words.js';
import { joinResults } from '../../evidence/results/index.js';
import { summariseTestFiles } from './cache.js';
import { openCachedWorkspace, type ReadFile, type Workspace } from './index.js';
import { listIn } from './list.js';
import type { ScopeOptions } from './options.js';

export interface Tally {
  /** Where it is known, the result is not joined by name. */
  id?: string;
  result: TestResult;
  runs: number;
  failures: number;
}

/** The other kinds make a test slow, and say little about why it fails. */
const CAUSES = new Set<TraitKind>(['sleep', 'timed-wait', 'clock', 'random', 'shared-state', 'ordering', 'network']);

/** The most often failing first. One that is not found in the source keeps the place that its runner gave. */
export function placed(
  found: readonly Tally[],
  tests: ListedTest[],
): { source: ListedTest | undefined; test: Omit<FlakyTest, 'causes'> }[] {
  const byId = new Map(tests.map((test) => [test.id, test]));
  const joined = joinResults(
    found.map(({ result }) => result),
    tests,
  );
  return found
    .map(({ id, result, runs, failures }, index) => {
      const source = byId.get(id ?? joined[index]?.id ?? '');
      const { file, line } = source ?? result;
      return { source, test: { name: result.name, file, line, runs, failures } };
    })
    .toSorted(
      ({ test: a }, { test: b }) =>
        b.failures * a.runs - a.failures * b.runs ||
        b.failures - a.failures ||
        compareText(a.file ?? '', b.file ?? '') ||
        (a.line ?? 0) - (b.line ?? 0) ||
        compareText(a.name, b.name),
    );
}

function causesIn({ file, lines }: ReadFile): [id: string, causes: FlakyTest['causes']][] {
  return file.tests.map(({ id, behaviour }) => {
    const traits = behaviour?.traits?.filter(({ kind }) => CAUSES.has(kind)) ?? [];
    return [id, traits.map(({ kind, what, start }) => ({ kind, what, line: lines.lineAt(start) }))];
  });
}

/** Only the files of the flaky tests are read in depth. */
export async function explainIn(
  workspace: Workspace,
  tests: ListedTest[],
  found: readonly Tally[],
): Promise<FlakyTest[]> {
  const ranked = placed(found, tests);
  const files = new Set(ranked.map(({ source }) => source?.file));
  const narrowed = { ...workspace, inScope: (path: string) => files.has(path) };
  const read = await summariseTestFiles(narrowed, { purpose: 'causes', depth: 'traits' }, causesIn);
  const causes = new Map([...read.files.values()].flat());
  return ranked.map(({ source, test }) => ({ ...test, causes: causes.get(source?.id ?? '') ?? [] }));
}

/** Ranks what `flakyAmong` found, and adds places and causes. */
export async function explainFlaky(found: readonly Tally[], options: ScopeOptions): Promise<FlakyTest[]> {
  if (found.length === 0) return [];
  const workspace = await openCachedWorkspace(options);
  return explainIn(workspace, (await listIn(workspace)).tests, found);
}
