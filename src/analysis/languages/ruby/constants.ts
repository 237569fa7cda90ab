/** Finds classes, modules and other constants by their full names. Ruby loads them with no import of the name. */
import type { Code } from '../../../model/code.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Repository, Resolver, Scope, Target } from '../contract/names.js';
import { askedFrom } from '../contract/nearness.js';
import { indexOf, type Placed } from './outline.js';
import { sideOf } from './sides.js';

export function isConstant(name: string): boolean {
  return /^[A-Z]/.test(name);
}

const filesByConstant = memoByOwner<string[]>();

/** The files that may declare the constant: support files first, then production code, then tests. */
export function filesOfConstant(name: string, from: CodeFile, repository: Repository): readonly string[] {
  return filesByConstant(repository, askedFrom(name, from, repository), () => findFiles(name, from, repository));
}

function findFiles(name: string, from: CodeFile, repository: Repository): string[] {
  const segments = name.split('::');
  const spellsAll = (path: string): boolean =>
    segments.every((segment) => repository.matches(path, new RegExp(segment.replaceAll(/\W/g, '.'))));
  const paths = repository
    .filesDeclaring(segments.at(-1) ?? '', from)
    .filter((path) => segments.length === 1 || spellsAll(path));
  return ['support', 'source', 'test'].flatMap((role) => paths.filter((path) => sideOf(path, repository) === role));
}

export function fullNameOf(from: Scope | undefined): string[] {
  const names: string[] = [];
  for (let scope = from; scope; scope = scope.parent) {
    if (scope.owner?.kind === 'type') names.unshift(...scope.owner.name.split('::'));
  }
  return names;
}

function declaredAs(fullName: string, file: CodeFile): Placed<Code> | undefined {
  const found = indexOf(file).constants.get(fullName.replace(/^.*::/, '')) ?? [];
  return found.find(({ scope, name }) => [...fullNameOf(scope), name].join('::') === fullName);
}

/** A namespace that this many files open tells nothing. */
const MOST_FILES = 12;

export function constantNamed(name: string, from: Scope, resolver: Resolver): Target | undefined {
  const { repository } = resolver;
  const paths = filesOfConstant(name, from.file, repository).slice(0, MOST_FILES);
  const nesting = fullNameOf(from);
  for (let depth = nesting.length; depth >= 0; depth -= 1) {
    const fullName = [...nesting.slice(0, depth), name].join('::');
    for (const path of [from.file.path, ...paths]) {
      const file = path === from.file.path ? from.file : repository.file(path);
      const found = file && declaredAs(fullName, file);
      if (found) return resolver.target(found.code, found.scope);
    }
  }
  return undefined;
}
