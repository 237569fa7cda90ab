/** Asks the go command, since only it knows which toolchain a module gets, and what `go env -w` has set. */
import { runProcess } from '../../../host/spawn.js';
import { BUILD_ONLY } from '../commands.js';

export interface GoSettings {
  /** The 24 of 1.24. */
  release: number;
  system: string;
  flags: string[];
}

/** The project's folder, and the variables that its tests get. */
export interface Place {
  directory: string;
  env: Record<string, string>;
}

const TIMEOUT_MS = 600_000;

export async function settingsIn(place: Place): Promise<GoSettings> {
  const lines: string[] = [];
  const onLine = (line: string, stream: string): void => void (stream === 'stdout' && lines.push(line));
  await runProcess({ ...place, command: ['go', 'env', 'GOVERSION', 'GOOS', 'GOFLAGS'], timeoutMs: TIMEOUT_MS, onLine });
  const [version = '', system = '', flags = ''] = lines;
  return {
    release: Number(/go1\.(\d+)/.exec(version)?.[1] ?? Infinity),
    system,
    flags: [...flags.matchAll(/(['"]?)(\S.*?)\1(?!\S)/g)].map(([, , word]) => word!),
  };
}

/** Runs no test. */
export async function passesVet(place: Place, args: readonly string[]): Promise<boolean> {
  const command = ['go', 'test', BUILD_ONLY, './...', ...args];
  return (await runProcess({ ...place, command, timeoutMs: TIMEOUT_MS })).exitCode === 0;
}
