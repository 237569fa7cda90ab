/** The folder in the root that is testworth's own. It ignores itself in git, and all of it can be made again. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { exists } from './exists.js';
import { losesNothing, type Output, writeFiles } from './write.js';

export const STATE_FOLDER = '.testworth';

export function writeState(root: string, files: readonly Omit<Output, 'refusal'>[]): void {
  const ignore = { path: join(root, STATE_FOLDER, '.gitignore'), content: '*\n' };
  writeFiles(
    [...(exists(ignore.path) ? [] : [ignore]), ...files].map((file) => ({ ...file, refusal: losesNothing })),
    { root },
  );
}

/** Only for files that `writeState` wrote. */
export function removeState(paths: readonly string[]): void {
  for (const path of paths) rmSync(path, { force: true });
}
