/** Waits, clocks, and the ways in which callbacks are run. */
import type { Chain, Code } from '../../../../model/code.js';
import { bareName, callbackOf, contains, walk } from '../../../../model/traverse.js';
import type { Call, Scope } from '../../contract/names.js';
import { PerScope } from '../../contract/per-scope.js';
import { argument, durationAt, lastCall } from '../../contract/terms.js';
import type { Term } from '../../contract/vocabulary.js';
import { runnerOf } from '../runner-of.js';

const SET_TIMEOUT = /^(?:(?:window|global|globalThis|(?:node:)?timers)\.)?setTimeout\(\)$/;

function mentions(code: Code | undefined, name: string | undefined): boolean {
  return code !== undefined && contains(code, (part) => part.kind === 'chain' && part.links[0]?.name === name);
}

/** The timer of `new Promise((resolve) => setTimeout(resolve, 100))`, when nothing else can resolve it. */
function resolvingTimer(call: Call): Chain | undefined {
  const executor = callbackOf(call.chain.links[0]);
  const resolve = executor?.parameters[0]?.name;
  const [step, ...others] = executor?.steps?.filter((code) => mentions(code, resolve)) ?? [];
  const timer = step?.kind === 'exit' || step?.kind === 'binding' ? step.value : step;
  if (others.length > 0 || timer?.kind !== 'chain') return undefined;
  return timer.links.at(-1)?.name === 'setTimeout' ? timer : undefined;
}

function timerDuration(call: Call): number | undefined {
  const delay = resolvingTimer(call)?.links.at(-1)?.args?.[1];
  const value = delay ? call.evaluate(delay) : 0;
  return typeof value === 'number' ? value : undefined;
}

/** Whether a function around this scope ends by a callback, or by `t.end()`. */
function endsByCallback(scope: Scope | undefined): boolean {
  if (!scope?.owner) return false;
  const named =
    scope.owner.kind === 'routine' &&
    scope.owner.parameters.some(({ name }) => /^(?:done|cb|callback|resolve)$/.test(name));
  return named || /^(?:tap|qunit)$/.test(runnerOf(scope.file) ?? '') || endsByCallback(scope.parent);
}

const ZONE = /^(?:waitForAsync|fakeAsync|async)$/;
const zones = new PerScope<boolean>();

/** Angular's zones wait for every promise that is made in them. */
function isInZone(scope: Scope | undefined): boolean {
  if (!scope?.owner) return false;
  const known = zones.get(scope);
  if (known !== undefined) return known;
  const { start } = scope.owner;
  let found = isInZone(scope.parent);
  const visit = (part: Code): boolean => {
    if (found || start < part.start || part.end <= start) return false;
    found = part.kind === 'chain' && ZONE.test(part.links[0]?.name ?? '');
    return part !== scope.owner;
  };
  for (const step of scope.parent?.steps ?? []) walk(step, visit);
  return zones.set(scope, found);
}

/** `setTimeout(done, 100)`, or a timer whose callback ends the test without an error. */
function endsTest(call: Call): boolean {
  const callback = argument(call, 0);
  if (callback?.kind !== 'routine') return bareName(callback) === 'done';
  const last = callback.steps?.at(-1);
  return last?.kind === 'chain' && last.links[0]?.name === 'done' && last.links[0].args?.length === 0;
}

function promisifiesTimer(call: Call): boolean {
  return call.links.some(({ name, args }) => name === 'promisify' && bareName(args?.[0]) === 'setTimeout');
}

/** `app.get('/path', handler)` on a server of the test's, where a wait is the server's latency. */
function addsRoute(call: Call): boolean {
  const handler = callbackOf(lastCall(call));
  return (
    handler !== undefined &&
    String(call.evaluate(argument(call, 0))).startsWith('/') &&
    !handler.parameters[0]?.name.startsWith('err')
  );
}

