import { posix } from 'node:path';
import { isInstalled } from '../../model/installed.js';

export const ABSOLUTE = /^(?:\/|[a-z]:\/)/i;
/** What a deterministic .NET build calls the top of its repository. */
export const REPOSITORY = '/_/';
/** The path follows the commit, or is in the query. */
const SOURCE_LINK = /^https?:\/(?:.*[?&]path=\/?([^&]+)|.*?\/[\da-f]{40}\/([^?]+))/i;
/** A bundler's mark. A query with a `type` is a generated part of a component, with lines of its own. */
const QUERY = /(?<=\.\w+)\?(?!.*\btype=)[^/]*$/;
/** .NET's further source roots, Bazel's external repositories, and what CMake fetched. */
const FETCHED = /^\/_\d+\/|\/(?:execroot\/[^/]+|proc\/self\/cwd|_bazel_[^/]+\/[^/]+)\/external\/|\/_deps\/[^/]+-src\//;

export function isOtherPeoples(path: string): boolean {
  return isInstalled(path) || FETCHED.test(path);
}

/** A path, `file:` URL or Source Link URL of any machine as a path with forward slashes. */
export function normalised(reported: string): string {
  // Old versions of Go put `_` before a folder that is outside GOPATH.
  let path = reported.replace(/^_(?=\/.*\.go$)/, '');
  const [, inQuery, linked = inQuery] = SOURCE_LINK.exec(path) ?? [];
  if (linked !== undefined || /^file:/i.test(path)) {
    path = linked === undefined ? path.replace(/^file:(?:\/\/[^/]*(?=\/))?/i, '') : REPOSITORY + linked;
    try {
      path = decodeURIComponent(path);
    } catch {
      // Some tools put `file://` before a path and escape nothing.
    }
  }
  const slashed = path.replaceAll('\\', '/').replace(/^\/(?:\/\?\/)?(?=[a-z]:\/)/i, '');
  return posix.normalize(slashed.replace(QUERY, '')).replace(/^[a-z](?=:\/)/, (drive) => drive.toUpperCase());
}

/** A path, then the same without its first folder, and so on down to its name. */
export function tailsOf(path: string): string[] {
  const tails = [path];
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) tails.push(path.slice(at + 1));
  return tails;
}

export function folderBefore(file: string, tail: string): string {
  return file.slice(0, -tail.length - 1);
}
