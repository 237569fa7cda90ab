/** Ends every process that a command started, and no other. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 2000;
const KILL_MS = 2000;
const POLL_MS = 25;

interface Entry {
  pid: number;
  parent: number;
  group: number;
  /** With the pid, it tells a process from a later one that got the same number. */
  started: string;
  hasMark(mark: string): boolean;
}

function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

function statOf(pid: string): { state?: string; parent: number; group: number; started: string } {
  const stat = procFile(pid, 'stat');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0], parent: Number(fields[1]), group: Number(fields[2]), started: fields[19] ?? '' };
}

function fromProc(): Entry[] {
  const since = Number(statOf('self').started);
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const { state, ...stat } = statOf(pid);
      if (!state || state === 'Z' || Number(stat.started) < since) return [];
      return [{ pid: Number(pid), ...stat, hasMark: (mark: string) => procFile(pid, 'environ').includes(mark) }];
    });
}

function fromPs(): Entry[] {
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
  const args = ['-axww', withEnvironment, '-o', 'pid=,ppid=,pgid=,state=,lstart=,command='];
  const { stdout } = spawnSync('ps', args, { encoding: 'latin1', maxBuffer: 1 << 28 });
  return (stdout ?? '').split('\n').flatMap((line) => {
    const [, pid, parent, group, started] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]\S*\s+((?:\S+\s+){5})/.exec(line) ?? [];
    if (!started) return [];
    const hasMark = (mark: string): boolean => line.includes(mark);
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), started, hasMark }];
  });
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

/** Ends what is left in the command's process group. A build daemon has left that group, and stays. */
export function killGroup(leader: number): void {
  if (process.platform !== 'win32') send(-leader, 'SIGKILL');
}

/**
 * The tree is the leader's group, whatever inherited `mark` in its environment, and all that descends from those.
 * The mark finds a process that started its own session and lost its parent.
 */
export async function endTree(leader: number, mark: string): Promise<void> {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { stdio: 'ignore' });
    return;
  }
  const known = new Map<number, string>();
  const living = (): number[] => {
    const all = process.platform === 'linux' ? fromProc() : fromPs();
    const tree = new Set(
      all.filter((entry) => entry.group === leader || known.get(entry.pid) === entry.started || entry.hasMark(mark)),
    );
    for (const { pid, started } of tree) {
      known.set(pid, started);
      for (const entry of all) if (entry.parent === pid) tree.add(entry);
    }
    return [...tree].map(({ pid }) => pid);
  };
  let left = living();
  for (const pid of left) send(pid, 'SIGTERM');
  const start = performance.now();
  while (left.length > 0 && performance.now() - start < GRACE_MS + KILL_MS) {
    await sleep(POLL_MS);
    left = living();
    if (performance.now() - start >= GRACE_MS) for (const pid of left) send(pid, 'SIGKILL');
  }
  killGroup(leader);
}
