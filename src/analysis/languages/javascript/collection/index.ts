/** Tests that no runner of the repository loads. */
import { posix } from 'node:path';
import type { Routine } from '../../../../model/code.js';
import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import type { Project } from '../../../../model/project.js';
import type { Omission } from '../../../../model/tests.js';
import type { Site } from '../../contract/conventions.js';
import { type Kept, remembered } from '../../contract/memo.js';
import type { CodeFile, Repository, Resolver } from '../../contract/names.js';
import { isOrphan, looksChecked } from '../../contract/orphans.js';
import { FRAMEWORKS } from '../frameworks.js';
import { runnerCall } from '../runner-calls.js';
import { runnerOf } from '../runner-of.js';
import { readCommands } from './commands.js';
import { isSettings, readConfig } from './config-data.js';
import { isLoadedOnceCompiled, isNamedElsewhere } from './other-loaders.js';
import { READERS, type Run, runsOfConfig } from './patterns.js';

const CONFIG =
  /(?:^|\/)(?:(jest|vite(?:st)?|playwright|cypress|ava|karma|wdio)(?:[.-][\w.-]+)?[.-](?:config|conf|workspace|projects)(?:[.-][\w-]+)*\.(?:[cm]?[jt]s|json)|(jest|jasmine)(?:[.-][\w.-]+)?\.json|spec\/support\/(jasmine)\.m?js)$/;
const SHARE_GLOBALS = new Set(['jest', 'vitest', 'mocha', 'jasmine']);
/** Input for other tools, and tests that another kind of run collects. */
const NOT_FOR_THE_RUNNER =
  /(?:^|\/)_*(?:[\w-]*fixtures?|examples?|templates?|samples?|testdata|bench\w*|(?:dts|type)-?tests?|test-d)_*\/|[.-](?:(?:test|spec)-d|bench\w*|tst)\./;
const MAY_BE_DELIBERATE = /(?:^|[/._-])(?:manual|disabled|skip(?:ped)?|wip|old|legacy|archived?)[/._-]|(?:^|\/)_[^_]/;

interface Survey {
  /** The runners' configs. */
  configs: Map<Project | undefined, string[]>;
  /** The Node projects, by folder. */
  projects: Map<string, Project[]>;
}

const known = new WeakMap<Project, Kept<Run[]>>();
const loadsTests = new WeakMap<Run, Kept<boolean>>();
const surveys = new WeakMap<Layout, Survey>();

function surveyOf(layout: Layout): Survey {
  let survey = surveys.get(layout);
  if (!survey) {
    const configs = layout.files.filter((path) => CONFIG.test(path));
    survey = {
      configs: groupBy(configs, (path) => layout.projectOf(`${path.slice(0, path.lastIndexOf('/') + 1)}index.js`)),
      projects: groupBy(
        layout.projects.filter(({ stack }) => stack.startsWith('node')),
        ({ directory }) => directory,
      ),
    };
    surveys.set(layout, survey);
  }
  return survey;
}

function runsOf(project: Project, repository: Repository): Run[] {
  const { layout } = repository;
  const source = posix.join(project.directory, 'package.json');
  const manifest = readConfig(source, repository);
  if (!isSettings(manifest)) return [{ source }];
  const { runs, started } = readCommands(isSettings(manifest.scripts) ? manifest.scripts : {}, project, repository);
  const configs = new Map(started.flatMap(({ runner, config }) => (config ? [[config, runner] as const] : [])));
  for (const path of surveyOf(layout).configs.get(project) ?? []) {
    const name = CONFIG.exec(path)?.slice(1).find(Boolean);
    if (!name) continue;
    // Vitest reads Vite's config only where it has none of its own.
    const isForVite =
      name === 'vite' &&
      (!/\btest\s*[:,]|vitest/.test(repository.text(path) ?? '') ||
        layout.filesIn(project.directory).some((one) => one.includes('vitest.config.')));
    if (!isForVite) configs.set(path, name === 'vite' ? 'vitest' : name);
  }
  for (const [path, runner] of configs)
    runs.push(...(runner in READERS ? runsOfConfig(runner, readConfig(path, repository), path) : [{ source: path }]));
  for (const runner of Object.keys(READERS)) {
    const isStarted = started.some((one) => one.runner === runner && !one.config);
    const hasConfig = [...configs].some(
      ([path, one]) =>
        one === runner &&
        (runner === 'jasmine' ||
          /^\w+\.(?:config|workspace)\.\w+$/.test(posix.relative(`/${project.directory}`, `/${path}`))),
    );
    if (manifest[runner] || (isStarted && !hasConfig))
      runs.push(...runsOfConfig(runner, manifest[runner] ?? {}, source));
  }
  return runs;
}

/** A workspace's runners reach its members. */
function runsAround({ path }: CodeFile, repository: Repository): Run[] {
  const { layout } = repository;
  const { projects } = surveyOf(layout);
  const around = [...(projects.get('') ?? [])];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
    around.push(...(projects.get(path.slice(0, end)) ?? []));
  const runs: Run[] = [];
  for (const project of around.sort((a, b) => layout.projects.indexOf(a) - layout.projects.indexOf(b))) {
    runs.push(...remembered(known, project, () => runsOf(project, repository)));
  }
  return runs;
}

function loadsAnyTest(run: Run, layout: Layout): boolean {
  return remembered(loadsTests, run, () =>
    layout.files.some((path) => layout.roleOf(path) === 'test' && run.loads?.(path)),
  );
}

export function uncollectedFile(file: CodeFile, resolver: Resolver): Omission | undefined {
  const { repository } = resolver;
  const runner = runnerOf(file);
  if (!runner || file.role !== 'test' || NOT_FOR_THE_RUNNER.test(file.path)) return undefined;
  const around = runsAround(file, repository);
  // Runners borrow each other's functions, so any that loads the file may run it.
  if (around.findLast(({ loads }) => loads?.(file.path))) return undefined;
  const isImported = FRAMEWORKS.some(({ imports }) => file.imports.some(({ module }) => imports?.test(module)));
  const mayRunIt = (run: Run): boolean =>
    !run.runner || run.runner === runner || (!isImported && SHARE_GLOBALS.has(runner) && SHARE_GLOBALS.has(run.runner));
  const runs = around.filter(mayRunIt);
  const read = runs.findLast(({ loads }) => loads);
  if (!read) return undefined;
  // A computed config, or another tool, mostly exists to load just the files that the others leave.
  if (runs.some(({ loads }) => !loads)) return undefined;
  // Tests inside a function are shared, and run where that is called.
  const declares = file.facts.steps.some(
    (step) => step.kind === 'chain' && runnerCall(resolver.call(step, file.scope), resolver),
  );
  if (!declares || isLoadedOnceCompiled(file.path, around, repository) || isNamedElsewhere(file, repository))
    return undefined;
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
