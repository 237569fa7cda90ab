/** A browser test's outcomes in words, each with the lower tests that bear on it. */
import type { Claim } from '../reading.js';
import type { Action } from './actions.js';
import { apiSupports } from './lower/api-support.js';
import { componentSupports, type Surroundings } from './lower/component-support.js';
import { HOLE } from './run/values.js';
import { describe, sameElement } from './story/elements.js';
import { nameOfEndpoint } from './story/requests.js';
import type { Check, Gesture, Story } from './story/story.js';

function outcomeIn({ aspect, positive, element, expected, exchange }: Check): string {
  const subject = describe(element).replace(/^the (\w+) "…"$/, 'the expected $1');
  const not = positive ? '' : 'not ';
  const request = exchange ? nameOfEndpoint(exchange) : '';
  switch (aspect) {
    case 'status':
      return `${positive ? 'the' : 'another status than'} ${positive ? 'status ' : ''}${expected} from ${request}`;
    case 'body':
    case 'sent':
      return `${not}\`${expected}\` ${aspect === 'body' ? 'from' : 'in'} ${request}`;
    case 'url':
      return expected === HOLE
        ? `${not}the expected URL`
        : `the URL ${not}matching ${expected.replaceAll('\\/', '/').replace(/^\/(\^?\/.*)\/$/, '$1')}`;
    case 'text':
      return `${positive ? 'the' : 'no'} ${expected === HOLE ? 'expected text' : `text "${expected}"`} in ${subject}`;
    case 'count':
      return `${positive ? '' : 'other than '}${expected === HOLE ? 'the expected count' : `a count of ${expected}`} for ${subject}`;
    case 'state':
      return `${subject} ${not}${/^\w+(?:ed|able)$|^empty$/.test(expected) ? 'being' : 'having'} ${expected}`;
    case 'other':
      return `the assertion ${not}\`${expected}\``;
    default:
      return `${subject} being ${positive ? 'shown' : 'absent'}`;
  }
}

function gestureIn({ kind, element, value }: Gesture): string {
  if (kind === 'click') return `a click on ${describe(element)}`;
  if (kind !== 'fill') return `${kind === 'enter' ? 'Enter in' : 'leaving'} ${describe(element)}`;
  return value === ''
    ? `clearing ${describe(element)}`
    : `entering ${value === HOLE ? 'a value' : `"${value}"`} in ${describe(element)}`;
}

function causeOf(check: Check, story: Story, actions: Action[]): string {
  if (check.exchange) return '';
  const before = story.gestures.filter(
    ({ at, setUp, conditional }) => at < check.at && !setUp && (check.conditional || !conditional),
  );
  const last = before.at(-1);
  const filled = before.at(-2);
  const gesture = last?.kind === 'leave' && filled?.kind === 'fill' ? filled : last;
  const action = actions.findLast(({ at }) => at < check.at);
  const visit = story.visits.findLast(
    ({ at, setUp, conditional }) => at < check.at && !conditional && (!setUp || story.gestures.length === 0),
  );
  if (action && action.at >= Math.max(gesture?.at ?? 0, visit?.at ?? 0))
    return ` after ${nameOfEndpoint(action.request)}`;
  if (visit && !(visit.open && visit.path.length === 0) && visit.at > (gesture?.at ?? -1))
    return ` on ${nameOfEndpoint(visit).replace('GET ', '')}`;
  return gesture ? ` after ${gestureIn(gesture)}` : '';
}

/** `.should('be.visible').and('contain', text)` is one outcome to a reader, so both get the words of the text. */
function spokenAs(check: Check, checks: Check[]): Check {
  const next = checks[checks.indexOf(check) + 1];
  const isLeadIn =
    check.positive && (check.aspect === 'visible' || check.aspect === 'present') && next?.aspect === 'text';
  return isLeadIn && next.positive && next.at === check.at + 1 && sameElement(check.element, next.element)
    ? next
    : check;
}

/** A test supports a merged claim only as far as it supports both parts. */
function merged(a: Claim, b: Claim): Claim {
  const rank = ['strong', 'equivalent', 'weak'];
  const supports = b.supports.map((support) => {
    const others = a.supports.filter(({ test }) => test === support.test);
    const [best] = others.toSorted((x, y) => rank.indexOf(x.strength) - rank.indexOf(y.strength));
    const doubts = [...support.doubts, ...(best?.doubts ?? [])];
    if (best) return { ...(rank.indexOf(best.strength) > rank.indexOf(support.strength) ? best : support), doubts };
    return { ...support, strength: 'weak' as const, shortfall: support.shortfall ?? 'checks only part of it' };
  });
  return { what: a.what, supports };
}

export function claimsOf(around: Surroundings): Claim[] {
  const { story, actions, tests, application } = around;
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const claims = new Map<string, Claim>();
  const add = (claim: Claim): void => {
    const earlier = claims.get(claim.what);
    claims.set(claim.what, earlier ? merged(earlier, claim) : claim);
  };
  // A wait alone is no assertion, so a test that has no other is never covered.
  for (const action of checks.length > 0 ? actions : []) {
    if (action.exchange && checks.some(({ exchange, aspect }) => exchange === action.exchange && aspect !== 'sent'))
      continue;
    const what = `${nameOfEndpoint(action.request)} ${action.fails ? 'being refused' : 'succeeding'}`;
    add({ what, supports: apiSupports(action, undefined, tests, application) });
  }
  for (const check of checks) {
    const action = actions.find(({ exchange }) => exchange && exchange === check.exchange);
    const spoken = spokenAs(check, checks);
    const onPage = !check.exchange && check.aspect !== 'url' && check.aspect !== 'other';
    const supports = action
      ? apiSupports(action, check, tests, application)
      : onPage
        ? componentSupports(check, around)
        : [];
    add({ what: outcomeIn(spoken) + causeOf(spoken, story, actions), supports });
  }
  if (claims.size > 0) return [...claims.values()];
  const last = story.gestures.at(-1);
  return [{ what: `the outcome of ${last ? gestureIn(last) : 'its steps'}, which it never asserts`, supports: [] }];
}
