/** Keeps the names that each file declares between runs, so that a search for one need not read every file. */
import { buildId } from '../../../host/build.js';
import { hashOf, readCached, stampOf, writeCached } from '../../../host/cache.js';
import { pathBelow } from '../../../host/path-below.js';
import type { DependencyLog } from './dependency-log.js';

const KIND = 'names';
const FORMAT = 1;
/** Reading a few files again costs less than writing the whole list. */
const SHARE_WORTH_WRITING = 0.01;

type Row = [path: string, stamp: string, hash: string, names: string];

/**
 * What `scan` gives for each of one family's files. It must read the file, so that the dependency log learns its state.
 * For a file that is not read, the dependency log gets the state that it was scanned in.
 */
export function cachedNames(
  { root, family, files }: { root: string; family: string; files: readonly string[] },
  dependencyLog: DependencyLog,
  scan: (path: string) => string,
): string[] {
  const name = hashOf(`${root}\0${family}`);
  const build = `${FORMAT} ${buildId()}`;
  const bytes = readCached(KIND, name);
  const stored = bytes && (JSON.parse(bytes.toString()) as { build: string; rows: Row[] });
  const earlier = new Map(stored?.build === build ? stored.rows.map((row) => [row[0], row]) : []);
  let gained = 0;
  const rows = files.map((path): Row => {
    const row = earlier.get(path);
    if (row?.[1] && row[1] === stampOf(pathBelow(root, path))) {
      dependencyLog.noteState(path, [row[1], row[2]]);
      return row;
    }
    const names = scan(path);
    const [stamp, hash] = dependencyLog.files.get(path)!;
    if (stamp) gained += 1;
    return [path, stamp, hash, names];
  });
  if (gained > files.length * SHARE_WORTH_WRITING)
    writeCached(KIND, name, Buffer.from(JSON.stringify({ build, rows })));
  return rows.map((row) => row[3]);
}
