/** Which files a JVM package path could mean. A folder need not follow its package, so the file's own word counts. */
import { pathBelow } from '../../host/path-below.js';
import { readSource } from '../../host/text.js';
import { UnreadableError } from '../../model/errors.js';
import type { Layout } from '../../model/layout.js';
import { folderOf } from '../../model/paths.js';

const SOURCE_ROOT = /^(?:.*\/)?src\/[^/]+\/(?:java|kotlin)\//;
const COMMENT_OR_PACKAGE = /\/\*[^]*?\*\/|\/\/.*|^[ \t]*package\s+([\p{L}\p{N}_.`]+)/gmu;

/** Empty for a file that cannot be read, which then gives no hint. */
function textOf(layout: Layout, file: string): string {
  try {
    return readSource(pathBelow(layout.root, file));
  } catch (error) {
    if (error instanceof UnreadableError) return '';
    throw error;
  }
}

/** Gives those of the files of a path's name that it could mean. */
export function packageFilter(layout: Layout): (path: string, namesakes: readonly string[]) => string[] {
  const packages = new Map<string, string>();
  const packageOf = (file: string): string => {
    if (!packages.has(file)) packages.set(file, /\.(?:java|kt)$/.test(file) ? packageIn(textOf(layout, file)) : '');
    return packages.get(file)!;
  };
  return (path, namesakes) => {
    const folder = folderOf(path);
    const isInPlace = (file: string): boolean => file.replace(SOURCE_ROOT, '') === path;
    if (folder === '') return namesakes.filter((it) => (isInPlace(it) || folderOf(it) === 'src') && !packageOf(it));
    // Java in its usual place need not be opened.
    if (path.endsWith('.java') && namesakes.length === 1 && isInPlace(namesakes[0]!)) return [...namesakes];
    const declaring = namesakes.filter((file) => packageOf(file) === folder);
    if (declaring.length > 0) return declaring;
    // Other formats give the end of the file's path, which is no package.
    const isPackage = !/(?:^|\/)src\//.test(path);
    return namesakes.filter((it) => `/${it}`.endsWith(`/${path}`) && (isInPlace(it) || !isPackage || !packageOf(it)));
  };
}

function packageIn(text: string): string {
  for (const [, name] of text.matchAll(COMMENT_OR_PACKAGE))
    if (name) return name.split('.').join('/').replaceAll('`', '');
  return '';
}
