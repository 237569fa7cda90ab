/** What a runner passes to a test: its context, a `done` callback, or the fixtures of `test.extend`. */
import type { Chain, Code, Routine } from '../../../model/code.js';
import { contains, entry, walk } from '../../../model/traverse.js';
import type { Call, Resolver, Scope, Target } from '../contract/names.js';
import { moduleFiles } from './modules.js';
import { receiverOf } from './receivers.js';
import { type RunnerCall, runnerCall, withoutSettings } from './runner-calls.js';
import { runnerOf } from './runner-of.js';

/** Named as each framework's types name them, so that a typed parameter has the same path. */
const CONTEXTS: Record<string, string> = {
  vitest: 'vitest.TestContext',
  'node:test': 'node:test.TestContext',
  deno: 'Deno.TestContext',
  ava: 'ava.ExecutionContext',
  tap: 'tap.Test',
  qunit: 'qunit.Assert',
  playwright: '@playwright/test.TestInfo',
};
const MAX_EXTENSIONS = 16;

function callerOf(routine: Scope, resolver: Resolver): Call | undefined {
  const chain = receiverOf(routine);
  return chain && routine.parent && withoutSettings(resolver.call(chain, routine.parent), resolver);
}

/** The function that `test.extend({ name: … })` gives for the name, in this file or another. */
function fixtureScope(name: string, call: Call, resolver: Resolver): Scope | undefined {
  const fixture = call.links
    .filter((link) => link.name === 'extend')
    .map(({ args }) => (args?.[0]?.kind === 'collection' ? entry(args[0].items, name)?.value : undefined))
    .findLast(Boolean);
  const routine = fixture?.kind === 'collection' ? fixture.items[0] : fixture;
  if (routine?.kind !== 'routine') return undefined;
  const holdsIt = (step: Code): boolean =>
    step.start <= routine.start && routine.end <= step.end && contains(step, (part) => part === routine);
  const files = new Set([call.scope.file]);
  for (const file of files) {
    if (file.facts.steps.some(holdsIt)) return file.scope.enter(routine);
    if (files.size > MAX_EXTENSIONS) continue;
    for (const { module, local } of file.imports) {
      if (!/test|^it$|base|\*/i.test(local)) continue;
      for (const path of moduleFiles(module, undefined, file, resolver.repository)) {
        const imported = resolver.repository.file(path);
        if (imported) files.add(imported);
      }
    }
  }
  return undefined;
}

/** The call of `use` in a step of a fixture. */
function handOver(step: Code, fixture: Routine): Chain | undefined {
  let found: Chain | undefined;
  walk(step, (part) => {
    if (part.kind === 'chain' && part.links[0]?.args && part.links[0].name === fixture.parameters[1]?.name)
      found ??= part;
  });
  return found;
}

function fixtureValue(fixture: Scope, resolver: Resolver): Target | undefined {
  const { owner } = fixture;
  if (owner?.kind !== 'routine') return undefined;
  const value = fixture.steps.map((step) => handOver(step, owner)).find(Boolean)?.links[0]?.args?.[0];
  return value && resolver.target(value, fixture);
}

function askedFor(routine: Scope): string[] {
  const first = routine.owner?.kind === 'routine' ? routine.owner.parameters[0]?.name : undefined;
  return first?.startsWith('{') ? first.slice(1, -1).split(',') : [];
}

export function fixturesOf(test: Scope, resolver: Resolver): { scope: Scope; teardown: readonly Code[] }[] {
  const names = askedFor(test);
  if (names.length === 0) return [];
  const call = callerOf(test, resolver);
  return names.flatMap((name) => {
    const scope = call && fixtureScope(name, call, resolver);
    const owner = scope?.owner;
    if (!scope || owner?.kind !== 'routine') return [];
    const at = scope.steps.findIndex((step) => handOver(step, owner));
    const holder = scope.steps[at];
    return [{ scope, teardown: [...(holder?.kind === 'attempt' ? holder.after : []), ...scope.steps.slice(at + 1)] }];
  });
}

function external(path: string): Target {
  return { kind: 'external', path, links: [] };
}

function contextOf(parameter: string, position: number, runner: RunnerCall, routine: Scope): Target | undefined {
  const framework = runner.framework ?? runnerOf(routine.file) ?? '';
  const context = CONTEXTS[framework];
  // With no import to go by, these are some runner's context, and no `done`. The terms know them by name.
  if (!runner.framework && (parameter === 't' || parameter === 'assert')) return undefined;
  if (runner.words.some((word) => word === 'each' || word === 'prop'))
    return parameter === 'done' ? external('@done') : undefined;
  if (runner.words.includes('for')) return position === 1 && context ? external(context) : undefined;
  if (askedFor(routine).includes(parameter)) return context ? external(`${context}.${parameter}`) : undefined;
  if (position === 0) return external(context && parameter !== 'done' ? context : '@done');
  if (position !== 1) return undefined;
  return framework === 'node:test'
    ? external('@done')
    : framework === 'playwright' && context
      ? external(context)
      : undefined;
}

export function injected(parameter: string, routine: Scope, resolver: Resolver): Target | undefined {
  const call = callerOf(routine, resolver);
  if (!call || routine.owner?.kind !== 'routine') return undefined;
  const position = routine.owner.parameters.findIndex(({ name }) => name === parameter);
  const parent = /^(.*(?:TestContext|\.Test))\.(?:test|step)\(\)$/.exec(call.path)?.[1];
  if (parent) return position === 0 ? external(parent) : undefined;
  const runner = runnerCall(call, resolver);
  if (!runner || runner.role === 'suite') return undefined;
  const fixture = askedFor(routine).includes(parameter) ? fixtureScope(parameter, call, resolver) : undefined;
  return fixture ? fixtureValue(fixture, resolver) : contextOf(parameter, position, runner, routine);
}
