/** Stability, independence and the risks behind them. */
import type { Risk } from '../../../model/smoke.js';
import type { TraitKind } from '../../../model/tests.js';
import { plural } from '../../../model/words.js';
import type { Entry } from '../inventory/entry.js';
import type { Measurements } from './measurements.js';
import { rateSleeps, rateTrait, type Rating, signsOf, worstOf } from './rating.js';
import { drivesRealUi } from './speed.js';

const RISKS: [TraitKind, Risk['kind'], fix: string][] = [
  ['sleep', 'sleep', 'Wait for the condition itself, or advance a virtual clock.'],
  ['poll', 'sleep', 'Await a signal from the code under test, so that no time passes between looks.'],
  ['timed-wait', 'timing', 'Allow 5 s or more: the wait still ends as soon as its condition holds.'],
  ['clock', 'timing', 'Use a fixed date, or inject a clock that the test controls.'],
  ['network', 'network', 'Stub the transport, so that no server has to answer.'],
  ['random', 'random', 'Seed the generator, or use fixed values.'],
  ['shared-state', 'shared-state', 'Inject a fresh instance, or restore the state after each test.'],
  ['ordering', 'shared-state', 'Let each test set up its own state, and drop the fixed order.'],
];
const FLAKY_FIX = 'Repeat it alone until it fails, and remove the race or the shared state that shows.';

export function risksOf({ running }: Entry, { flaky }: Measurements): Risk[] {
  return running.flatMap((test) => {
    const risks = RISKS.flatMap(([trait, kind, fix]): Risk[] =>
      signsOf(test, trait)
        .slice(0, 1)
        .map(({ line, what }) => ({ kind, test: test.name, line, what, fix })),
    );
    const seen = flaky.get(test.id);
    if (!seen) return risks;
    const what = `failed ${seen.failures} of ${plural(seen.runs, 'run')}`;
    return [{ kind: 'flaky', test: test.name, line: test.line, what, fix: risks[0]?.fix ?? FLAKY_FIX }, ...risks];
  });
}

export function stabilityOf(entry: Entry, { flaky }: Measurements): Rating {
  const { running, inventory } = entry;
  const seenFlaky = running.filter(({ id }) => flaky.has(id)).length;
  return worstOf(
    [
      seenFlaky > 0 && [1, `${plural(seenFlaky, 'test')} seen flaky`],
      rateSleeps(running, 2),
      rateTrait(running, 'network', 2, 'network calls'),
      rateTrait(running, 'timed-wait', 2, 'short waits'),
      rateTrait(running, 'poll', 3, 'polling'),
      rateTrait(running, 'clock', 3, 'the real clock'),
      rateTrait(running, 'random', 3, 'unseeded randomness'),
      rateTrait(running, 'performance', 3, 'timing of the machine'),
      drivesRealUi(entry) && [3, 'depends on a device or browser'],
      inventory.type === 'ui' && [4, 'depends on UI rendering'],
    ],
    [5, 'no sleep, real clock, randomness or network seen'],
  );
}

export function independenceOf({ running }: Entry): Rating {
  const ownCode = running.map((test) => ({ ...test, signs: test.signs.filter(({ inSetUp }) => !inSetUp) }));
  return worstOf(
    [
      rateTrait(running, 'ordering', 1, 'a fixed order'),
      rateTrait(running, 'shared-state', 2, 'shared state'),
      rateTrait(running, 'network', 3, 'a server needed'),
      rateTrait(ownCode, 'io', 4, 'files, databases or processes'),
    ],
    [5, 'no shared state or ordering seen'],
  );
}
