/** Finds a test whose action is a call of its own double. */
import { SELF, type Span } from '../../../model/code.js';
import { wordsOf } from '../../../model/words.js';
import { isOwnFlow } from '../behaviour/trace.js';
import { looksAt, mentions, resultNames } from './flow.js';
import { keyOf, keyOfReference, startsWith } from './keys.js';
import type { Live } from './live.js';
import type { Scene } from './scene.js';
import { type Beat, holds } from './beats.js';

const MOCKING_LIBRARY = /mockall|mockito|mockk|gomock|\bmoq\b|nsubstitute|fakeiteasy|sinon|testify/i;

export interface Intercepted {
  live: Live;
  /** Where the double is installed, or last told what to answer. */
  at: Span;
  action: Beat;
  check: Beat;
  mayBeSubject: boolean;
}

export function findInterception(scene: Scene): Intercepted | undefined {
  if (scene.checks.length === 0 || scene.lives.length === 0) return undefined;
  // A double that is there before the last real call is not untouched, so an action comes after that call.
  const lastReal = scene.beats.findLastIndex((beat) => scene.isReal(beat));
  for (const action of scene.beats.filter(({ namedAt }, index) => index > lastReal || namedAt)) {
    const isPlainCall =
      scene.isCall(action) &&
      action.event &&
      isOwnFlow(action.event.place) &&
      action.event.call?.hops.at(-1)?.link.args;
    const live = isPlainCall ? scene.doubleBehind(action) : undefined;
    if (!live || live.answer === 'fault' || !isUntouched(scene, live, action)) continue;
    const check = scene.checks.find((candidate) => reads(scene, candidate, action));
    if (check)
      return { live, at: lastTold(scene, live, action), action, check, mayBeSubject: mayBeSubject(scene, live) };
  }
  return undefined;
}

/** No real code runs once the double is there, and none is made with the double in its hands and then read. */
function isUntouched(scene: Scene, live: Live, action: Beat): boolean {
  const isAfter = (beat: Beat): boolean => scene.beats.indexOf(beat) > live.from;
  // What makes the action's own arguments, or reads its result, is not the subject running.
  const isBeside = (beat: Beat): boolean =>
    action.namedAt !== undefined &&
    (beat.code === action.namedAt ||
      (beat.namedAt === action.namedAt && beat.code.end < action.code.end && beat.isArranging === true));
  if (scene.realCalls.some((beat) => isAfter(beat) && !isBeside(beat))) return false;
  // What set-up runs, or a constructor is given, may have called or rebound the double.
  const root = action.code.kind === 'chain' ? (action.code.links[0]?.name ?? '') : '';
  const isHandedOver = (beat: Beat): boolean =>
    beat !== action &&
    scene.isCall(beat) &&
    beat.code.kind === 'chain' &&
    beat.code.links.some(({ args }) => args?.some((given) => mentions(given, [root])));
  const laterSetUp = live.from < 0 ? scene.setUp.slice(scene.setUp.indexOf(live.beat) + 1) : [];
  if ([...laterSetUp, ...scene.beats.filter(isAfter)].some(isHandedOver)) return false;
  if (
    scene.beats.some(
      ({ code }) =>
        code.kind === 'assignment' && code !== live.beat.code && live.key.length === 1 && mentions(code.value, [root]),
    )
  )
    return false;
  // Every check is of the double, or the test has another point.
  return scene.checks.filter(isAfter).every((check) => reads(scene, check, action) || isOfADouble(scene, check));
}

function reads(scene: Scene, check: Beat, action: Beat): boolean {
  const parts = looksAt(check);
  if (parts.some((part) => holds(part, action.namedAt ?? action.code)) && check.scope.file === action.scope.file)
    return true;
  if (
    scene.beats.indexOf(check) > scene.beats.indexOf(action) &&
    parts.some((part) => mentions(part, resultNames(action)))
  )
    return true;
  const key = scene.keyAt(action);
  return check.uses.some(
    (use) => use.does === 'verify' && startsWith(key, keyOfReference(scene.linker, use.what, check.scope)),
  );
}

function isOfADouble(scene: Scene, check: Beat): boolean {
  if (check.uses.some(({ does }) => does === 'verify')) return true;
  const holders = scene.lives.flatMap(({ creation, key }) => (creation && key.length === 1 ? key : []));
  const kept = scene.beats.filter((beat) => scene.isCall(beat) && scene.doubleBehind(beat));
  const names = [...holders, ...kept.flatMap(resultNames)];
  return looksAt(check).some((part) => mentions(part, names) || kept.some(({ code }) => holds(part, code)));
}

/** A hand-written double gets its answer by an assignment to one of its fields. */
function lastTold(scene: Scene, live: Live, action: Beat): Span {
  const isTold = ({ code, scope }: Beat): boolean =>
    code.kind === 'assignment' &&
    code.end <= action.code.start &&
    startsWith(keyOf(scene.linker, code.target, scope), live.key);
  return ((live.creation?.handWritten && scene.beats.findLast(isTold)) || live.beat).code;
}

function mayBeSubject({ test, linker }: Scene, { creation, beat }: Live): boolean {
  const { file } = test.scope;
  const home = `${linker.sources.layout.projectOf(file.path)?.name} ${file.facts.namespace} ${file.path}`;
  // A plain function that works on `this` is the test's input, and no canned answer.
  const extendsIt =
    beat.code.kind === 'assignment' && beat.code.value.kind === 'routine' && mentions(beat.code.value, [SELF]);
  if (extendsIt || MOCKING_LIBRARY.test(home)) return true;
  if (
    /\b(mocks?|mocked|mocking|stubs?|stubbed|stubbing|spy|spies|fakes?|doubles?)\b/.test(
      wordsOf(`${test.scope.file.path.split('/').at(-1)} ${test.titles[0]}`),
    )
  )
    return true;
  return creation?.handWritten !== undefined && !/mock|stub/i.test(creation.type ?? '');
}
