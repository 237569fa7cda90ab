import { list } from '../../commands/list/index.js';
import { LIST_FORMATS } from '../../report/formats.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  await emit(await inScope(paths, flags, list), LIST_FORMATS, flags);
  return true;
}
