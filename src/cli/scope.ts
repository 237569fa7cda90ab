import type { AuditOptions } from '../commands/audit/index.js';
import { now, screenOf } from '../host/process.js';
import type { Flags } from './flags.js';
import { drawStatus } from './status-line.js';

type Scope = Pick<AuditOptions, 'paths' | 'root' | 'config' | 'files' | 'cache' | 'onProgress'>;

const REDRAW_MS = 80;

/** Runs a library function on the scope that the command line gives, with a progress line on a terminal. */
export async function inScope<Result>(
  paths: string[],
  { root, config, files, cache }: Flags,
  work: (scope: Scope) => Promise<Result>,
): Promise<Result> {
  const scope = { paths, root, config, files, cache };
  if (!screenOf('stderr').interactive) return work(scope);
  let drawnAt = -Infinity;
  const onProgress: Scope['onProgress'] = ({ done, total, file }): void => {
    if (now() - drawnAt < REDRAW_MS) return;
    drawnAt = now();
    void drawStatus(`Reading ${done}/${total} ${file}`);
  };
  try {
    return await work({ ...scope, onProgress });
  } finally {
    await drawStatus('');
  }
}
