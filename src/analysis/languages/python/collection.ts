/** Which files, classes and functions pytest and unittest collect. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Routine, TypeDefinition } from '../../../model/code.js';
import { pathsBelow } from '../../../model/layout.js';
import { contains } from '../../../model/traverse.js';
import { derivedQuery } from '../contract/derived.js';
import type { CodeFile, Repository, Resolver, Scope } from '../contract/names.js';
import { definitionsIn, lastName, remembered, valueOf } from './reading.js';

export type Runner = 'pytest' | 'unittest';

const DEFAULT_FILES = ['test_*.py', '*_test.py'];
const NAMED_FOR_PYTEST = /(?:^|\/)test_[^/]*\.py$|_test\.py$/;
/** A library base class such as `django.test.TestCase`, `APITestCase` or `BaseCase`. */
const CASE_BASE = /Test\w*$|Case$/;

const hasFilesForPytest = derivedQuery('has files for pytest', ({ layout }, _, directory) =>
  pathsBelow(layout.files, directory).some(
    (path) => NAMED_FOR_PYTEST.test(path) && layout.projectOf(path)?.directory === directory,
  ),
);

/** pytest passes over `tests.py` unless it is given that name, as it must be where there is nothing else to find. */
function defaultFiles({ path }: CodeFile, repository: Repository): string[] {
  if (posix.basename(path) !== 'tests.py') return DEFAULT_FILES;
  const project = repository.layout.projectOf(path);
  const isPassedOver =
    project?.frameworks.includes('pytest') &&
    !project.runnerSettings.testpaths?.some((named) => named.endsWith('tests.py')) &&
    hasFilesForPytest(repository, 'python', project.directory);
  return isPassedOver ? DEFAULT_FILES : ['tests.py'];
}

