/**
 * Stands in a test script where the runner stood, and starts the runner as often as it must, so that the script's other
 * steps are paid once:  node host.cjs SETTINGS COMMAND...
 */
import children = require('node:child_process');
import events = require('node:events');
import net = require('node:net');
import switches = require('../prove/switch.cjs');
import nodeTest = require('./node-test.cjs');
import protocol = require('./protocol.cjs');

type Answer = protocol.Answer;
type LoopPeer = protocol.Peer<protocol.Progress, protocol.Order>;

/** For a start or a load, beyond any that was timed. */
const LOAD_SECONDS = 120;
/** For a runner to end a test by itself, or to leave one that hangs. */
const GRACE_SECONDS = 1;
const TEARDOWN_SECONDS = 10;

async function within<Result>(seconds: number, work: Promise<Result>): Promise<Result | 'timeout'> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<'timeout'>((resolve) => (timer = setTimeout(resolve, seconds * 1000, 'timeout')));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

class Host {
  private readonly arrivals = new events.EventEmitter();
  private runner: { process: children.ChildProcess; ended: Promise<undefined> } | undefined;
  private driver: protocol.Peer<'ran', string> | undefined;
  private loop: { peer: LoopPeer; pid: number; file: string | null; left: Promise<unknown> } | undefined;
  /** No break was on while the file loaded, and no test has hung since. */
  private isSound = false;
  /** The runner has loaded tests. */
  private isUsed = false;
  private longestLoad = 0;
  private readonly loadsOneFile: boolean;

  constructor(
    private readonly settings: protocol.Settings,
    private readonly command: string[],
  ) {
    this.loadsOneFile = settings.runner !== 'mocha';
    const greet = async (socket: net.Socket): Promise<void> => {
      const peer = new protocol.Peer<protocol.Hello, never>(socket);
      const hello = await peer.next();
      if (hello) this.arrivals.emit(hello.role, peer, hello);
    };
    net.createServer((socket) => void greet(socket)).listen(protocol.innerAddress(settings));
  }

  /** Undefined where the runner ends before its driver is ready. */
  async start(): Promise<protocol.Greeting | undefined> {
    const own = children.spawn(this.command[0]!, this.command.slice(1), { stdio: 'inherit' });
    const ended = new Promise<undefined>((resolve) => own.on('exit', () => resolve(undefined)));
    this.runner = { process: own, ended };
    this.isUsed = false;
    void ended.then(() => this.runner?.process === own && (this.runner = undefined));
    const [driver, greeting] = (await Promise.race([events.once(this.arrivals, 'driver'), ended])) ?? [];
    this.arrivals.removeAllListeners();
    this.driver = driver;
    return greeting;
  }

  /** With time for the runner's global teardown, unless it hangs. */
  async stop(): Promise<void> {
    await this.leave();
    this.driver?.close();
    if (this.runner) await within(TEARDOWN_SECONDS, this.runner.ended);
    await this.kill();
  }

  private async kill(): Promise<void> {
    this.runner?.process.kill('SIGKILL');
    await this.runner?.ended;
  }

  async leave(seconds = TEARDOWN_SECONDS): Promise<void> {
    const { loop } = this;
    if (!loop) return;
    this.loop = undefined;
    loop.peer.close();
    if ((await within(seconds, loop.left)) !== 'timeout') return;
    try {
      process.kill(loop.pid, 'SIGKILL');
    } catch {
      // It has just ended.
    }
    if ((await within(GRACE_SECONDS, loop.left)) === 'timeout' || loop.pid === this.runner?.process.pid)
      await this.kill();
  }

  private async enter(file: string | null): Promise<void> {
    const arrival = events.once(this.arrivals, 'loop');
    this.driver!.send(file ?? '');
    const left = this.driver!.next().then((word) => word ?? this.runner?.ended);
    const [peer, hello] = (await Promise.race([arrival, left.then(() => undefined)])) ?? [];
    this.arrivals.removeAllListeners();
    this.loop = peer && { peer, pid: hello.pid, file, left };
  }

