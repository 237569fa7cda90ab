/** Which of a file's code can be of help to other files. Of a production file, only the test code can. */
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Repository } from '../contract/names.js';

export const TEST_KIT =
  /use (?<=^[ \t]*(?:pub )?use )(?:pretty_assertions|similar_asserts|insta|assert_cmd|expect_test|snapbox|googletest)\b/m;

/** No test code comes before the first of these. An attribute of `mod name;` or of `use` starts none in this file. */
const MAY_START_TEST_CODE = String.raw`#!\[[^\]]*test(?!-)|#\[[^\]]*(?:test(?!-)|bench|check)[^\]]*\](?!\s*(?:pub\S* )?(?:mod \w+;|use ))|macro_rules`;
const OUTLINE = new RegExp(
  String.raw`(${MAY_START_TEST_CODE})|\bfn\s+(\w+)|\b(\w+) ?[=:] (?:async )?(?:move )?\|`,
  'g',
);

/** Test code that is compiled for other crates too. */
const EXPORTS_TEST_CODE = /macro_export|#!?\[cfg\((?=[^\]]*\bfeature\b)[^\]]*test/;
const HAS_TESTS = /#\[[\w:]*test\b/;
const INTEGRATION_TEST = /^tests\/(\w+)\.rs$/;

const answers = memoByOwner<boolean>();
const namesInTestCode = memoByOwner<Set<string | undefined> | 'all'>();

export function mayShare(path: string, name: string, repository: Repository): boolean {
  if (repository.layout.roleOf(path) !== 'source') return true;
  const names = namesInTestCode(repository, path, () => {
    if (repository.matches(path, TEST_KIT)) return 'all';
    const outline = repository.captures(path, OUTLINE);
    const first = outline.findIndex(([start]) => start !== undefined);
    return new Set(first < 0 ? [] : outline.slice(first).flat());
  });
  return names === 'all' || names.has(name);
}

/** Another crate sees nothing under `#[cfg(test)]`, and each integration test is a crate, unless it is made a module. */
export function mayReach(path: string, from: CodeFile, repository: Repository): boolean {
  const { layout } = repository;
  const project = layout.projectOf(path);
  const placeOf = (file: string): string => (project?.directory ? file.slice(project.directory.length + 1) : file);
  const isNear = project === layout.projectOf(from.path);
  const module = INTEGRATION_TEST.exec(placeOf(path))?.[1];
  if (module) return (isNear && from.text.includes(module)) || !has(path, HAS_TESTS, repository);
  if (layout.roleOf(path) !== 'source' || (isNear && !placeOf(from.path).startsWith('tests/'))) return true;
  return has(path, TEST_KIT, repository) || has(path, EXPORTS_TEST_CODE, repository);
}

function has(path: string, pattern: RegExp, repository: Repository): boolean {
  return answers(repository, `${pattern.source} ${path}`, () => repository.matches(path, pattern));
}
