import { type Span, spanOf } from '../../../model/code.js';
import type { CallChecks, Double, Interception, Mocking } from '../../../model/doubles.js';
import { wordsOf } from '../../../model/words.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { type Beat, beatAt, type Survey } from './beats.js';
import { findCallChecks, isOfCalls } from './call-checks.js';
import { DRIVER, isHarmless } from './families.js';
import { findHandMade } from './hand-made.js';
import { findInterception } from './interception.js';
import { keyOfReference, startsWith } from './keys.js';
import { familyOf, type Live } from './live.js';
import { isFine } from './overlaps.js';
import { Scene } from './scene.js';
import { type Passage, setUpOf, storyOf, surveyOfRoutine } from './story.js';
import { NO_USES } from './uses.js';

/** What doubles do to each test. Missing where they do nothing that is worth a look. */
export function mockingsOf(linker: Linker, tests: readonly Runnable[]): (Mocking | undefined)[] {
  const setUps = tests.map((test) => setUpOf(linker, test));
  const surveys = tests.map(({ scope }) => surveyOfRoutine(linker, scope));
  const scenes = tests.map((test, index) => sceneOf(linker, test, setUps[index]!, surveys[index]!));
  const callChecks = scenes.map((scene) => scene && findCallChecks(scene));
  return scenes.map((scene, index) => scene && mockingIn(scene, callChecks[index]));
}

function sceneOf(linker: Linker, test: Runnable, setUp: readonly Passage[], survey: Survey): Scene | undefined {
  const mayHaveDoubles = survey.installsAny || survey.hasLazyValues || setUp.some((one) => one.installsAny);
  if (test.layer === 'unit' && !mayHaveDoubles && !startsByCheckingCalls(linker, survey)) return undefined;
  return new Scene(linker, test, setUp, storyOf(linker, test.scope, survey));
}

function mockingIn(scene: Scene, callChecks: CallChecks | undefined): Mocking | undefined {
  const { linker, test } = scene;
  const { layer } = test;
  const handMade = layer === 'unit' ? [] : findHandMade(scene);
  const interception = interceptionIn(scene);
  const isClaiming = scene.lives.length > 0 && claimsSomethingReal(test);
  const lives =
    isClaiming || scene.lives.some((live, place) => replacesAMember(live) && defeatsSomething(scene, live, place))
      ? scene.lives.filter((live, place) => isHere(scene, live.beat) && defeatsSomething(scene, live, place))
      : [];
  if (lives.length === 0 && !interception && !callChecks && handMade.length === 0) return undefined;

  const last = lives.at(-1);
  const action = last && scene.beats.find((beat, at) => at > last.from && isHere(scene, beat) && scene.isReal(beat));
  const subject = action && scene.keyAt(action).slice(0, -1);
  const isOnSubject = ({ key, creation }: Live): boolean =>
    !creation && subject !== undefined && key.length === subject.length + 1 && startsWith(key, subject);
  const doubles = isClaiming ? lives.map((live) => doubleOf(scene, live)) : [];
  return {
    doubles,
    action: action && scene.actionOf(action),
    interception,
    onSubject: lives.filter(isOnSubject).map((live) => doubleOf(scene, live)),
    callChecks,
    stateChecks: (doubles.length > 0 ? scene.checks : [])
      .filter((check) => isHere(scene, check) && !isOfCalls(linker, check))
      .map(({ code }) => spanOf(code)),
    drivesApplication:
      layer !== 'unit' &&
      doubles.length > 0 &&
      [...scene.setUp, ...scene.beats].some(
        ({ event, uses }) => uses.length === 0 && DRIVER.test(event?.call?.path ?? ''),
      ),
    handMade,
  };
}

function startsByCheckingCalls(linker: Linker, { events, uses }: Survey): boolean {
  const event = events.find((one) => checkMeaningOf(linker, one));
  if (!event) return uses.size > 0;
  return isOfCalls(linker, beatAt(event.code, event.place.scope, event, uses.get(event.code) ?? NO_USES));
}

/** Doubles are at home in a unit test, unless a title speaks of an integration or of starting something. */
function claimsSomethingReal({ layer, name, titles }: Runnable): boolean {
  return layer !== 'unit' || /start|spawn|launch/i.test(name) || titles.some((title) => /integration/i.test(title));
}

function isHere({ test }: Scene, { scope }: Beat): boolean {
  return scope.file === test.scope.file;
}

function replacesAMember(live: Live): boolean {
  return !live.creation && live.key.length > 1 && !isFine(live);
}

function interceptionIn(scene: Scene): Interception | undefined {
  const found = findInterception(scene);
  if (!found || !isHere(scene, found.live.beat)) return undefined;
  const { live, at, action, check, mayBeSubject } = found;
  const isTitled = wordsOf(scene.test.name).includes(wordsOf(live.key.at(-1) ?? ''));
  if (!isTitled && isHarmless(live.key.slice(-2).join(' '))) return undefined;
  return { double: doubleOf(scene, live, at), action: scene.actionOf(action), check: spanOf(check.code), mayBeSubject };
}

/** A double that calls through or injects a fault defeats nothing, and nor does one that only tells another what to answer. */
function defeatsSomething(scene: Scene, live: Live, place: number): boolean {
  if (isFine(live) || (isHarmless(live.name) && !familyOf(scene.linker, live))) return false;
  return !scene.overlaps.isOverridden(place);
}

function doubleOf(scene: Scene, live: Live, at: Span = live.beat.code): Double {
  const { name, address, creation, key } = live;
  const family = familyOf(scene.linker, live);
  const verified = scene.checks.some(({ uses, scope }) =>
    uses.some((use) => use.does === 'verify' && startsWith(keyOfReference(scene.linker, use.what, scope), key)),
  );
  return {
    start: at.start,
    end: at.end,
    name,
    answer: scene.overlaps.answerOf(live),
    family,
    address,
    verified,
    inProject: !creation && !family && key.length > 1,
  };
}
