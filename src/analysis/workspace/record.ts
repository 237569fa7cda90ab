/** Opens the record for the commands that only read it. Without one, none of its code is loaded. */
import { join } from 'node:path';
import { exists } from '../../host/exists.js';
import { STATE_FOLDER } from '../../host/state.js';
import type { TestRecord } from '../../model/reach.js';

export async function openRecord(root: string, warnings: string[]): Promise<TestRecord | undefined> {
  if (!exists(join(root, STATE_FOLDER, 'record'))) return undefined;
  return (await import('../../evidence/record/index.js')).readRecord(root, warnings);
}
