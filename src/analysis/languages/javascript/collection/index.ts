/** Tests that no runner of the repository loads. */
import type { Routine } from '../../../../model/code.js';
import type { Layout } from '../../../../model/layout.js';
import { folderOf, pathIn, upwardsFrom } from '../../../../model/paths.js';
import type { TestSearch } from '../../../../model/project.js';
import type { Omission } from '../../../../model/tests.js';
import type { Site } from '../../contract/conventions.js';
import { type Kept, remembered } from '../../contract/memo.js';
import type { CodeFile, Resolver } from '../../contract/names.js';
import { isOrphan, looksChecked } from '../../contract/orphans.js';
import { FRAMEWORKS } from '../frameworks.js';
import { runnerCall } from '../runner-calls.js';
import { needsRunner, runnerOf } from '../runner-of.js';
import { isLoadedOnceCompiled, isNamedElsewhere } from './other-loaders.js';

const SHARE_GLOBALS = new Set(['jest', 'vitest', 'mocha', 'jasmine']);
/** Input for other tools, and tests that another kind of run collects. */
const NOT_FOR_THE_RUNNER =
  /(?:^|\/)_*(?:[\w-]*fixtures?|examples?|templates?|samples?|testdata|bench\w*|(?:dts|type)-?tests?|test-d)_*\/|[.-](?:(?:test|spec)-d|bench\w*|tst)\./;
const MAY_BE_DELIBERATE = /(?:^|[/._-])(?:manual|disabled|skip(?:ped)?|wip|old|legacy|archived?)[/._-]|(?:^|\/)_[^_]/;

const loadsTests = new WeakMap<TestSearch, Kept<boolean>>();

/** A workspace's runners reach its members. */
function searchesAround({ path }: CodeFile, layout: Layout): TestSearch[] {
  const around = upwardsFrom(folderOf(path)).flatMap((folder) => {
    const project = layout.projectOf(pathIn(folder, 'index.js'));
    return project?.directory === folder ? project : [];
  });
  return around.toReversed().flatMap((project) => project.searches());
}

function loadsAnyTest(run: TestSearch, layout: Layout): boolean {
  return remembered(loadsTests, run, () =>
    layout.files.some((path) => layout.roleOf(path) === 'test' && run.loads?.(path)),
  );
}

export function uncollectedFile(file: CodeFile, resolver: Resolver): Omission | undefined {
  const { repository } = resolver;
  const runner = runnerOf(file);
  if (!runner || file.role !== 'test' || NOT_FOR_THE_RUNNER.test(file.path)) return undefined;
  const around = searchesAround(file, repository.layout);
  // Runners borrow each other's functions, so any that loads the file may run it.
  const loaders = around.filter(({ loads }) => loads?.(file.path));
  if (loaders.some(({ excludes }) => !excludes?.(file.path))) return undefined;
  const isImported = FRAMEWORKS.some(({ imports }) => file.imports.some(({ module }) => imports?.test(module)));
  const mayRunIt = (run: TestSearch): boolean =>
    !run.runner || run.runner === runner || (!isImported && SHARE_GLOBALS.has(runner) && SHARE_GLOBALS.has(run.runner));
  const runs = around.filter(mayRunIt);
  // One runner's config says nothing of a file that needs another.
  const speaksOfIt = (run: TestSearch): boolean =>
    mayRunIt(run) && (!run.runner || run.runner === runner || !needsRunner(file, runner));
  const read = runs.findLast((run) => run.loads && speaksOfIt(run));
  if (!read) return undefined;
  // A computed config, or another tool, mostly exists to load just the files that the others leave.
  if (runs.some(({ loads }) => !loads)) return undefined;
  // Tests inside a function are shared, and run where that is called.
  const declares = file.facts.steps.some(
    (step) => step.kind === 'chain' && runnerCall(resolver.call(step, file.scope), resolver),
  );
  if (!declares || isLoadedOnceCompiled(file.path, around, repository) || isNamedElsewhere(file, repository))
    return undefined;
  const excluder = loaders.findLast(speaksOfIt);
  if (excluder) {
    return {
      why: `${excluder.source} excludes its file, and no other config or script runs it`,
      fix: `Take the exclusion out of ${excluder.source}, run the file from another script, or delete it.`,
    };
  }
  const loadsOthers = runs.some((run) => loadsAnyTest(run, repository.layout));
  return {
    why: `its file is outside the patterns that ${read.runner} has under ${read.source}`,
    fix: `Rename or move the file so that ${read.runner} finds it, or widen the patterns in ${read.source}.`,
    unsure: !loadsOthers || MAY_BE_DELIBERATE.test(file.path),
  };
}

export function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const { file, owner } = site.scope;
  if (!/^(?:test|should)[A-Z_]/.test(routine.name ?? '') || routine.parameters.length > 0) return undefined;
  if (file.role !== 'test' || owner?.kind === 'type' || NOT_FOR_THE_RUNNER.test(file.path)) return undefined;
  const line = file.text.slice(file.text.lastIndexOf('\n', routine.nameStart) + 1, routine.nameStart);
  if (!/^\s*(?:async |function |const )+$/.test(line) || !looksChecked(routine) || !isOrphan(routine, site))
    return undefined;
  return {
    why: 'it is a plain function, which no runner collects and nothing calls',
    fix: 'Pass it to `test` or `it`.',
    // A function that is never called is also how types are tested.
    unsure:
      file.language === 'typescript' && /@ts-expect-error|[tT]ype/.test(file.text.slice(routine.start, routine.end)),
  };
}
