/** Confirms survivors below a warm runner, which gives each file what the project's own run would: a new worker or sandbox. */
import { join } from 'node:path';
import { destinationOf } from '../../../../host/confine.js';
import type { SurveyedTest, TrialOutcome } from '../../../../model/breaks.js';
import { groupBy } from '../../../../model/group.js';
import type { Answer, Freshness, Request } from '../../preload/warm/protocol.cjs';
import { type Context, hitLimitOf } from '../launch.js';
import { HOST_SECONDS } from './hosts.js';
import { hostsOf } from './index.js';

/** The other runners have no cheaper way to a fresh start than their own. */
const FRESH: Partial<Record<string, Freshness>> = { vitest: 2, jest: 1 };

async function runFile(
  context: Context,
  file: string,
  request: Omit<Request, 'file' | 'freshness'>,
): Promise<Answer | undefined> {
  const [hosts, runner] = [hostsOf(context), context.runnerOf(file)];
  const freshness = FRESH[runner];
  const host = freshness && (await hosts.take(runner));
  if (!host) return undefined;
  try {
    // What a global set-up has made may hold the results of unbroken code.
    if (host.isExclusive) return undefined;
    const path = join(destinationOf(context.bench.layout.root), file);
    const seconds = request.seconds + HOST_SECONDS;
    const answer = await host.channel.ask<Answer>({ ...request, file: path, freshness } satisfies Request, seconds);
    return typeof answer === 'object' ? answer : undefined;
  } finally {
    await hosts.release(host);
  }
}

/** Stops at the first file in which not every test passes, and gives only its first failure. */
export async function confirmWarm(
  context: Context,
  breaks: readonly string[],
  tests: readonly SurveyedTest[],
  seconds: number,
): Promise<TrialOutcome> {
  const outcome: TrialOutcome = { failed: [], passed: [], hit: [] };
  for (const [file, own] of groupBy(tests, ({ group }) => group)) {
    if (own.some((test) => test.file !== file || !test.hasPassed)) continue;
    const keys = own.map(({ key }) => key);
    const answer = await runFile(context, file, {
      keys,
      breaks,
      hitLimit: hitLimitOf(own),
      seconds,
      loadsBroken: true,
    });
    if (answer?.failure) outcome.failed.push(answer.failure);
    if (!answer || answer.failure || answer.ending || answer.passed.length < keys.length) break;
    outcome.passed = [...outcome.passed, ...keys];
    outcome.hit = [...outcome.hit, ...answer.hit];
  }
  return outcome;
}
