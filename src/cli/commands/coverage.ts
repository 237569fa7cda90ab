import { coverage } from '../../commands/coverage/index.js';
import { COVERAGE_FORMATS } from '../../report/formats.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';

export async function run(reports: string[], flags: Flags): Promise<boolean> {
  await emit(await coverage({ reports, root: flags.root, config: flags.config }), COVERAGE_FORMATS, flags);
  return true;
}
