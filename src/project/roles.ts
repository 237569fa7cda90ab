import type { FileRole } from '../model/project.js';
import type { Settings } from '../model/settings.js';
import { familyOf, isCode, isGenerated, isNamedLikeSupport, isNamedLikeTest } from './file-names.js';
import { globMatcher, type Matcher } from './globs.js';
import { folderOf } from './paths.js';
import type { Places } from './places.js';

/** The role of a file: by the configuration first, then by its folders, its name and the runner's patterns. */
export function roleFinder(settings: Settings, places: Places, runnerNames: Matcher): (path: string) => FileRole {
  const ignored = globMatcher(settings.ignore);
  const configuredSource = globMatcher(settings.sources);
  const configuredTest = globMatcher(settings.tests);
  return (path) => {
    if (ignored(path)) return 'excluded';
    if (configuredTest(path) && isCode(path)) return isNamedLikeSupport(path) ? 'support' : 'test';
    if (configuredSource(path)) return 'source';
    const family = familyOf(path);
    const { role, sourceSet } = places.of(folderOf(path), family);
    if (role === 'excluded' || isGenerated(path)) return 'excluded';
    if (isNamedLikeSupport(path)) return 'support';
    if (sourceSet === 'main' && role === 'source') return 'source';
    if (isNamedLikeTest(path)) return 'test';
    if (family === 'go' || !isCode(path)) return role === 'test' ? 'support' : role;
    return role !== 'test' && runnerNames(path) ? 'test' : role;
  };
}
