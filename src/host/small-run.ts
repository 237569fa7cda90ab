import { statSync } from 'node:fs';

/** Their parsers are WebAssembly, which takes longer to optimise than such a run lasts. */
const SLOW_TO_OPTIMISE = /\.(?:py|go|rs|java|rb)$/;
const MOST_BYTES = 300_000;

/**
 * Whether a command line audits only a few files whose parser is slow to optimise, as a commit hook does.
 * It is a guess from before the options are parsed, and bears only on speed.
 */
export function isSmallRun(args: readonly string[]): boolean {
  const namesOtherCommand = /^(?!audit$)[a-z]+$/.test(args[0] ?? '');
  if (namesOtherCommand || !args.some((arg) => SLOW_TO_OPTIMISE.test(arg))) return false;
  let bytes = 0;
  try {
    for (const arg of args.filter((_, index) => args[index - 1] !== '--root')) {
      const stats = statSync(arg, { throwIfNoEntry: false });
      if (stats?.isDirectory()) return false;
      if (stats && SLOW_TO_OPTIMISE.test(arg)) bytes += stats.size;
    }
  } catch {
    return false;
  }
  return bytes > 0 && bytes <= MOST_BYTES;
}
