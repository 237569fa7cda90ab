/** Functions that were meant as tests, and that neither pytest nor unittest collects. */
import { posix } from 'node:path';
import type { Routine, TypeDefinition } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import type { Omission } from '../../../model/tests.js';
import type { Site } from '../contract/conventions.js';
import { filesLike } from '../contract/layout-files.js';
import type { CodeFile, Resolver, Scope } from '../contract/names.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import {
  directRunner,
  filesUsing,
  isNeverAwaited,
  isTestCase,
  patternsOf,
  runnerOfClass,
  runsFile,
} from './collection.js';
import { foldersAbove } from './modules.js';
import { definitionsIn, lastName, remembered } from './reading.js';

const MISTYPED = /^(?:tset|tets|tes|tst|est|etst|teest|ttest|tesst|tesr|twst|Test|TEST)(?:_|[A-Z])|^(?:should|it)_/;
const SWITCHED_OFF = /^(?:_+|[xX]+_?|(?:no|not|dont|skip|skipped|disabled?|off|broken|todo|manual|old)_?)test/i;
const HELPER =
  /^_|^(?:assert|check|verify|validate|expect|ensure|compare|run|do|get|make|create|build|set_?up|tear_?down|wait|mock|fake|on|pytest|main|helper)(?:_|[A-Z]|$)/i;
const FOR_HEIRS = /Mixin|Base|Abstract|Contract|Common|Shared|^_/;
const SAMPLES =
  /(?:^|\/)(?:\w*(?:fixtures?|data|examples?|samples?|resources|templates?|scripts)|typing|type_?check\w*|mypy|manual|bench\w*|perf\w*)\//;

const RUNS_COMMANDS =
  /^\.github\/workflows\/|(?:^|\/)(?:Makefile|justfile|tox\.ini|noxfile\.py|pyproject\.toml|\.gitlab-ci\.yml|[^/]+\.sh)$/;
const COLLECTS = /\bpytest_(?:collect_file|pycollect_make\w+)\b|python_(?:files|classes|functions)/;

const NEVER_AWAITED: Omission = {
  why: 'it is `async`, and a plain `TestCase` does not await it',
  fix: 'Derive the class from `unittest.IsolatedAsyncioTestCase`.',
};

function checks(routine: Routine): boolean {
  return (
    looksChecked(routine) ||
    contains(
      routine,
      (code) => code.kind === 'chain' && code.links[0]?.name === 'pytest' && lastName(code) === 'raises',
    )
  );
}

/** A conftest.py may collect whatever it likes. */
const hasOwnCollector = remembered((file: CodeFile, { repository }) =>
  foldersAbove(file.path).some((folder) => repository.matches(posix.join(folder, 'conftest.py'), COLLECTS)),
);

const whyFileIsLost = remembered((file: CodeFile, { repository }): Omission | undefined => {
  const { layout } = repository;
  const project = layout.projectOf(file.path);
  const stem = posix.basename(file.path, '.py');
  if (stem === 'conftest' || /\b__(?:main|test)__\b/.test(file.text) || SAMPLES.test(file.path)) return undefined;
  const imports = new RegExp(
    String.raw`(?:import|from|pytest_plugins)\b.*\b${stem.replaceAll(/\W/g, '.')}\b|["'/]${stem.replaceAll(/\W/g, '.')}\.py`,
  );
  const isLoaded = (path: string): boolean => path !== file.path && repository.matches(path, imports);
  if (repository.testFilesMentioning(stem, file).some(isLoaded)) return undefined;
  const isNamedByACommand = (path: string): boolean => {
    const text = repository.text(path) ?? '';
    return text.includes(`${stem}.py`) || /python_files=/.test(text);
  };
  const patterns = project?.runnerSettings.python_files ?? ['test_*.py', '*_test.py'];
  return {
    why: `pytest collects only files named ${patterns.join(' or ')}`,
    withItsFile: true,
    fix: 'Rename the file to match, or add its pattern to `python_files`.',
    unsure:
      !project?.frameworks.includes('pytest') ||
      stem.startsWith('_') ||
      filesLike(RUNS_COMMANDS, file, repository).some(isNamedByACommand),
  };
});

