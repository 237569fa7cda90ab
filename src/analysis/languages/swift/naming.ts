import { memoByOwner } from '../contract/memo.js';
import type { Naming, Repository } from '../contract/names.js';
import { declarersWhere, nearestFirst, onePerPlace } from '../contract/nearness.js';
import { STRING_OR_COMMENT } from './prepare.js';
import { visibleFrom } from './targets.js';

const DECLARES =
  /\b(?:func|class(?! func| var)|struct|enum|actor|protocol|extension|typealias)\s+`?([\p{L}\d_]+)|^(?:\w+ )*(?:let|var) ([\p{L}\d_]+)/gmu;
const OUTLINE = new RegExp(
  `${STRING_OR_COMMENT.source}|([{}])|(private\\s+(?:final\\s+)?)?\\b(func|class(?!\\s+(?:func|var|let)\\b)|struct|enum|actor|protocol|extension|typealias|let|var)\\s+\`?([\\p{L}\\d_]+)`,
  'gu',
);

const EXTENSION = /\bextension\s+`?([\p{L}\d_.]*)/gu;

const extended = memoByOwner<Set<string>>();
const outlines = memoByOwner<Outline>();

interface Outline {
  /** The top-level names that other files see. */
  shared: Set<string>;
  /** The names that are declared anywhere inside an extension. */
  inExtensions: Set<string>;
}

/** Read without parsing. */
function outlineOf(path: string, repository: Repository): Outline {
  return outlines(repository, path, () => {
    const outline: Outline = { shared: new Set(), inExtensions: new Set() };
    let depth = 0;
    let isExtension = false;
    for (const { 1: brace, 2: hidden, 3: keyword, 4: name } of repository.captures(path, OUTLINE)) {
      if (brace) depth = brace === '{' ? depth + 1 : Math.max(0, depth - 1);
      if (!name) continue;
      if (depth === 0 && !hidden) outline.shared.add(name);
      // A brace in a nested string or a pattern can put a member at the top level.
      if (depth === 0 && keyword === 'func') outline.inExtensions.add(name);
      if (depth === 0 || keyword === 'extension') isExtension = keyword === 'extension';
      else if (isExtension) outline.inExtensions.add(name);
    }
    return outline;
  });
}

function mayExtend(path: string, name: string, repository: Repository): boolean {
  return extendedIn(path, repository).size > 0 && outlineOf(path, repository).inExtensions.has(name);
}

function extendedIn(path: string, repository: Repository): Set<string> {
  return extended(
    repository,
    path,
    () => new Set(repository.captures(path, EXTENSION).flatMap(([type = '']) => type.split('.'))),
  );
}

const sharersOf = declarersWhere('swift sharers', (path, name, repository) =>
  outlineOf(path, repository).shared.has(name),
);

export const naming: Naming = {
  implicitSelf: true,
  importWords: ['import'],
  overloads: true,
  implicitMethods: ['deinit', 'callAsFunction'],
  declares: DECLARES,
  testKit: /^[ \t]*(?:@?\w+ )*import (?:XCTest|Testing|Nimble|Quick|\w*SnapshotTest\w*)\b/m,
  mayExtend,
  mayHoldPart: (path, type, repository) => extendedIn(path, repository).has(type),
  moduleFiles: () => [],

  // Xcode's targets are laid out in project files that we do not read, so nearly every file is a neighbour.
  neighbours(name, from, repository) {
    const paths = sharersOf(name, from, repository);
    return onePerPlace(nearestFirst(visibleFrom(from, paths, repository), from.path), repository.layout);
  },
};
