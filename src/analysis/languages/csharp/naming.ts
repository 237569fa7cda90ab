import { WILDCARD } from '../../../model/code.js';
import { dotted } from '../../syntax/build.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Naming, Repository, Resolver, Scope, Target } from '../contract/names.js';
import { usingsOf } from './global-usings.js';
import { lastName } from './types.js';

const TYPE = String.raw`\b(?:class|struct|interface|enum|record(?:[ \t]+(?:class|struct))?)[ \t]+@?([\p{L}\d_]+)`;
const METHOD = String.raw`^[ \t]*(?:public|private|protected|internal|static|async|void)\b[^=;{}\n]*?[ \t]([\p{L}\d_]+)(?:<[\w, ]+>)?\(`;
const DECLARED_TYPE = new RegExp(String.raw`^[\w \t]*(?:\[.*\][\w \t]*)?${TYPE}|\bnamespace\s+([\w.]+)`, 'gmu');
const EXTENDS = /this\s(?<=[(\]/]\s*(?:(?:ref|in|scoped|readonly)\s+)*this\s|\n\s*this\s)|\bextension\s*[<(]/;
/** A project type of one of these names hides the library's only where its namespace is in use. */
const LIBRARY_TYPE =
  /^(?:\w*Assert|Assume|Should|Check|Task|Thread|TimeSpan|Console|Debug|Debugger|Trace|Mock|Skip|Record|System|(?:Fact|Theory|Test|TestCase|TestMethod|Ignore|Property|Category)(?:Attribute)?)$/;
/** The members that a static using of a library's type brings in, as far as the terms know them. */
const STATIC_MEMBERS = new Map([
  [
    'Assert',
    /^(?:That|Fail|Multiple|All|Collection|Single|(?:Is|Are)[A-Z]\w*|Throws\w*|DoesNot\w+|(?:Not)?(?:Equal|Null|Same|Empty|InRange)|Equivalent|True|False|Contains|Matches|(?:Starts|Ends)With)$/,
  ],
  ['Console', /^Write(?:Line)?$/],
  ['Thread', /^Sleep$/],
  ['Task', /^(?:Delay|Run)$/],
  ['TimeSpan', /^From[A-Z]\w+s$/],
  ['Verifier', /^(?:Verify|Throws)\w*$/],
  ['Assertions', /^Expect$/],
]);

interface Home {
  path: string;
  namespace: string;
}

const typeHomes = memoByOwner<Home[]>();
const extenders = memoByOwner<boolean>();
const typesByFile = memoByOwner<Map<string, string>>();

/** The namespace of each type that the file declares. */
function typesIn(path: string, repository: Repository): Map<string, string> {
  const types = new Map<string, string>();
  let namespace = '';
  for (const [type, opened] of repository.captures(path, DECLARED_TYPE)) {
    if (type) types.set(type, namespace);
    else namespace = opened ?? '';
  }
  return types;
}

function homesOf(name: string, from: CodeFile, repository: Repository): Home[] {
  return typeHomes(repository, name, () =>
    repository.allFilesDeclaring(name, from).flatMap((path) => {
      const namespace = typesByFile(repository, path, () => typesIn(path, repository)).get(name);
      return namespace === undefined ? [] : [{ path, namespace }];
    }),
  );
}

/** Of the files that declare a type, those of the file's own project, where it has any. */
function nearest(homes: readonly Home[], from: CodeFile, { layout }: Repository): string[] {
  const paths = homes.map(({ path }) => path);
  if (paths.length < 2) return paths;
  const project = layout.projectOf(from.path);
  const own = paths.filter((path) => layout.projectOf(path) === project);
  return own.length > 0 ? own : paths;
}

function neighbours(name: string, from: CodeFile, repository: Repository): string[] {
  const homes = homesOf(name, from, repository);
  if (homes.length === 0) return [];
  const own = from.facts.namespace ?? '';
  const used = usingsOf(from, repository);
  const choices = [
    homes.filter(({ namespace }) => namespace === own),
    homes.filter(
      ({ namespace }) => !namespace || own.startsWith(`${namespace}.`) || used.some(({ path }) => path === namespace),
    ),
    // Build files can add usings in more ways than are read here.
    LIBRARY_TYPE.test(name) ? [] : homes,
  ];
  return nearest(choices.find((found) => found.length > 0) ?? [], from, repository);
}

/** The project type that a qualified name ends in. */
export function projectType(path: string, scope: Scope, resolver: Resolver): Target | undefined {
  const name = lastName(path);
  const qualifier = path.slice(0, -name.length - 1);
  const homes = homesOf(name, scope.file, resolver.repository).filter(
    ({ namespace }) => name === path || `.${namespace}`.endsWith(`.${qualifier}`),
  );
  const [home] = nearest(homes, scope.file, resolver.repository);
  const top = home === undefined ? undefined : resolver.repository.file(home)?.scope;
  const type = top?.declarations(name).find((code) => code.kind === 'type');
  return top && type && { kind: 'type', scope: top.enter(type) };
}

function ambient(name: string, scope: Scope, resolver: Resolver): Target | undefined {
  for (const { local, path } of usingsOf(scope.file, resolver.repository)) {
    if (local === name && path !== name) {
      return (
        projectType(path, scope, resolver) ?? resolver.target(dotted({ start: 0, end: 0 }, path), scope.file.scope)
      );
    }
    if (local !== WILDCARD) continue;
    const type = projectType(path, scope, resolver);
    const found = type && resolver.member(type, name);
    if (found) return found;
    const owner = lastName(path);
    if (STATIC_MEMBERS.get(owner)?.test(name)) return { kind: 'external', path: `${owner}.${name}`, links: [] };
  }
  return undefined;
}

export const naming: Naming = {
  implicitSelf: true,
  importWords: ['using'],
  overloads: true,
  implicitMethods: ['Dispose', 'DisposeAsync'],
  declares: new RegExp(`${TYPE}|${METHOD}`, 'gmu'),
  testKit:
    /\busing\s+(?:static\s+)?(?:Xunit|NUnit|Microsoft\.VisualStudio\.TestTools|(?:Fluent|Awesome)Assertions|Shouldly|NFluent|Moq|NSubstitute|FakeItEasy)\b|(?<!\w)Assert\.[A-Z]|\.Should(?:\(\)|Be)|:\s*(?:Fact|Theory|Test|TestMethod)Attribute\b/,
  mayExtend: (path, _name, repository) => extenders(repository, path, () => repository.matches(path, EXTENDS)),
  // Each part of a partial type says so itself.
  mayHoldPart: () => false,
  neighbours,
  ambient,

  moduleFiles(module, name, from, repository) {
    const homes = name === undefined ? [] : homesOf(name, from, repository);
    return nearest(
      homes.filter(({ namespace }) => `.${namespace}`.endsWith(`.${module}`)),
      from,
      repository,
    );
  },

  // A type that is written with its namespace looks like a library's.
  extension(owner, name, scope, resolver) {
    const type = /^\w+(?:\.\w+)+(?:\(\))?$/.test(owner)
      ? projectType(owner.replace('()', ''), scope, resolver)
      : undefined;
    return type && resolver.member(type, name);
  },
};
