/** What makes a test slow, unsteady or dependent on others, from its code, its set-up and the helpers close below. */
import type { Scope } from '../../languages/contract/names.js';
import { type Span, spanOf } from '../../../model/code.js';
import type { Trait, TraitKind } from '../../../model/tests.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { assignedValues } from '../names/scope.js';
import { traceOf } from './trace.js';
import { LOOPBACK, type Sign, signOf, signsAround, signsIn, textOf } from './trait-signs.js';
import { waitsIn } from './waits.js';

const DEEPEST_HELPER = 3;

export function traitsOf(linker: Linker, test: Runnable, setUp: readonly Scope[], hasVirtualClock: boolean): Trait[] {
  const { file } = test.scope;
  const { start } = test.scope.owner ?? { start: 0 };
  const atTest = { start, end: start };
  const signs: Sign[] = [];
  const seen = new Set<Scope>();

  const visit = (scope: Scope, depth: number, at: Span | undefined, where: string): void => {
    if (seen.has(scope)) return;
    seen.add(scope);
    const { own, helpers } = signsIn(linker, scope);
    const sleeps = sleepsIn(linker, scope, hasVirtualClock);
    for (const sign of [...sleeps, ...own]) signs.push({ ...sign, ...at, what: sign.what + where });
    if (depth === DEEPEST_HELPER) return;
    for (const { routine, name, call } of helpers) {
      // A helper that only waits has been counted as the sleep.
      if (sleeps.some((sleep) => sleep.start === call.start)) continue;
      visit(routine, depth + 1, at ?? call, depth === 0 ? ` through ${name}` : where);
    }
  };
  visit(test.scope, 0, undefined, '');
  for (const scope of setUp) visit(scope, 0, scope.file === file ? undefined : atTest, ' in set-up');
  for (const chain of test.wrappers)
    signs.push(...signOf(linker, linker.names.call(chain, test.scope.parent ?? test.scope)));
  signs.push(...signsAround(linker, test.scope));

  const { drivers } = linker.sources.frontEnd(file);
  const driver = file.imports.find(({ module }) => drivers?.test(module));
  if (driver && !signs.some(({ kind }) => kind === 'ui')) signs.push({ kind: 'ui', what: driver.module, ...atTest });

  const remedied = new Set<TraitKind>(signs.filter((sign) => sign.remedy).map(({ kind }) => kind));
  const isLocal = [test.scope, ...setUp].some(({ file: home, owner }) => owner && LOOPBACK.test(textOf(home, owner)));
  const isReset = (variable: string): boolean => setUp.some((scope) => assignedValues(scope, variable).length > 0);
  const traits = new Map<string, Trait>();
  for (const { remedy, variable, addressUnknown, ...trait } of signs) {
    if (remedy || remedied.has(trait.kind) || (addressUnknown && isLocal) || (variable && isReset(variable))) continue;
    // Each sleep takes its own time; anything else is said once.
    const key = `${trait.kind} ${trait.what} ${trait.kind === 'sleep' ? trait.start : ''}`;
    if (!traits.has(key)) traits.set(key, trait);
  }
  return [...traits.values()].toSorted((a, b) => a.start - b.start);
}

/** A wait of no time only yields. */
function sleepsIn(linker: Linker, scope: Scope, hasVirtualClock: boolean): Sign[] {
  return waitsIn(linker, traceOf(linker, scope), () => hasVirtualClock)
    .filter(({ milliseconds }) => milliseconds !== 0)
    .map((wait) => {
      const { milliseconds } = wait;
      const what = milliseconds === undefined ? 'a sleep' : `a sleep of ${Number(milliseconds.toFixed(3))} ms`;
      return { kind: 'sleep', what, milliseconds, ...spanOf(wait) };
    });
}
