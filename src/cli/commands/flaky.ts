import { flaky } from '../../commands/flaky/index.js';
import { FLAKY_FORMATS } from '../../report/formats.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(files: string[], flags: Flags): Promise<boolean> {
  const report = await inScope([], flags, ({ root, config, cache, onProgress }) =>
    flaky({ files, root, config, cache, onProgress }),
  );
  await emit(report, FLAKY_FORMATS, flags);
  return true;
}
