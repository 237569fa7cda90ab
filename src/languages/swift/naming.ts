import { memoByOwner } from '../contract/memo.js';
import type { Naming, Repository } from '../contract/names.js';
import { nearestFirst, withoutTwins } from '../contract/nearness.js';
import { STRING_OR_COMMENT } from './prepare.js';

const DECLARES =
  /\b(?:func|class(?! func| var)|struct|enum|actor|protocol|extension|typealias)\s+`?([\p{L}\d_]+)|^(?:\w+ )*(?:let|var) ([\p{L}\d_]+)/gmu;
const OUTLINE = new RegExp(
  `${STRING_OR_COMMENT.source}|([{}])|(private\\s+(?:final\\s+)?)?\\b(?:func|class|struct|enum|actor|protocol|extension|typealias|let|var)\\s+\`?([\\p{L}\\d_]+)`,
  'gu',
);

const EXTENSION = /\bextension\s+`?([\p{L}\d_.]*)/gu;

const extended = memoByOwner<Set<string>>();
const outlines = memoByOwner<Set<string>>();

/** The top-level names that other files see, read without parsing. */
function sharedNames(path: string, repository: Repository): Set<string> {
  return outlines(repository, path, () => {
    const names = new Set<string>();
    let depth = 0;
    for (const [, brace, hidden, name] of repository.captures(path, OUTLINE)) {
      if (brace) depth = brace === '{' ? depth + 1 : Math.max(0, depth - 1);
      else if (depth === 0 && name && !hidden) names.add(name);
    }
    return names;
  });
}

function extendedIn(path: string, repository: Repository): Set<string> {
  return extended(
    repository,
    path,
    () => new Set(repository.captures(path, EXTENSION).flatMap(([type = '']) => type.split('.'))),
  );
}

export const naming: Naming = {
  implicitSelf: true,
  importWords: ['import'],
  overloads: true,
  implicitMethods: ['deinit', 'callAsFunction'],
  declares: DECLARES,
  testKit: /^[ \t]*(?:@?\w+ )*import (?:XCTest|Testing|Nimble|Quick)\b/m,
  mayExtend: (path, _name, repository) => extendedIn(path, repository).size > 0,
  mayHoldPart: (path, type, repository) => extendedIn(path, repository).has(type),
  moduleFiles: () => [],

  // Targets are laid out in project files that we do not read, so every file is a neighbour, the nearest first.
  neighbours(name, from, repository) {
    const paths = repository.filesDeclaring(name, from).filter((path) => sharedNames(path, repository).has(name));
    return withoutTwins(nearestFirst(paths, from.path), repository.layout);
  },
};
