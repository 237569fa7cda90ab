/** Starts test binaries inside the sandbox, whose own start would cost more than most trials. */
import childProcess = require('node:child_process');
import net = require('node:net');
import readline = require('node:readline');

export interface Order {
  command: string[];
  directory: string;
  env: Record<string, string>;
}

export interface Answer {
  /** Null after a signal. */
  exitCode: number | null;
  /** Those that may be the test framework's own. */
  lines: string[];
  tail: string;
  isOutOfMemory: boolean;
  isStarted: boolean;
}

// oxlint-disable-next-line no-control-regex
const OF_FRAMEWORK = /\u0016|^(?:=== |--- |(?:PASS|FAIL)$|(?:Test|Example|Fuzz)\S*$)/;
const OUT_OF_MEMORY = /^fatal error: .*(?:out of memory|cannot allocate memory)/m;
const LONGEST = 2000;
/** How long the pipes may stay open after the binary has ended. */
const DRAIN_MS = 500;
const hasGroups = process.platform !== 'win32';
const inherited = { ...process.env };
let endRunning = (): void => {};
/** The sandbox kills this process when the run is killed. This one then ends the last group that it was told of. */
const GUARD = 'while read -r group; do last=$group; done; [ -z "$last" ] || kill -s KILL -- "-$last"';
const guard = hasGroups
  ? childProcess.spawn('sh', ['-c', GUARD], { stdio: ['pipe', 'ignore', 'ignore'], detached: true }).stdin
  : undefined;
guard?.on('error', () => {});

function run({ command: [program, ...args], directory, env }: Order, reply: (answer: Answer) => void): void {
  const answer: Answer = { exitCode: null, lines: [], tail: '', isOutOfMemory: false, isStarted: true };
  const child = childProcess.spawn(program!, args, {
    cwd: directory,
    env: { ...inherited, PWD: directory, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: hasGroups,
  });
  guard?.write(`${child.pid ?? ''}\n`);
  const keep = (text: string): void => void (answer.tail = (answer.tail + text).slice(-LONGEST));
  let unfinished = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unfinished + text).split(/\r?\n/);
    unfinished = lines.pop()!.slice(-LONGEST);
    for (const line of lines) if (OF_FRAMEWORK.test(line)) answer.lines.push(line.slice(-LONGEST));
    keep(text);
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    answer.isOutOfMemory ||= OUT_OF_MEMORY.test(answer.tail + text);
    keep(text);
  });
  child.on('error', ({ message }) => Object.assign(answer, { isStarted: false, tail: message }));
  // What a test leaves running could hold a port that the next trial needs.
  endRunning = () => {
    endRunning = () => {};
    try {
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // Nothing was left.
    }
    guard?.write('\n');
  };
  let draining: NodeJS.Timeout | undefined;
  child.on('exit', () => {
    endRunning();
    draining = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS);
  });
  child.on('close', (exitCode) => {
    clearTimeout(draining);
    reply({ ...answer, exitCode });
  });
}

const socket = net.connect(process.argv[2]!);
readline
  .createInterface({ input: socket })
  .on('line', (line) => run(JSON.parse(line) as Order, (answer) => socket.write(`${JSON.stringify(answer)}\n`)))
  .on('close', () => process.exit());
process.on('SIGTERM', () => process.exit()).on('exit', () => endRunning());