  /** Only Vitest has a process for the tests apart from its own, and can load a file again inside it. */
  private async renew(request: protocol.Request): Promise<protocol.Freshness> {
    const { file, freshness, loadsBroken, breaks, hitLimit } = request;
    const isVitest = this.settings.runner === 'vitest';
    const isThere = this.loop?.file === file;
    if (isThere && this.isSound && freshness === 0) return 0;
    if (isThere && isVitest && freshness < 2) return 1;
    const needsProcess = !isVitest && (freshness === 2 || !this.loadsOneFile);
    // Mocha loads the suite as it starts.
    const startsBroken = loadsBroken && !this.loadsOneFile;
    await (startsBroken || (needsProcess && this.isUsed) ? this.stop() : this.leave());
    if (startsBroken) switches.turnOn(breaks, hitLimit);
    if (!this.runner && !(await this.start())) return 2;
    const isNew = !this.isUsed;
    this.isUsed = true;
    await this.enter(file);
    if (this.loop || isNew) return isNew || isVitest ? 2 : 1;
    // A runner may not get over the death of its worker.
    await this.stop();
    return this.renew(request);
  }

  private async load(request: protocol.Request, answer: Answer): Promise<Answer['ending']> {
    answer.freshness = await this.renew(request);
    if (answer.freshness === 0) return undefined;
    if (!this.loop) return request.loadsBroken && !this.loadsOneFile ? 'unloadable' : 'unsupported';
    const { loadsBroken, breaks, hitLimit } = request;
    this.isSound = false;
    this.loop.peer.send({ load: { breaks: loadsBroken ? breaks : [], hitLimit } });
    const progress = await this.loop.peer.next();
    if (!progress) await this.leave();
    if (!progress || !('isLoaded' in progress) || !progress.isLoaded) return 'unloadable';
    this.isSound = !loadsBroken;
    return undefined;
  }

  /** False where the loop has gone. */
  private async follow(peer: LoopPeer, answer: Answer, begin: (key: string) => void): Promise<boolean> {
    for (let progress = await peer.next(); progress; progress = await peer.next()) {
      if ('began' in progress) begin(progress.began);
      else if ('passed' in progress) answer.passed.push(progress.passed);
      else if ('failure' in progress) answer.failure = progress.failure;
      else if ('done' in progress) return Boolean(Object.assign(answer, progress.done));
    }
    return false;
  }

  private async run(request: protocol.Request, answer: Answer): Promise<void> {
    const { peer } = this.loop!;
    let [current] = request.keys;
    peer.send({ run: answer.freshness === 0 ? request : { ...request, usual: undefined } });
    const following = this.follow(peer, answer, (key) => (current = key));
    const isDone = await within(request.seconds + GRACE_SECONDS / 2, following);
    if (isDone !== true) {
      await this.leave(GRACE_SECONDS);
      answer.hit = [...request.breaks];
      if (isDone === 'timeout' && !answer.failure) answer.ending = 'timeout';
      if (current) answer.failure ??= { key: current, isAssertion: false };
    }
    if (answer.ending) this.isSound = false;
    answer.passed = answer.passed.filter((key) => key !== answer.failure?.key);
  }

  async answer(request: protocol.Request): Promise<Answer> {
    const answer: Answer = { freshness: 2, passed: [], hit: [] };
    const start = performance.now();
    const isTimed = request.loadsBroken && this.longestLoad > 0;
    const seconds = request.seconds + (isTimed ? GRACE_SECONDS + 5 * this.longestLoad : LOAD_SECONDS);
    const loading = this.load(request, answer);
    const ending = await within(seconds, loading);
    if (ending === 'timeout') {
      await this.leave(0);
      await this.kill();
      await loading;
    } else if (!ending) {
      this.longestLoad = Math.max(this.longestLoad, (performance.now() - start) / 1000);
      await this.run(request, answer);
    }
    const { hit, isRunaway } = switches.turnOff();
    answer.hit = [...new Set([...answer.hit, ...hit, ...(ending ? request.breaks : [])])];
    return { ...answer, ending: isRunaway ? 'runaway' : (ending ?? answer.ending) };
  }
}

async function main(settings: protocol.Settings, command: string[]): Promise<void> {
  const host = new (settings.runner === 'node:test' ? nodeTest.NodeTestHost : Host)(settings, command);
  const greeting = await host.start();
  if (greeting) {
    const prover = protocol.connect<protocol.Request | protocol.Word, unknown>(settings.address);
    for (let request = await prover.next(); request; request = await prover.next()) {
      if (typeof request === 'string' && request !== 'greet') await host[request]();
      prover.send(typeof request === 'string' ? greeting : await host.answer(request));
    }
    await host.stop();
  }
  // The script is not to go on.
  process.exit(1);
}

void main(JSON.parse(process.argv[2]!) as protocol.Settings, process.argv.slice(3));
