/**
 * What the parts of a warm worker say to each other, in lines of JSON. The prover asks the host, which stands in the
 * script where the runner stood. The host starts the runner, tells its driver which file to run, and sends the loop, which
 * lives where the tests run, each load and each run.
 */
import net = require('node:net');

/** How much is new before a run: nothing, the project's modules, or the process of the tests. */
export type Freshness = 0 | 1 | 2;

export interface Settings {
  runner: string;
  /** The copy's real path. */
  root: string;
  address: string;
  /** From 1. Hosts that live at once differ in it. */
  slot: number;
  /** The paths and globs that the script gives to `node --test`. */
  operands?: string[];
}

export interface Switches {
  breaks: readonly string[];
  hitLimit: number;
}

/** The first failure ends it. */
export interface Run extends Switches {
  keys: readonly string[];
  seconds: number;
  /** What each test usually takes. Missing in a new load, where a test may pay for what others then reuse. */
  usual?: readonly number[];
  /** The breaks have been on since the load began. */
  loadsBroken?: boolean;
  ignoresStrays?: boolean;
}

export interface Request extends Run {
  /** Absolute. Null where the runner loads the whole suite. */
  file: string | null;
  freshness: Freshness;
  /** For node:test, a pattern that lets these tests run. */
  titles?: string;
}

export interface Failure {
  key: string;
  isAssertion: boolean;
  /** An error that nothing caught, which came while or after this test ran. */
  isStray?: boolean;
}

export interface Answer {
  /** At least what was asked for. */
  freshness: Freshness;
  passed: string[];
  failure?: Failure;
  hit: string[];
  ending?: 'timeout' | 'runaway' | 'unloadable' | 'unsupported';
}

/** Each is answered with the greeting. `leave` unloads the file, and `stop` ends the runner until the next request. */
export type Word = 'greet' | 'leave' | 'stop';

export interface Greeting {
  /** The runner sets up something that two of it could not share. */
  isExclusive: boolean;
}

export type Hello = ({ role: 'driver' } & Greeting) | { role: 'loop'; pid: number };
export type Order = { load: Switches } | { run: Run };
export type Progress =
  | { isLoaded: boolean }
  | { began: string }
  | { passed: string }
  | { failure: Failure }
  | { done: Pick<Answer, 'hit' | 'ending'> };

// Taken now: tests may replace them.
const { parse, stringify } = JSON;

/** One end of a socket. */
export class Peer<In, Out> {
  private readonly lines: string[] = [];
  private isClosed = false;
  private wake = (): void => {};
  readonly closed: Promise<void>;

  constructor(private readonly socket: net.Socket) {
    let rest = '';
    socket.setEncoding('utf8').on('error', () => {});
    socket.on('data', (text: string) => {
      const lines = (rest + text).split('\n');
      rest = lines.pop()!;
      this.lines.push(...lines);
      this.wake();
    });
    this.closed = new Promise((resolve) =>
      socket.on('close', () => {
        this.isClosed = true;
        this.wake();
        resolve();
      }),
    );
  }

  send(message: Out): void {
    this.socket.write(`${stringify(message)}\n`);
  }

  /** Undefined once the other end has gone. */
  async next(): Promise<In | undefined> {
    while (this.lines.length === 0 && !this.isClosed) await new Promise<void>((resolve) => (this.wake = resolve));
    return this.lines.length > 0 ? (parse(this.lines.shift()!) as In) : undefined;
  }

  close(): void {
    this.socket.destroy();
  }
}

export function connect<In, Out>(address: string): Peer<In, Out> {
  return new Peer(net.connect(address));
}

/** Where the host listens. */
export function innerAddress({ address }: Settings): string {
  return `${address}2`;
}

/** For the runner's main process: runs each file that the host names, until it hangs up. */
export async function drive(settings: Settings, greeting: Greeting, run: (file: string) => unknown): Promise<void> {
  const host = connect<string, Hello | 'ran'>(innerAddress(settings));
  host.send({ role: 'driver', ...greeting });
  for (let file = await host.next(); file !== undefined; file = await host.next()) {
    await run(file);
    host.send('ran');
  }
}
