import { posix } from 'node:path';

/** A path or `file:` URL of any machine as a path with forward slashes. */
export function normalised(reported: string): string {
  let path = reported;
  if (/^file:/i.test(path)) {
    path = path.replace(/^file:(?:\/\/[^/]*(?=\/))?/i, '');
    try {
      path = decodeURIComponent(path);
    } catch {
      // Some tools put `file://` before a path and escape nothing.
    }
  }
  const slashed = path.replaceAll('\\', '/').replace(/^\/(?:\/\?\/)?(?=[a-z]:\/)/i, '');
  return posix.normalize(slashed).replace(/^[a-z](?=:\/)/, (drive) => drive.toUpperCase());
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
