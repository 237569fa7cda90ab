/** Each run writes a new file and removes only those that it took in, so runs at once need no lock and lose nothing. */
import { join } from 'node:path';
import { namesIn } from '../../host/files.js';
import { removeState, STATE_FOLDER, writeState } from '../../host/state.js';
import { carried, merged } from './carry.js';
import { decode, encode } from './format.js';
import type { Part } from './part.js';
import { bytesOf } from './snapshot.js';

const FOLDER = `${STATE_FOLDER}/record`;
const ENDING = '.part';
const TRIES = 5;
const PROBLEMS = {
  damaged: 'is damaged or from an older testworth, and was not used. `testworth run --record` replaces it.',
  newer: 'is from a newer testworth, and was not used. Upgrade, or delete it.',
};

export interface Stored {
  part: Part | undefined;
  /** The files that a new part replaces. */
  paths: string[];
  warnings: string[];
}

export function readStored(root: string, tries = TRIES): Stored {
  const paths = (namesIn(join(root, FOLDER)) ?? []).filter((name) => name.endsWith(ENDING));
  const stored: Stored = { part: undefined, paths: [], warnings: [] };
  const parts: Part[] = [];
  for (const path of paths.map((name) => `${FOLDER}/${name}`)) {
    const bytes = bytesOf(root, path);
    // Another run has just replaced it.
    if (!bytes && tries > 1) return readStored(root, tries - 1);
    const part = bytes ? decode(bytes) : 'damaged';
    if (typeof part === 'string') stored.warnings.push(`The record ${path} ${PROBLEMS[part]}`);
    else parts.push(part);
    if (bytes && part !== 'newer') stored.paths.push(join(root, path));
  }
  for (const part of parts.toSorted((a, b) => b.time - a.time)) {
    stored.part = stored.part ? merged(carried(part, stored.part), stored.part) : part;
  }
  return stored;
}

export function replaceStored(root: string, { paths }: Stored, part: Part): void {
  writeState(root, [{ path: join(root, FOLDER, `${crypto.randomUUID()}${ENDING}`), content: encode(part) }]);
  removeState(paths);
}
