/** How far API tests, and unit tests below a route, go towards what a browser test checks of a request. */
import { wordsOf } from '../../../../model/words.js';
import type { Support } from '../../reading.js';
import { type Action, fieldsFilled, isRefused, wordsAt } from '../actions.js';
import { HOLE, spell, textOf, type Value } from '../run/values.js';
import { changesState, sameEndpoint, signsIn, topicOf } from '../story/requests.js';
import type { Check, Exchange } from '../story/story.js';
import { kinship } from './words.js';
import type { Application } from './application.js';
import type { LowerTest, Tests } from './tests.js';

/** Fields whose value picks a branch on the server. */
const SWITCH = /(?:status|state|type|kind|action|role|level|mode)$/i;
const READER = /^(?:get|find|is|has|list|format|validate|parse|ensure)/;
const UNSEEN_CLIENT = 'the lower test does not run the client code that sends the request';

function leavesOf(value: Value | undefined, key = '', depth = 0): [string, Value][] {
  if (value?.kind !== 'record' || depth > 3) return value && key ? [[key, value]] : [];
  return [...value.fields].flatMap(([name, field]) => leavesOf(field, name, depth + 1));
}

/** The values that pick a branch, and that nothing typed or clicked on the page names. */
function conflictsOf(gestures: Action['gestures'], sent: Exchange): [string, Value][] {
  const said = gestures
    .flatMap(({ element, value }) => [...wordsAt(element), wordsOf(value)])
    .filter((word) => word.length > 2);
  return leavesOf(sent.body).filter(([key, value]) => {
    if (value.kind !== 'constant' || !(SWITCH.test(key) || typeof value.value === 'boolean')) return false;
    const meant = wordsOf(value.value === true ? key : textOf(value));
    return !said.some((word) => meant.startsWith(word));
  });
}

function inputShortfall({ gestures, request, fails }: Action, sent: Exchange): string | undefined {
  // What is typed before a deletion only confirms it.
  const typed = request.method === 'DELETE' && !fails ? [] : [...fieldsFilled(gestures).values()];
  const leaves = leavesOf(sent.body);
  if (!changesState(request)) {
    const isSame = (request.query ?? '') === (sent.query ?? '') && typed.length === 0;
    if (!isSame) return 'sends another query';
    // What is missing or forbidden lies in the data, which is not compared.
    return fails ? 'is refused too, perhaps for another cause' : undefined;
  }
  const [conflict] = conflictsOf(gestures, sent);
  if (conflict) return `sends ${conflict[0]} ${spell(conflict[1])}`;
  if (typed.length > leaves.length) {
    return leaves.length > 0
      ? `sends only ${leaves.map(([key]) => key).join(', ')}`
      : 'sends input that could not be compared';
  }
  const values = leaves.map(([, value]) => textOf(value));
  if (typed.includes('') !== values.includes('')) return 'leaves other fields blank';
  // Many inputs are refused, each for a reason of its own.
  const isSame = typed.length > 0 && typed.every((value) => !value.includes(HOLE) && values.includes(value));
  return fails && !isSame ? 'is refused for other input' : undefined;
}

function actorShortfall({ actor: own, request }: Action, { actor }: Exchange): string | undefined {
  if (signsIn(request) || own === actor) return undefined;
  if (!actor) return 'is not signed in';
  if (!own) return 'is signed in, which the browser test is not seen to be';
  return actor.includes(HOLE) ? 'signs in as a user who could not be told' : `signs in as ${actor}`;
}

/** `check` is what the browser test asserts of the response; without one, it only waits for it. */
function supportOf(action: Action, check: Check | undefined, lower: LowerTest, sent: Exchange): Support | undefined {
  const checks = lower.story.checks.filter(({ exchange, setUp }) => exchange === sent && !setUp);
  if (checks.length === 0 || isRefused(lower.story, sent, Infinity) !== action.fails) return undefined;
  // A write that leads up to a request about something else only prepares that one.
  const isAbout = kinship(lower.citation.file.split('/').slice(-2).join('/'), topicOf(sent).slice(-1)) > 0;
  const last = lower.story.exchanges.at(-1)!;
  const goesOn = last.path.join() !== sent.path.join() || lower.story.checks.at(-1)?.exchange !== last;
  if (!isAbout && goesOn) return undefined;
  const same = checks.find(({ aspect, expected, positive }) => {
    if (!check) return true;
    const isOk = check.expected === '2xx' && /^2\d\d$/.test(expected);
    return (
      aspect === check.aspect &&
      positive === check.positive &&
      (isOk || expected === check.expected) &&
      !expected.includes(HOLE)
    );
  });
  if (!same && check?.aspect !== 'body') return undefined;
  const unmatched = checks.some(({ aspect }) => aspect === 'body')
    ? 'checks other parts of the response'
    : 'checks only the status';
  const input = inputShortfall(action, sent);
  const shortfall =
    (same ? undefined : unmatched) ??
    (action.guessed ? 'calls a route that is only guessed to be the same' : undefined) ??
    input ??
    actorShortfall(action, sent) ??
    (lower.story.mocks ? 'mocks part of the server' : undefined) ??
    (same?.conditional ? 'checks it only under a condition' : undefined);
  // Always nearer than a unit test, and the nearer for each value that agrees.
  const distance =
    (input ? 0.5 - 0.5 / (2 + conflictsOf(action.gestures, sent).length) : 0) +
    (isAbout ? 0 : 0.3) +
    (lower.story.exchanges.findLast(changesState) === sent ? 0 : 0.2);
  const strength = shortfall ? 'weak' : 'strong';
  return {
    test: lower.citation,
    strength,
    shortfall,
    doubts: [UNSEEN_CLIENT, ...lower.doubts],
    unread: lower.unread,
    distance,
  };
}

export function apiSupports(
  action: Action,
  check: Check | undefined,
  tests: Tests,
  application: Application,
): Support[] {
  if (check?.aspect === 'sent') return [];
  const direct = tests.api.flatMap((lower) =>
    lower.story.exchanges
      .filter((sent) => sameEndpoint(sent, action.request))
      .flatMap((sent) => supportOf(action, check, lower, sent) ?? []),
  );
  const calls = action.fails ? [] : (application.routeOf(action.request)?.calls ?? []);
  const below = calls
    .filter((name) => !changesState(action.request) || !READER.test(name))
    .flatMap((name) =>
      tests.unitsCalling(name).map(({ citation, doubts }): Support => {
        return {
          test: citation,
          strength: 'weak',
          shortfall: `calls \`${name}\` below the route`,
          doubts,
          distance: 2,
          isBelowRoute: true,
        };
      }),
    );
  return [...direct, ...below];
}