/** Nobody else holds memory that is made on the spot, so nobody can end the wait early. */
function waitsOnFreshMemory(call: Call): boolean {
  const view = argument(call, 0);
  const memory = view?.kind === 'chain' ? view.links[0]?.args?.[0] : undefined;
  return memory?.kind === 'chain' && memory.links[0]?.name === 'SharedArrayBuffer';
}

function dropsItsPromises(call: Call): boolean {
  const isAsync = callbackOf(lastCall(call))?.modifiers.includes('async') ?? false;
  return (
    isAsync &&
    call.scope.steps.includes(call.chain) &&
    !(call.scope.owner?.kind === 'routine' && call.scope.owner.returnsLast)
  );
}

export const TIMING_TERMS: Term[] = [
  {
    match: /^Promise\(\)/,
    when: (call) => resolvingTimer(call) !== undefined,
    is: 'wait',
    duration: timerDuration,
    async: true,
  },
  {
    match:
      /^(?:(?:node:)?timers[./]promises\.(?:setTimeout|scheduler\.wait)|delay|sleep-promise|Bun\.sleep|bun\.sleep|bluebird\.delay|(?:jsr:)?@std\/async(?:\/delay)?\.delay)\(\)$/,
    is: 'wait',
    duration: durationAt(0),
    async: true,
  },
  { match: /promisify\(\)\.?\(\)$/, when: promisifiesTimer, is: 'wait', duration: durationAt(0), async: true },
  { match: /^Bun\.sleepSync\(\)$/, is: 'wait', duration: durationAt(0), alwaysReal: true },
  { match: /^Atomics\.wait\(\)$/, when: waitsOnFreshMemory, is: 'wait', duration: durationAt(3), alwaysReal: true },
  { match: SET_TIMEOUT, when: endsTest, is: 'wait', duration: durationAt(1) },
  { match: SET_TIMEOUT, is: 'runs', how: 'aside' },
  { match: /^(?:setInterval|Promise\.(?:race|any))\(\)$/, is: 'runs', how: 'aside' },
  {
    match:
      /\.(?:useFakeTimers|(?:advanceTimers|runAllTimers|runOnlyPendingTimers)\w*|timers\.enable|clock(?:\(\))?\.install)\(\)|^(?:@sinonjs\/fake-timers|lolex)\.install\(\)/,
    is: 'virtual-clock',
  },
  {
    match:
      /(?:^|[.~])(?:vi|jest|mock|sinon|jasmine)\.(?:fn|mock|doMock|method|fake|stub)\(\)$|\.(?:mockImplementation(?:Once)?|callsFake|callFake)\(\)$/,
    is: 'runs',
    how: 'aside',
  },
  { match: /(?:^|[.~])createServer\(\)$/, is: 'runs', how: 'aside' },
  { match: /\.(?:get|post|put|patch|delete|all)\(\)$/, when: addsRoute, is: 'runs', how: 'aside' },
  { match: /^msw\b.*\(\)$/, is: 'runs', how: 'aside' },
  { match: /(?:TestContext|\.Test|^~t)\.test\(\)$/, is: 'runs', how: 'subtest', named: true },
  { match: /(?:TestContext|\.Test|^~t)\.step\(\)$/, is: 'runs', how: 'subtest' },
  { match: /(?:^|[.~])(?:(?:test|mergeTests\(\))(?:\.extend\(\))*\.step|act)\(\)$/, is: 'runs', how: 'inline' },
  { match: /^(?:p-retry|async-retry|p-wait-for|wait-for-expect)\(\)$/, is: 'runs', how: 'polled' },
  {
    match: /\.(?:then|catch|finally)\(\)$/,
    when: (call) =>
      !endsByCallback(call.scope) &&
      !isInZone(call.scope) &&
      !/^(?:cypress|qunit)$/.test(runnerOf(call.scope.file) ?? ''),
    is: 'runs',
    how: 'later',
  },
  { match: /\.forEach\(\)$/, when: (call) => callbackOf(lastCall(call)) !== undefined, is: 'runs', how: 'unawaited' },
  { match: /\.map\(\)$/, when: dropsItsPromises, is: 'runs', how: 'unawaited' },
];
