import type { Chain, Routine } from '../../../model/code.js';
import { derivedQuery } from '../contract/derived.js';
import { type Kept, memoByOwner, remembered } from '../contract/memo.js';
import type { CodeFile, Naming, Repository, Resolver, Scope, Target } from '../contract/names.js';
import { askedFrom, declarersWhere } from '../contract/nearness.js';
import { PerScope } from '../contract/per-scope.js';
import { constantNamed, filesOfConstant, fullNameOf, isConstant } from './constants.js';
import { mixedInBy } from './definitions.js';
import { groupsOver } from './groups.js';
import { enclosingCallName, enclosingCallOf, GROUP, indexOf, macrosIn, type Placed, scopesAround } from './outline.js';
import { sideOf } from './sides.js';

const DECLARES =
  /\b(?:def\s+(?:self\.)?(\w+[?!]?)|(?:class|module)\s+(?:\w*::)*([A-Z]\w*)|(?:let!?|define_method)[( ]:(\w+[?!]?)|shared_(?:context|examples(?:_for)?)[( ]\s*(?:"([^"\n]+)"|'([^'\n]+)'|:(\w+)))|^[ \t]*([A-Z]\w*)\s*=[^=~]/gm;
/** The classes that tests run in, which a set-up file reopens. */
const RUNNER_CLASS = /^(?:(?:Mini[tT]est|Test::Unit|Active\w+|Action\w+|RSpec|Rails)::.*|Object|Kernel)$/;

function asTarget(methods: readonly Placed<Routine>[]): Target | undefined {
  const scopes = methods.map(({ code, scope }) => scope.enter(code));
  return scopes.length > 0 ? { kind: 'routine', scopes } : undefined;
}

const modules = new PerScope<Chain[]>();

function modulesOf(group: Scope): Chain[] {
  let found = modules.get(group);
  if (!found) modules.set(group, (found = macrosIn(group).flatMap(({ chain }) => mixedInBy(chain))));
  return found;
}

/** A `let`, or a method that a group around the code gets from a module or a shared group. */
function groupMethod(name: string, from: Scope, resolver: Resolver): Target | undefined {
  const local = indexOf(from.file).methods.get(name);
  for (const group of groupsOver(from, resolver)) {
    const methods = group.file === from.file ? local : indexOf(group.file).methods.get(name);
    const own = methods?.findLast(({ scope }) => scope === group);
    if (own) return asTarget([own]);
    for (const module of modulesOf(group)) {
      const type = resolver.target(module, group);
      const found = type.kind === 'type' ? resolver.member(type, name) : undefined;
      if (found) return found;
    }
  }
  return undefined;
}

const mixins = new WeakMap<Repository, Kept<Set<string>>>();

/** The last names of the modules that support files mix in, as `config.include` does. */
function mixedInBySupport(repository: Repository): Set<string> {
  return remembered(mixins, repository, () => {
    const paths = repository.layout.files.filter(
      (path) => path.endsWith('.rb') && sideOf(path, repository) === 'support',
    );
    const lines = paths.flatMap((path) => repository.captures(path, /\b(?:include|extend|prepend)\b(.*)/g));
    return new Set(lines.flatMap(([line]) => line?.match(/\b[A-Z]\w*\b(?!::)/g) ?? []));
  });
}

const isMixedIn = derivedQuery('is mixed in', (repository, _, name) => mixedInBySupport(repository).has(name));

function isEverywhere({ scope }: Placed<Routine>, repository: Repository): boolean {
  if (!scope.owner) return true;
  // A block of a set-up file: `RSpec.configure`, or a shared context that metadata brings in.
  if (scope.owner.kind === 'routine')
    return !scope.parent?.owner && /^(?:configure|shared_context)$/.test(enclosingCallName(scope) ?? '');
  const names = fullNameOf(scope);
  if (RUNNER_CLASS.test(names.join('::'))) return true;
  return scope.owner.modifiers.includes('module') && isMixedIn(repository, 'ruby', names.at(-1) ?? '');
}

function commonMethods(path: string, name: string, repository: Repository): Placed<Routine>[] {
  const file = repository.file(path);
  return (file && indexOf(file).methods.get(name))?.filter((method) => isEverywhere(method, repository)) ?? [];
}

const helpingFiles = declarersWhere('set-up files', (path, name, repository) => {
  const side = sideOf(path, repository);
  const mayHelp = side === 'support' || (side === 'source' && /test|spec|assert/i.test(path));
  return mayHelp && commonMethods(path, name, repository).length > 0;
});

/** A method that set-up files give to every test. */
function supportMethod(name: string, from: CodeFile, repository: Repository): Target | undefined {
  return asTarget(helpingFiles(name, from, repository).flatMap((path) => commonMethods(path, name, repository)));
}

/** In a shared group, a name is whatever the groups that include it define. */
function includersMethod(name: string, from: Scope): Target | undefined {
  const { sharedGroups, methods } = indexOf(from.file);
  if (sharedGroups.size === 0 || !methods.has(name)) return undefined;
  const owners = new Set(scopesAround(from).map(({ owner }) => owner));
  const isShared = [...sharedGroups.values()].flat().some(({ code }) => owners.has(code));
  return isShared ? asTarget(methods.get(name) ?? []) : undefined;
}

/** `described_class`, and the implicit `subject`: the class that the nearest group names. */
function describedClass(name: string, from: Scope, resolver: Resolver): Target | undefined {
  if (name !== 'described_class' && name !== 'subject') return undefined;
  for (const scope of scopesAround(from)) {
    const { parent } = scope;
    const enclosingCall = enclosingCallOf(scope);
    const first = enclosingCall && GROUP.test(enclosingCall.name) ? enclosingCall.args?.[0] : undefined;
    if (parent && first?.kind === 'chain' && !first.links.some(({ args }) => args)) {
      const found = resolver.target(first, parent);
      return found.kind === 'type' || found.kind === 'production' ? found : undefined;
    }
  }
  return undefined;
}

/** Without one of these, all that a file defines is a `let` of one of its own groups. */
const DEFINES_FOR_OTHERS = /\b(?:(?:class|module)\s+[A-Z:]|def\s|define_method\b)|^let\b/m;

const definers = memoByOwner<boolean>();
const nearestFiles = memoByOwner<string[]>();

export const naming: Naming = {
  implicitSelf: true,
  overloads: false,
  importWords: ['require'],
  declares: DECLARES,
  testKit:
    /^[ \t]*(?:require\s*\(?['"](?:minitest|rspec|test[/-]unit|capybara)|include (?:::)?(?:RSpec::Matchers|Minitest::Assertions|Capybara::DSL)|(?:assert|refute)_(?:equal|match|nil|includes)\b|expect[( ].*\.(?:to|not_to) )/m,
  mayShare: (path, _name, repository) => definers(repository, path, () => repository.matches(path, DEFINES_FOR_OTHERS)),
  // `require` loads a file and binds no name.
  moduleFiles: () => [],

  neighbours(name, from, repository) {
    if (!isConstant(name)) return [];
    return nearestFiles(repository, askedFrom(name, from, repository), () => {
      const paths = filesOfConstant(name, from, repository);
      const nearest = paths[0] && sideOf(paths[0], repository);
      return paths.filter((path) => sideOf(path, repository) === nearest);
    });
  },

  ambient(name, scope, resolver) {
    if (isConstant(name)) return constantNamed(name, scope, resolver);
    return (
      groupMethod(name, scope, resolver) ??
      supportMethod(name, scope.file, resolver.repository) ??
      includersMethod(name, scope) ??
      describedClass(name, scope, resolver)
    );
  },
};
