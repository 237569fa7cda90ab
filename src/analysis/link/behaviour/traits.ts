/** What makes a test slow, unsteady or dependent on others, from its code, its set-up, and the helpers and fakes below. */
import type { Scope } from '../../languages/contract/names.js';
import { type Span, spanOf } from '../../../model/code.js';
import type { Trait, TraitKind } from '../../../model/tests.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { assignedValues } from '../names/scope.js';
import { isChecked } from './dependence.js';
import { typesAround } from './reached.js';
import { isRealTime, type Route, takesTime, traitOfPause } from './sleeps.js';
import { LOOPBACK, type Sign, signOf, signsAround, signsIn } from './trait-signs.js';
import { textOf } from './trait-terms.js';
import { argumentsFor } from './waits.js';

const DEEPEST_HELPER = 5;
/** A fake's or a rule's method may never be called, so only its sleeps and these count. */
const WHEN_CALLED_BACK = new Set<TraitKind>(['ui', 'rendering']);
const ASKS_FOR_DELAY = /delay|sleep|latency|slow/i;

/** The signs in the test, in what runs around it, and in the test code that those lead to. */
function signsReached(
  linker: Linker,
  test: Runnable,
  setUp: readonly Scope[],
  realTime: boolean,
  atTest: Span,
): Sign[] {
  const signs: Sign[] = [];
  const seen = new Map<Scope, number>();
  const asksForDelay = (): boolean =>
    [test.scope, ...setUp].some(({ file, owner }) => owner && ASKS_FOR_DELAY.test(textOf(file, owner)));

  /** Whether it pauses. Such code takes its time at each call, so it is visited again. */
  const visit = (scope: Scope, route: Route, at: Span | undefined, where: string, onlySleeps = false): boolean => {
    const calledBack = route.helpers.some((helper) => helper.calledBack);
    const depth = route.helpers.length;
    const distance = depth + (calledBack ? DEEPEST_HELPER : 0);
    if ((seen.get(scope) ?? Infinity) <= distance) return false;
    seen.set(scope, distance);
    const { own, pauses, helpers } = signsIn(linker, scope);
    const add = (sign: Sign): number => signs.push({ ...sign, ...at, what: sign.what + where });
    for (const pause of pauses) {
      const trait = traitOfPause(linker, pause, scope, route);
      // A shared fake's delay is an option, which most tests leave off.
      const isOption =
        depth > 0 && pause.place?.conditional && trait?.kind === 'sleep' && trait.milliseconds === undefined;
      // A rule's loop repeats only after a failure.
      const isRetry = calledBack && trait?.kind === 'poll';
      if (trait && !isRetry && (!isOption || asksForDelay())) add(trait);
    }
    for (const sign of onlySleeps ? [] : own) {
      if (calledBack && !sign.remedy && !WHEN_CALLED_BACK.has(sign.kind)) continue;
      const isValue = !sign.remedy && (sign.kind === 'clock' || sign.kind === 'random');
      add(isValue && !isChecked(linker, test.scope, scope, sign, route.helpers) ? { ...sign, incidental: true } : sign);
    }
    let pausing = pauses.length > 0;
    for (const helper of depth < DEEPEST_HELPER ? helpers : []) {
      const { call, link } = helper;
      // A helper that only waits has been counted as the sleep.
      if (pauses.some((pause) => pause.call === call && takesTime(linker, pause, route))) continue;
      const below = {
        helpers: [...route.helpers, helper],
        given: helper.calledBack ? undefined : argumentsFor(helper.scope, link, call.givenValues(route.given), linker),
        realTime: isRealTime(linker, helper, route.realTime),
      };
      const through =
        depth > 0 ? where : ` through ${link.name || call.chain.links[0]?.name || 'a function'}()${where}`;
      pausing = visit(helper.scope, below, at ?? spanOf(call.chain), through, onlySleeps) || pausing;
    }
    if (pausing && depth === 1) seen.delete(scope);
    return pausing;
  };

  const start = (scope: Scope, where: string, onlySleeps?: boolean): boolean =>
    visit(
      scope,
      { helpers: [], given: undefined, realTime },
      scope.file === test.scope.file ? undefined : atTest,
      where,
      onlySleeps,
    );
  start(test.scope, '');
  for (const scope of [...setUp, ...typesAround(linker, test.scope)]) start(scope, ' in set-up');
  for (const { role, scope } of test.hooks) if (role.startsWith('after')) start(scope, ' in tear-down', true);
  return signs;
}

export function traitsOf(linker: Linker, test: Runnable, setUp: readonly Scope[], hasVirtualClock: boolean): Trait[] {
  const { file } = test.scope;
  const { start } = test.scope.owner ?? { start: 0 };
  const atTest = { start, end: start };
  const signs = signsReached(linker, test, setUp, !hasVirtualClock, atTest);
  for (const chain of test.wrappers)
    signs.push(...signOf(linker, linker.names.call(chain, test.scope.parent ?? test.scope)));
  signs.push(...signsAround(linker, test.scope));

  const { drivers } = linker.sources.frontEnd(file);
  const driver = file.imports.find(({ module }) => drivers?.test(module));
  if (driver && !signs.some(({ kind }) => kind === 'ui')) signs.push({ kind: 'ui', what: driver.module, ...atTest });

  const remedied = new Set<TraitKind>(signs.filter((sign) => sign.remedy).map(({ kind }) => kind));
  const isLocal = [test.scope, ...setUp].some(({ file: home, owner }) => owner && LOOPBACK.test(textOf(home, owner)));
  const isReset = (variable: string): boolean => setUp.some((scope) => assignedValues(scope, variable).length > 0);
  const restored = new Set(
    test.hooks.flatMap(({ role, scope }) =>
      role.startsWith('after') ? signsIn(linker, scope).own.map(({ written }) => written) : [],
    ),
  );
  const traits = new Map<string, Trait>();
  for (const { remedy, variable, written, addressUnknown, ...trait } of signs) {
    if (remedy || remedied.has(trait.kind) || (variable && isReset(variable))) continue;
    if (addressUnknown && isLocal) trait.kind = 'io';
    if (written && restored.has(written)) continue;
    // Each sleep takes its own time; anything else is said once.
    const key = `${trait.kind} ${trait.what} ${trait.kind === 'sleep' ? trait.start : trait.incidental}`;
    if (!traits.has(key)) traits.set(key, trait);
  }
  return [...traits.values()].toSorted((a, b) => a.start - b.start);
}
