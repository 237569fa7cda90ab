/** Of a production file, only the test code can be of help to other files. */
import { memoByOwner } from '../contract/memo.js';
import type { Repository } from '../contract/names.js';

export const TEST_KIT =
  /^[ \t]*(?:pub )?use (?:pretty_assertions|similar_asserts|insta|assert_cmd|expect_test|snapbox|googletest)\b/m;

/** No test code comes before the first of these. An attribute of `mod name;` or of `use` starts none in this file. */
const MAY_START_TEST_CODE = String.raw`#!\[[^\]]*test(?!-)|#\[[^\]]*(?:test(?!-)|bench|check)[^\]]*\](?!\s*(?:pub\S* )?(?:mod \w+;|use ))|macro_rules`;
const OUTLINE = new RegExp(
  String.raw`(${MAY_START_TEST_CODE})|\bfn\s+(\w+)|\b(\w+) ?[=:] (?:async )?(?:move )?\|`,
  'g',
);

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
