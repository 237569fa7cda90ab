import { init } from '../../commands/init/index.js';
import { INIT_FORMATS } from '../../report/formats.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(_operands: string[], flags: Flags): Promise<boolean> {
  await emit(await inScope([], flags, init), INIT_FORMATS, flags);
  return true;
}
