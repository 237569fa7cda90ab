import { type Span, spanOf } from '../../model/code.js';
import type { Double, Mocking } from '../../model/doubles.js';

import { wordsOf } from '../../model/words.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { findCallChecks, verifiedBy } from './call-checks.js';
import { DRIVER, isHarmless } from './families.js';
import { findHandMade } from './hand-made.js';
import { findInterception } from './interception.js';
import { keyOfReference, startsWith } from './keys.js';
import type { Live } from './live.js';
import { Scene } from './scene.js';
import type { Beat } from './story.js';

/** What doubles do to a test. Missing when it has nothing to do with any. */
export function mockingOf(linker: Linker, test: Runnable): Mocking | undefined {
  const { layer } = test;
  const scene = new Scene(linker, test);
  const callChecks = findCallChecks(scene);
  const handMade = layer === 'unit' ? [] : findHandMade(scene);
  if (scene.lives.length === 0 && !callChecks && handMade.length === 0) return undefined;

  const isHere = ({ scope }: Beat): boolean => scope.file === test.scope.file;
  const lives = scene.lives.filter((live) => isHere(live.beat) && defeatsSomething(scene, live));
  const intercepted = findInterception(scene);
  const action = scene.realCalls.find((beat) => isHere(beat) && scene.beats.indexOf(beat) > (lives.at(-1)?.from ?? -1));
  const subject = action && scene.keyAt(action).slice(0, -1);
  const isOnSubject = ({ key, creation }: Live): boolean =>
    !creation && subject !== undefined && key.length === subject.length + 1 && startsWith(key, subject);
  return {
    doubles: lives.map((live) => doubleOf(scene, live)),
    action: action && scene.actionOf(action),
    interception:
      intercepted &&
      isHere(intercepted.live.beat) &&
      (!isHarmless(intercepted.live.key.slice(-2).join(' ')) ||
        wordsOf(test.name).includes(wordsOf(intercepted.live.key.at(-1) ?? '')))
        ? {
            double: doubleOf(scene, intercepted.live, intercepted.at),
            action: scene.actionOf(intercepted.action),
            check: spanOf(intercepted.check.code),
            mayBeSubject: intercepted.mayBeSubject,
          }
        : undefined,
    onSubject: lives.filter(isOnSubject).map((live) => doubleOf(scene, live)),
    callChecks,
    stateChecks: scene.checks
      .filter((check) => isHere(check) && !verifiedBy(scene, check))
      .map(({ code }) => spanOf(code)),
    drivesApplication:
      layer !== 'unit' &&
      [...scene.setUp, ...scene.beats].some(
        ({ event, uses }) => uses.length === 0 && DRIVER.test(event?.call?.path ?? ''),
      ),
    handMade,
  };
}

/** A double that calls through or injects a fault defeats nothing, and nor does one that only tells another what to answer. */
function defeatsSomething({ lives }: Scene, live: Live): boolean {
  const isFine = ({ answer }: Live): boolean => answer === 'real' || answer === 'fault';
  if (isFine(live) || (!live.family && isHarmless(live.name))) return false;
  const index = lives.indexOf(live);
  if (lives.some((other, at) => at > index && isFine(other) && startsWith(other.key, live.key))) return false;
  return !lives.some((other, at) => at < index && other.answer !== 'real' && startsWith(live.key, other.key));
}

function doubleOf(scene: Scene, live: Live, at: Span = live.beat.code): Double {
  const { name, family, address, creation, key } = live;
  const told = scene.lives.findLast((other) => other.answer !== 'none' && startsWith(other.key, key));
  const verified = scene.checks.some(({ uses, scope }) =>
    uses.some((use) => use.does === 'verify' && startsWith(keyOfReference(scene.linker, use.what, scope), key)),
  );
  return {
    ...spanOf(at),
    name,
    answer: told?.answer ?? live.answer,
    family,
    address,
    verified,
    inProject: !creation && !family && key.length > 1,
  };
}
