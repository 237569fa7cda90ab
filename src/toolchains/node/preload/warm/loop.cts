/** The part of a warm worker that lives where the tests run, and is the same for every runner. */
import timers = require('node:timers');
import assertions = require('../prove/assertions.cjs');
import key = require('../prove/key.cjs');
import switches = require('../prove/switch.cjs');
import protocol = require('./protocol.cjs');

// Taken now: tests may replace them.
const { setImmediate } = timers;
const now = performance.now.bind(performance);
/** Hooks get this long to tidy up after a time-out. */
const LEAST_MILLISECONDS = 100;

/** One test is failed once it takes this much longer than usual, or passes so many switches. A control then meets the same limits. */
const PER_TEST = { milliseconds: 200, times: 10, steps: 1e6, stepsPerSecond: 1e8 };

/** A loaded file. A node is a test, or a group of them. */
export interface Tree<Node> {
  root: Node;
  /** Undefined for a test. Asked once, before any run. */
  childrenOf(node: Node): Node[] | undefined;
  nameOf(node: Node): string;
  fileOf(test: Node): string | undefined;
  /** Runs the round's tests, as if none had run before. */
  run(round: Round<Node>): Promise<unknown>;
}

interface Place<Node> {
  key: string;
  /** From the root to the test. */
  path: Node[];
}

function isAssertion(error: unknown): boolean {
  const { name, message, constructor, matcherResult } = Object(error) as Error & { matcherResult?: unknown };
  const texts = [constructor?.name, name, message].filter((one) => typeof one === 'string');
  return matcherResult !== undefined || assertions.isAssertion(texts.join('\n'));
}

/** One run of some tests. */
export class Round<Node> {
  /** By group, what is to run in it, in order. */
  readonly branches = new Map<Node, Node[]>();
  isOver = false;
  isLate = false;
  private last: Place<Node> | undefined;
  private readonly deadline: number;
  private readonly usual: Map<string, number | undefined>;

  constructor(
    private readonly places: Map<Node, Place<Node>>,
    private readonly run: protocol.Run,
    private readonly send: (progress: protocol.Progress) => void,
  ) {
    this.deadline = now() + run.seconds * 1000;
    this.usual = new Map(run.keys.map((one, index) => [one, run.usual?.[index]]));
    const seen = new Set<Node>();
    for (const { path } of places.values()) {
      for (const [index, node] of path.slice(1).entries()) {
        const siblings = this.branches.get(path[index]!) ?? [];
        if (!seen.has(node)) siblings.push(node);
        this.branches.set(path[index]!, siblings);
        seen.add(node);
      }
    }
  }

  /** The time-out for a test or a hook that has this one of its own. */
  limit(milliseconds: number, testOrHook: Node): number {
    const left = Math.max(this.deadline - now() + 5, LEAST_MILLISECONDS);
    const own = PER_TEST.milliseconds + PER_TEST.times * 1000 * this.usualOf(testOrHook);
    return Math.ceil(Math.min(milliseconds || Infinity, left, own));
  }

  private usualOf(test: Node): number {
    return this.usual.get(this.places.get(test)?.key ?? '') ?? Infinity;
  }

  begin(test: Node): void {
    this.last = this.places.get(test);
    if (this.last) this.send({ began: this.last.key });
    switches.allow(PER_TEST.steps + PER_TEST.stepsPerSecond * this.usualOf(test), this.limit(0, test));
  }

  pass(test: Node): void {
    switches.allow(Infinity);
    const place = this.places.get(test);
    if (place && !this.isOver) this.send({ passed: place.key });
  }

  /** The failure of a group's hook is that of the test which it was run for. A stray error has no node. */
  fail(node: Node | undefined, error: unknown): void {
    if (this.isOver || (!node && this.run.ignoresStrays)) return;
    const place = [this.last, ...this.places.values()].find((one) => one && (!node || one.path.includes(node)));
    if (!place) return;
    switches.allow(Infinity);
    this.isOver = true;
    this.isLate = now() >= this.deadline;
    this.send({ failure: { key: place.key, isAssertion: isAssertion(error), isStray: !node } });
  }

  /** Node reports a rejection that nothing handles only once it has nothing else to do. */
  settle(): Promise<void> {
    return new Promise((resolve) => setImmediate(resolve));
  }
}

function placesIn<Node>(tree: Tree<Node>, root: string): Map<string, Place<Node>> {
  const keyOf = key.keyMaker(root);
  const places = new Map<string, Place<Node>>();
  const visit = (path: Node[]): void => {
    const node = path.at(-1)!;
    const children = tree.childrenOf(node);
    if (children) return children.forEach((child) => visit([...path, child]));
    const own = keyOf(tree.fileOf(node), path.slice(1, -1).map(tree.nameOf), tree.nameOf(node));
    places.set(own, { key: own, path });
  };
  visit([tree.root]);
  return places;
}

export class Loop {
  private readonly host: protocol.Peer<protocol.Order, protocol.Hello | protocol.Progress>;
  private order: Promise<protocol.Order | undefined>;
  private round: Pick<Round<never>, 'fail'> | undefined;

  constructor(private readonly settings: protocol.Settings) {
    this.host = protocol.connect(protocol.innerAddress(settings));
    this.host.send({ role: 'loop', pid: process.pid });
    this.order = this.host.next();
  }

  /** The host has hung up, perhaps in the middle of a test. */
  get closed(): Promise<void> {
    return this.host.closed;
  }

  readonly stray = (error: unknown): void => this.round?.fail(undefined, error);

  /** Turns on the breaks that the file is to load with. False when no load is to follow. */
  async awaitLoad(): Promise<boolean> {
    const order = await this.order;
    if (!order || !('load' in order)) return false;
    switches.turnOn(order.load.breaks, order.load.hitLimit);
    return true;
  }

  /** Answers runs until the host asks for a load or hangs up. There is no tree where the file did not load. */
  async serve<Node>(tree: Tree<Node> | undefined): Promise<void> {
    const places = tree && placesIn(tree, this.settings.root);
    this.host.send({ isLoaded: tree !== undefined });
    for (;;) {
      const order = await (this.order = this.host.next());
      if (!order || !('run' in order)) return;
      const { run } = order;
      const wanted = run.keys.flatMap((one) => places?.get(one) ?? []);
      const byTest = new Map(wanted.map((place) => [place.path.at(-1)!, place]));
      const round = (this.round = new Round(byTest, run, (progress) => this.host.send(progress)));
      if (!run.loadsBroken) switches.turnOn(run.breaks, run.hitLimit);
      if (wanted.length > 0) await tree!.run(round);
      await round.settle();
      this.round = undefined;
      const { hit, isRunaway } = switches.turnOff();
      this.host.send({ done: { hit, ending: isRunaway ? 'runaway' : round.isLate ? 'timeout' : undefined } });
    }
  }
}
