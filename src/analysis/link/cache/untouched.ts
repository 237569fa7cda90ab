/** Keeps the result of work that may read any file of the repository, until one of them is touched. */
import { buildId } from '../../../host/build.js';
import { hashOf, readCached, stampOf, writeCached } from '../../../host/cache.js';
import { pathBelow } from '../../../host/path-below.js';
import type { Layout } from '../../../model/layout.js';

const FOLDER = 'untouched';

/** `inputs` are all else that the work rests on. They and the result are plain data. */
export type Kept = <Value>(inputs: unknown, work: () => Promise<Value>) => Promise<Value>;

export const neverKept: Kept = (_inputs, work) => work();

/** `output` is a file that each run writes, and that the work does not read. */
export function keptWhileUntouched({ root, files, omitted }: Layout, output: string): Kept {
  const stamps = files.filter((path) => path !== output).map((path) => [path, stampOf(pathBelow(root, path))]);
  if (stamps.some(([, stamp]) => stamp === '')) return neverKept;
  const name = hashOf(root);
  return async <Value>(inputs: unknown, work: () => Promise<Value>): Promise<Value> => {
    const key = hashOf(JSON.stringify([buildId(), stamps, omitted, inputs]));
    const stored = JSON.parse(readCached(FOLDER, name)?.toString() ?? '{}') as { key?: string; value: Value };
    if (stored.key === key) return stored.value;
    const value = await work();
    writeCached(FOLDER, name, Buffer.from(JSON.stringify({ key, value })));
    return value;
  };
}
