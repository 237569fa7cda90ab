/** Workers that keep the runner, its transforms and the loaded test file from one trial to the next. */
import { join } from 'node:path';
import escapeRegExp from 'escape-string-regexp';
import { destinationOf } from '../../../../host/confine.js';
import type { SurveyedTest } from '../../../../model/breaks.js';
import type { Worker } from '../../../prover.js';
import type { Answer } from '../../preload/warm/protocol.cjs';
import type { Context } from '../launch.js';
import { HOST_SECONDS, Hosts } from './hosts.js';
import { type Ask, Referee, Unfit } from './referee.js';

const sessions = new WeakMap<Context, Hosts>();

/** For the hosts that outlive their workers: `rest` before any other launch, and `close` at the end. */
export function hostsOf(context: Context): Hosts {
  if (!sessions.has(context)) sessions.set(context, new Hosts(context));
  return sessions.get(context)!;
}

/** A subtest runs only if the tests around it do. */
function titlesOf(tests: readonly SurveyedTest[], all: readonly SurveyedTest[]): string {
  const known = new Set(all.map(({ name }) => name));
  const names = new Set(tests.flatMap(({ suite, name }) => [...suite.filter((one) => known.has(one)), name]));
  return `^(?:${[...names].map(escapeRegExp).join('|')})$`;
}

/** `cold` takes over where the runner is not as expected. */
export async function openWorker(context: Context, group: string, cold: Worker): Promise<Worker> {
  const [hosts, runner] = [hostsOf(context), context.runnerOf(group)];
  const host = await hosts.take(runner);
  if (!host) return cold;
  const [all, isNodeTest] = [context.groups.get(group) ?? [], runner === 'node:test'];
  const root = destinationOf(context.bench.layout.root);
  const ask: Ask = async (request, tests) => {
    const titles = isNodeTest ? titlesOf(tests, all) : undefined;
    const answer = await host.channel.ask<Answer>({ ...request, titles }, request.seconds + HOST_SECONDS);
    if (typeof answer === 'string') throw new Unfit();
    return answer;
  };
  const fileOf = ({ file }: SurveyedTest): string | null => (runner === 'mocha' ? null : join(root, file ?? ''));
  let referee: Referee | undefined = new Referee(ask, fileOf, !isNodeTest);
  return {
    get keepsState() {
      return (referee ?? cold).keepsState;
    },
    async try(trial, seconds) {
      try {
        if (referee) return await referee.try(trial, seconds);
      } catch (error) {
        if (!(error instanceof Unfit)) throw error;
        referee = undefined;
        await hosts.tell(host, 'stop');
      }
      return cold.try(trial, seconds);
    },
    async close() {
      await cold.close();
      await hosts.release(host);
    },
  };
}
