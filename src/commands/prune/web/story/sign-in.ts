/** Who a test acts as, and when signing in is only its set-up. */
import { wordsOf } from '../../../../model/words.js';
import { type Call, HOLE, stringOf, type Value } from '../run/values.js';
import { elementOf } from './elements.js';

const SIGNS_IN = /^(?:\w+ )?(?:(?:log|sign) ?in|authenticate)\b(?! (?:page|form|button))/;
const SIGNS_UP = /^(?:sign ?up|register)\b(?! (?:page|form|button))/;
const SIGNS_OUT = /\b(?:log|sign) ?out\b/;
const GOES_ON = /^(?:visit|goto|click|type|fill|request|get|post|put|patch|delete)$/;

/** The actor once the helper has run: a name or a role, a hole for some user, or nothing for a visitor. */
export function actorAfter(helper: string, args: Value[], before: string | undefined): string | undefined {
  const words = wordsOf(helper);
  if (SIGNS_OUT.test(words)) return undefined;
  if (!SIGNS_IN.test(words)) return before;
  const given = args.find((value) => value.kind !== 'trail' || !elementOf(value));
  return / as (.+)/.exec(words)?.[1] ?? stringOf(given) ?? HOLE;
}

function changesActor({ via }: Call): boolean {
  return via.map(wordsOf).some((words) => [SIGNS_IN, SIGNS_UP, SIGNS_OUT].some((one) => one.test(words)));
}

export function isAboutSignIn(name: string): boolean {
  return /\b(?:(?:log|sign)(?:s|ged|ed|ging|ing)? ?(?:in|out|up)|auth|authenticat\w+|regist\w+|sso)\b/.test(
    wordsOf(name),
  );
}

/** A helper that signs in, up or out is set-up, unless the test is named for that and does not go on to act. */
export function withSignInAsSetUp(calls: readonly Call[], name: string): Call[] {
  const acts = (call: Call): boolean =>
    GOES_ON.test(call.trail.name) &&
    !(call.trail.name === 'get' && call.trail.from?.name === 'cy') &&
    !changesActor(call);
  const checksOn = calls.some((call) => !call.setUp && !call.helper && !changesActor(call));
  const last = checksOn && !isAboutSignIn(name) ? calls.length : calls.findLastIndex(acts);
  return calls.map((call, at) => (at < last && changesActor(call) ? { ...call, setUp: true } : call));
}
