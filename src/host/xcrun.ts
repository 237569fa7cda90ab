import { spawnSync } from 'node:child_process';
import { UnreadableError } from '../model/errors.js';
import { reasonOf } from './failure.js';

const MAX_OUTPUT_BYTES = 400 * 1024 * 1024;
const TIMEOUT_MS = 300_000;

/** What one of Xcode's tools prints; undefined where there is no Xcode. */
export function xcrun(args: string[]): string | undefined {
  const options = { encoding: 'utf8', maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS } as const;
  const { error, status, stdout, stderr } = spawnSync('xcrun', args, options);
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') return undefined;
  if (!error && status === 0) return stdout;
  // A Mac without Xcode has xcrun, but not the tools that it starts.
  if (!error && /unable to find utility|invalid active developer path/.test(stderr)) return undefined;
  const cause = error ? reasonOf(error) : stderr.trim().split('\n')[0] || `exit code ${status}`;
  throw new UnreadableError(`xcrun ${args[0]} failed: ${cause}`);
}