export const patternsOf = remembered((file: CodeFile, { repository }) => {
  const settings = repository.layout.projectOf(file.path)?.runnerSettings ?? {};
  const read = (key: string, fallback: string[]): string[] => {
    const patterns = settings[key]?.flatMap((value) => value.split(/\s+/)).filter(Boolean) ?? [];
    return patterns.length > 0 ? patterns : fallback;
  };
  // A pattern for names is a prefix unless it has a wildcard.
  const names = (key: string, prefix: string): ((name: string) => boolean) =>
    picomatch(read(key, [prefix]).map((pattern) => (/[*?[]/.test(pattern) ? pattern : `${pattern}*`)));
  const files = [...read('python_files', defaultFiles(file, repository)), ...read('override-ini', [])].map(
    (pattern) => `**/${pattern}`,
  );
  return {
    collectsFile: picomatch(files, { dot: true })(file.path),
    isClass: names('python_classes', 'Test'),
    isFunction: names('python_functions', 'test'),
  };
});

/** The nearest `__test__` of these scopes, where it is a plain true or false. */
function testFlag(scopes: readonly Scope[]): boolean | undefined {
  const flag = scopes.map((scope) => valueOf('__test__', scope)).find(Boolean);
  return flag?.kind === 'literal' ? Boolean(flag.value) : undefined;
}

/** The names that a scope turns off afterwards: `test_data.__test__ = False`. */
const turnedOff = remembered((scope: Scope) =>
  scope.steps.flatMap((step) => {
    if (step.kind !== 'assignment' || step.target.kind !== 'chain' || lastName(step.target) !== '__test__') return [];
    return step.value.kind === 'literal' && !step.value.value ? [step.target.links[0]?.name] : [];
  }),
);

export function runsFile(file: CodeFile, runner: Runner, resolver: Resolver): boolean {
  if (testFlag([file.scope]) === false) return false;
  if (patternsOf(file, resolver).collectsFile) return true;
  if (runner === 'pytest') return false;
  // Without pytest, the pattern is a command-line option that cannot be seen.
  const underPytest = resolver.repository.layout.projectOf(file.path)?.frameworks.includes('pytest');
  return !underPytest || posix.basename(file.path).startsWith('test') || /\b__main__\b/.test(file.text);
}

function usesCaseAssertions(type: Scope): boolean {
  return type.steps.some((step) =>
    contains(step, (part) => part.kind === 'chain' && /^assert[A-Z]/.test(part.links[1]?.name ?? '')),
  );
}

export function isTestCase(type: Scope, resolver: Resolver): boolean {
  const bases = resolver.ancestry(type).external.filter((base) => !/\b(?:object|ABC|Generic|Protocol)$/.test(base));
  return bases.some((base) => CASE_BASE.test(base)) || (bases.length > 0 && usesCaseAssertions(type));
}

/** The runner that would take this class if it met it. */
function claimedBy(type: Scope, definition: TypeDefinition, resolver: Resolver): Runner | undefined {
  const { types } = resolver.ancestry(type);
  const flag = testFlag(types);
  if (flag === false || turnedOff(type.parent ?? type, resolver).includes(definition.name)) return undefined;
  if (isTestCase(type, resolver)) return 'unittest';
  if (!flag && !patternsOf(type.file, resolver).isClass(definition.name)) return undefined;
  const constructs =
    types.some((scope) => scope.declarations('__init__').length + scope.declarations('__new__').length > 0) ||
    definition.annotations.some((annotation) => lastName(annotation) === 'dataclass');
  return constructs ? undefined : 'pytest';
}

export const directRunner = remembered((type: Scope, resolver): Runner | undefined => {
  const { owner, parent } = type;
  if (owner?.kind !== 'type' || !parent) return undefined;
  const runner = claimedBy(type, owner, resolver);
  if (!runner) return undefined;
  if (!parent.owner) return runsFile(type.file, runner, resolver) ? runner : undefined;
  return directRunner(parent, resolver) === 'pytest' ? runner : undefined;
});

const classesIn = remembered((scope: Scope, resolver): Scope[] =>
  definitionsIn(scope)
    .filter((definition) => definition.kind === 'type')
    .flatMap((definition) => [scope.enter(definition), ...classesIn(scope.enter(definition), resolver)]),
);

/** The runner of a class of this file that inherits from the type, or of the type itself where the file imports it. */
function runnerThrough(
  file: CodeFile,
  type: Scope,
  definition: TypeDefinition,
  resolver: Resolver,
): Runner | undefined {
  for (const heir of classesIn(file.scope, resolver)) {
    const inherits = heir !== type && resolver.ancestry(heir).types.some(({ owner }) => owner === definition);
    const runner = inherits ? directRunner(heir, resolver) : undefined;
    if (runner) return runner;
  }
  if (file === type.file) return undefined;
  const imported = resolver.lookup(definition.name, file.scope);
  if (imported?.kind !== 'type' || imported.scope.owner !== definition) return undefined;
  const runner = claimedBy(type, definition, resolver);
  return runner && runsFile(file, runner, resolver) ? runner : undefined;
}

/** The test files that name a class, other than to declare one. Many files may have a class of one name. */
export function filesUsing(name: string, from: CodeFile, repository: Repository): string[] {
  const uses = new RegExp(String.raw`\b${name}\b(?<!(?:class\s+|super\()${name})`);
  const paths = new Set([from.path, ...repository.testFilesMentioning(name, from)]);
  return [...paths].filter((path) => repository.matches(path, uses));
}

/** Follows the files that name the class, then those that name its heirs there. */
function inheritedRunner(type: Scope, definition: TypeDefinition, resolver: Resolver): Runner | undefined {
  const nearby = runnerThrough(type.file, type, definition, resolver);
  if (nearby) return nearby;
  const names = new Set([definition.name]);
  for (const name of names) {
    for (const path of filesUsing(name, type.file, resolver.repository)) {
      const file = resolver.repository.file(path);
      const runner = file && runnerThrough(file, type, definition, resolver);
      if (runner) return runner;
      for (const heir of file ? classesIn(file.scope, resolver) : []) {
        const inherits = resolver.ancestry(heir).types.some(({ owner }) => owner === definition);
        if (inherits && heir.owner?.name) names.add(heir.owner.name);
      }
    }
  }
  return undefined;
}

function hasTestName(name: string, runner: Runner, file: CodeFile, resolver: Resolver): boolean {
  return runner === 'unittest' ? name.startsWith('test') : patternsOf(file, resolver).isFunction(name);
}

/** The runner of a class's tests: its own, or for a mix-in that of a class that inherits them. */
export const runnerOfClass = remembered((type: Scope, resolver): Runner | undefined => {
  const direct = directRunner(type, resolver);
  if (direct || type.owner?.kind !== 'type' || type.parent?.owner?.kind === 'routine') return direct;
  const holdsTests = definitionsIn(type).some(
    ({ kind, name = '' }) =>
      kind === 'routine' && (name.startsWith('test') || hasTestName(name, 'pytest', type.file, resolver)),
  );
  return holdsTests ? inheritedRunner(type, type.owner, resolver) : undefined;
});

/** In a mix-in, `raise NotImplementedError` is how a method is made abstract. */
function isLeftToHeirs({ steps }: Routine): boolean {
  const thrown = steps?.[0]?.kind === 'exit' ? steps[0].value : undefined;
  return thrown?.kind === 'chain' && lastName(thrown) === 'NotImplementedError';
}

/** A plain `TestCase` calls an `async` method and drops the coroutine. A decorator, a base or an heir may run it. */
export function isNeverAwaited({ modifiers, annotations }: Routine, type: Scope, resolver: Resolver): boolean {
  const { owner, file } = type;
  if (!modifiers.includes('async') || owner?.kind !== 'type' || annotations.length + owner.annotations.length > 0)
    return false;
  const { types, external } = resolver.ancestry(type);
  if (types.length > 1 || external.join() !== 'unittest.TestCase') return false;
  const runsItself = /\bmetaclass\b|\bpytestmark\b|\bdef (?:run|__\w+__|_callTestMethod)\(|iscoroutine/.test(file.text);
  return !runsItself && !inheritedRunner(type, owner, resolver);
}

/** The runner that collects this function or method, fixtures aside. */
export function runnerOfRoutine(routine: Routine, scope: Scope, resolver: Resolver): Runner | undefined {
  const { name = '', modifiers, annotations } = routine;
  if (modifiers.includes('abstract') || modifiers.includes('property')) return undefined;
  if (turnedOff(scope, resolver).includes(name)) return undefined;
  if (annotations.some((annotation) => lastName(annotation) === 'nottest')) return undefined;
  if (!scope.owner) {
    return hasTestName(name, 'pytest', scope.file, resolver) && runsFile(scope.file, 'pytest', resolver)
      ? 'pytest'
      : undefined;
  }
  const runner = scope.owner.kind === 'type' ? runnerOfClass(scope, resolver) : undefined;
  if (isNeverAwaited(routine, scope, resolver)) return undefined;
  if (runner && isLeftToHeirs(routine) && !directRunner(scope, resolver)) return undefined;
  if (runner === 'unittest' && name === 'runTest') {
    return definitionsIn(scope).some((sibling) => sibling.name?.startsWith('test')) ? undefined : runner;
  }
  return runner && hasTestName(name, runner, scope.file, resolver) ? runner : undefined;
}
