/** Which of several files that declare one name is meant. */
import type { Layout } from '../../../model/layout.js';
import { derivedQuery } from './derived.js';
import type { CodeFile, Repository } from './names.js';

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

export function nearestFirst(paths: readonly string[], from: string): string[] {
  return paths.toSorted((a, b) => sharedLength(b, from) - sharedLength(a, from));
}

/** Of the files that have one place in different projects, the first: no build compiles two of them together. */
export function onePerPlace(paths: string[], layout: Layout): string[] {
  if (paths.length < 2) return paths;
  const places = new Set<string>();
  return paths.filter((path) => {
    const directory = layout.projectOf(path)?.directory;
    const place = directory ? path.slice(directory.length + 1) : path;
    return !places.has(place) && places.add(place);
  });
}

/** `filesDeclaring`, narrowed by a test, as a `derivedQuery`. Call at the top of a module. */
export function declarersWhere<Files extends Repository = Repository>(
  id: string,
  isWanted: (path: string, name: string, repository: Files) => boolean,
): (name: string, from: CodeFile, repository: Files) => readonly string[] {
  const ask = derivedQuery(id, (repository, language, name, project) =>
    repository.filesDeclaringNear(name, language, project).filter((path) => isWanted(path, name, repository as Files)),
  );
  return (name, { language, path }, repository) =>
    ask(repository, language, name, repository.layout.projectOf(path)?.directory ?? '');
}

/** The key under which to remember what comes of `filesDeclaring`, whose answer depends on the project that asks. */
export function askedFrom(name: string, { path }: CodeFile, { layout }: Repository): string {
  return `${name}\0${layout.projectOf(path)?.directory ?? ''}`;
}