/** Whether nothing else names the class, as an heir or a maker of instances would. */
function standsAlone({ name }: TypeDefinition, { file }: Scope, { repository }: Resolver): boolean {
  return filesUsing(name, file, repository).length === 0;
}

const hasTestFlags = remembered(({ text }: CodeFile) => text.includes('__test__'));

const whyClassIsLost = remembered((type: Scope, resolver): Omission | undefined => {
  const { owner, file, parent } = type;
  if (owner?.kind !== 'type' || runnerOfClass(type, resolver) || FOR_HEIRS.test(owner.name)) return undefined;
  const { types, external } = resolver.ancestry(type);
  if (types.some((one) => hasTestFlags(one.file, resolver)) || !standsAlone(owner, type, resolver)) return undefined;
  const isCase = isTestCase(type, resolver);
  if (!runsFile(file, isCase ? 'unittest' : 'pytest', resolver)) return whyFileIsLost(file, resolver);
  if (external.some((base) => !base.endsWith('object')) || (parent?.owner && !directRunner(parent, resolver)))
    return undefined;
  if (!patternsOf(file, resolver).isClass(owner.name)) {
    return {
      why: `its class \`${owner.name}\` is no \`TestCase\`, and is not named as pytest's test classes are`,
      fix: 'Give the class a name that pytest collects (`Test…` by default), or derive it from `unittest.TestCase`.',
    };
  }
  if (parent?.owner && directRunner(parent, resolver) === 'unittest') return undefined;
  return {
    why: `pytest does not collect \`${owner.name}\`, since the class has a constructor`,
    fix: 'Move what the constructor does to `setup_method` or a fixture.',
  };
});

function whyNameIsLost(routine: Routine, site: Site): Omission | undefined {
  const { name = '', annotations, parameters } = routine;
  const { scope, resolver } = site;
  const runner = scope.owner ? runnerOfClass(scope, resolver) : runsFile(scope.file, 'pytest', resolver);
  if (!runner) return undefined;
  const omission = {
    why: 'its name does not start as the runner requires',
    fix: 'Rename it so that the runner collects it (`test_…` by default), or delete it.',
  };
  const isMarked = annotations.some(({ links }) => links.some((link) => link.name === 'mark'));
  if (SWITCHED_OFF.test(name)) return isOrphan(routine, site) ? { ...omission, unsure: true } : undefined;
  if (isMarked || MISTYPED.test(name)) return isOrphan(routine, site) ? omission : undefined;
  const gives = contains(
    routine,
    (code) =>
      (code.kind === 'exit' && code.value !== undefined && code.how === 'return') ||
      (code.kind === 'operation' && code.operator === 'yield'),
  );
  const takes = parameters.some(({ self }) => !self);
  const hasTestsBeside = definitionsIn(scope).some((other) => other.name?.startsWith('test'));
  if (HELPER.test(name) || gives || takes || !hasTestsBeside || !isOrphan(routine, site)) return undefined;
  // A library's base class may call it, and so may code that builds its name.
  const bases = scope.owner ? resolver.ancestry(scope).external : [];
  const mayBeCalled =
    bases.some((base) => !/^(?:unittest|django|rest_framework)\.|object$/.test(base)) ||
    /\b(?:getattr|globals)\(/.test(scope.file.text);
  return { ...omission, unsure: mayBeCalled || !/[a-z](?:_|[A-Z])/.test(name) };
}

export function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const { name = '', annotations } = routine;
  const { scope, resolver } = site;
  const isForTests = annotations.every(({ links }) =>
    links.some((link) => /^(?:mark|patch|skip\w*|override_settings)$/.test(link.name)),
  );
  const isFlagged = hasTestFlags(scope.file, resolver) && scope.file.text.includes(`${name}.__test__`);
  if (!isForTests || name.startsWith('__') || isFlagged || !checks(routine)) return undefined;
  let omission: Omission | undefined;
  if (!name.startsWith('test')) omission = whyNameIsLost(routine, site);
  else if (isNeverAwaited(routine, scope, resolver)) omission = NEVER_AWAITED;
  else if (scope.owner) omission = whyClassIsLost(scope, resolver);
  else if (!runsFile(scope.file, 'pytest', resolver)) omission = whyFileIsLost(scope.file, resolver);
  return omission && hasOwnCollector(scope.file, resolver) ? { ...omission, unsure: true } : omission;
}
