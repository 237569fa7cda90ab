/** The hosts of a session. Each has paid for the project's script once, and serves one group after another. */
import { destinationOf } from '../../../../host/confine.js';
import type { Channel } from '../../../prover.js';
import { preloadFile } from '../../preload-file.js';
import type { Greeting, Settings, Word } from '../../preload/warm/protocol.cjs';
import { type Context, switchedPlan } from '../launch.js';

/** With the script's own steps, such as a build. */
const START_SECONDS = 600;
/** The host has its own limits. This one is for a host that hangs itself. */
export const HOST_SECONDS = 300;

export interface Host {
  runner: string;
  slot: number;
  channel: Channel;
  isBusy: boolean;
  isExclusive: boolean;
}

export class Hosts {
  readonly #all = new Set<Host>();
  /** The runners that could not be kept warm. */
  readonly #refused = new Set<string>();
  /** Only its greeting says whether a host can have company, so they start in turn. */
  #turn: Promise<unknown> = Promise.resolve();
  #onRelease = (): void => {};

  constructor(private readonly context: Context) {}

  async #start(runner: string): Promise<Host | undefined> {
    const { bench } = this.context;
    let slot = 1;
    while ([...this.#all].some((host) => host.slot === slot)) slot++;
    const root = destinationOf(bench.layout.root);
    const channel = await bench.serve(async (address) => {
      const settings: Settings = { runner, root, address, slot };
      const plan = await switchedPlan(bench, { hooks: [[preloadFile('warm/hook.cjs'), settings]] });
      if ('problem' in plan) throw new Error(plan.problem);
      return plan;
    }, START_SECONDS);
    const greeting = 'ask' in channel && (await channel.ask<Greeting>('greet', HOST_SECONDS));
    if (typeof greeting !== 'object') return void this.#refused.add(runner);
    const host = { runner, slot, channel: channel as Channel, isBusy: true, ...greeting };
    this.#all.add(host);
    return host;
  }

  async #take(runner: string): Promise<Host | undefined> {
    while ([...this.#all].some(({ isBusy, isExclusive }) => isBusy && isExclusive))
      await new Promise<void>((resolve) => (this.#onRelease = resolve));
    const idle = [...this.#all].find((host) => !host.isBusy && host.runner === runner);
    if (idle) return Object.assign(idle, { isBusy: true });
    await this.rest();
    return this.#refused.has(runner) ? undefined : this.#start(runner);
  }

  /** Undefined where the runner cannot be kept warm. */
  take(runner: string): Promise<Host | undefined> {
    const taking = this.#turn.then(() => this.#take(runner));
    this.#turn = taking.catch(() => {});
    return taking;
  }

  /** False where the host has ended, and is forgotten. */
  async tell(host: Host, word: Word): Promise<boolean> {
    const isAlive = this.#all.has(host) && typeof (await host.channel.ask(word, HOST_SECONDS)) === 'object';
    if (!isAlive) this.#all.delete(host);
    return isAlive;
  }

  async release(host: Host): Promise<void> {
    await this.tell(host, 'leave');
    host.isBusy = false;
    this.#onRelease();
  }

  async #stop(isWanted: (host: Host) => boolean): Promise<void> {
    await Promise.all(
      [...this.#all].filter((one) => !one.isBusy && isWanted(one)).map((one) => this.tell(one, 'stop')),
    );
  }

  /** Ends the idle runners that may hold a port or a database. Vitest's tests have gone with their worker. */
  rest(): Promise<void> {
    return this.#stop(({ runner, isExclusive }) => isExclusive || runner !== 'vitest');
  }

  async close(): Promise<void> {
    await this.#stop(() => true);
    await Promise.all([...this.#all].map(({ channel }) => channel.close()));
    this.#all.clear();
  }
}
