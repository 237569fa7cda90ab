import type { FileRole } from '../../../model/project.js';
import type { Repository } from '../contract/names.js';

const HOLDS_TESTS = /_(?:spec|test)\.rb$|(?:^|\/)(?:test|spec)_(?!help|case|util|support)[^/]*$/;

/** A file's role, where one in a test folder that the runner does not pick by name is support code. */
export function sideOf(path: string, { layout }: Repository): FileRole {
  const role = layout.roleOf(path);
  return role === 'test' && !HOLDS_TESTS.test(path) ? 'support' : role;
}
