/** Keeps the result of work that may read any file of the repository, until one of them is touched. */
import { buildId } from '../../../host/build.js';
import { hashOf, readCached, stampOf, writeCached } from '../../../host/cache.js';
import { pathBelow } from '../../../host/path-below.js';
import type { Layout } from '../../../model/layout.js';
import { isWithin } from '../../../model/paths.js';

const FOLDER = 'untouched';

/** `inputs` are all else that the work rests on. They and the result are plain data. */
export type Kept = <Value>(inputs: unknown, work: () => Promise<Value>) => Promise<Value>;

interface Keeping {
  /** Tells this result from the others that are kept for the root. */
  purpose: string;
  /** The file or folder that each run writes, and that the work does not read. */
  output: string;
  cache: boolean | undefined;
}

const neverKept: Kept = (_inputs, work) => work();

export function keptWhileUntouched({ root, files, omitted }: Layout, { purpose, output, cache }: Keeping): Kept {
  if (cache === false) return neverKept;
  const stamps = files.filter((path) => !isWithin(output, path)).map((path) => [path, stampOf(pathBelow(root, path))]);
  if (stamps.some(([, stamp]) => stamp === '')) return neverKept;
  const name = hashOf(JSON.stringify([root, purpose]));
  return async <Value>(inputs: unknown, work: () => Promise<Value>): Promise<Value> => {
    const key = hashOf(JSON.stringify([buildId(), stamps, omitted, inputs]));
    const stored = JSON.parse(readCached(FOLDER, name)?.toString() ?? '{}') as { key?: string; value: Value };
    if (stored.key === key) return stored.value;
    const value = await work();
    writeCached(FOLDER, name, Buffer.from(JSON.stringify({ key, value })));
    return value;
  };
}
