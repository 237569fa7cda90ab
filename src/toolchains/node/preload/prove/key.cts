/** The key by which `prove` knows a test, in every run and every process. */
import path = require('node:path');

/**
 * Returns a function to call once for each test of a run, in the order of declaration, skipped ones included: it numbers
 * the namesakes. `root` is the copy's real path, and `file` is absolute.
 */
export function keyMaker(root: string): (file: string | null | undefined, suite: string[], name: string) => string {
  const counts = new Map<string, number>();
  return (file, suite, name) => {
    const title = [file ? path.relative(root, file).replaceAll(path.sep, '/') : null, suite, name];
    const index = counts.get(JSON.stringify(title)) ?? 0;
    counts.set(JSON.stringify(title), index + 1);
    return JSON.stringify([...title, index]);
  };
}
