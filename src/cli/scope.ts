import type { AuditOptions } from '../commands/audit/index.js';
import { now, print, screenOf } from '../host/process.js';
import { escapeControls } from '../report/terminal/escape.js';
import type { Flags } from './flags.js';

type Scope = Pick<AuditOptions, 'paths' | 'root' | 'config' | 'files' | 'cache' | 'onProgress'>;

const CLEAR_LINE = '\r\u001B[K';
const REDRAW_MS = 80;

/** Runs a library function on the scope that the command line gives, with a progress line on a terminal. */
export async function inScope<Result>(
  paths: string[],
  { root, config, files, cache }: Flags,
  work: (scope: Scope) => Promise<Result>,
): Promise<Result> {
  const scope = { paths, root, config, files, cache };
  const { interactive, width } = screenOf('stderr');
  if (!interactive) return work(scope);
  let drawnAt = -Infinity;
  const onProgress: Scope['onProgress'] = ({ done, total, file }): void => {
    if (now() - drawnAt < REDRAW_MS) return;
    drawnAt = now();
    // A line that wraps cannot be cleared, so characters that may be wide are left out.
    const line = `Reading ${done}/${total} ${escapeControls(file)}`.replaceAll(/[^ -\u052F]/gu, '?');
    void print('stderr', CLEAR_LINE + line.slice(0, width - 1));
  };
  try {
    return await work({ ...scope, onProgress });
  } finally {
    await print('stderr', CLEAR_LINE);
  }
}
