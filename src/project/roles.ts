import type { FileRole } from '../model/project.js';
import type { Settings } from '../model/settings.js';
import {
  familyOf,
  isCode,
  isGenerated,
  isNamedLikeHelper,
  isNamedLikeSetupProject,
  isNamedLikeTest,
  isRunnerSetup,
} from '../model/file-names.js';
import { globMatcher, type Matcher } from '../host/globs.js';
import { folderOf } from '../model/paths.js';
import type { Places } from './places.js';

/** The role of a file: by the configuration first, then by its folders, its name and the runner's patterns. */
export function roleFinder(settings: Settings, places: Places, runnerNames: Matcher): (path: string) => FileRole {
  const ignored = globMatcher(settings.ignore);
  const configuredSource = globMatcher(settings.sources);
  const configuredTest = globMatcher(settings.tests);
  const classify = (path: string): FileRole => {
    if (ignored(path)) return 'excluded';
    if (configuredSource(path)) return 'source';
    if (configuredTest(path) && isCode(path)) return isRunnerSetup(path) ? 'support' : 'test';
    const family = familyOf(path);
    const { role, sourceSet } = places.of(folderOf(path), family);
    if (role === 'excluded' || isGenerated(path)) return 'excluded';
    if (isRunnerSetup(path)) return 'support';
    // In a test folder, test_utils may just as well hold the tests of utils.
    if (role !== 'test' && isNamedLikeHelper(path)) return 'support';
    if (sourceSet === 'main' && role !== 'test') return role;
    if (isNamedLikeTest(path)) return 'test';
    if (family === 'go' || !isCode(path)) return role === 'test' ? 'support' : role;
    return role !== 'test' && runnerNames(path) ? 'test' : role;
  };
  const known = new Map<string, FileRole>();
  return (path) => {
    let role = known.get(path);
    if (role) return role;
    role = classify(path);
    if (role === 'test' && isNamedLikeSetupProject(path)) role = 'support';
    known.set(path, role);
    return role;
  };
}
