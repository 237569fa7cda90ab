/** A browser test's outcomes in words, each with the lower tests that bear on it. */
import { groupBy } from '../../../model/group.js';
import type { Claim } from '../reading.js';
import { type Action, commits, isRefused, stepsTo } from './actions.js';
import { type Homes, isOnServer } from './home.js';
import { apiSupports } from './lower/api-support.js';
import { componentSupports, type Surroundings } from './lower/component-support.js';
import { HOLE, lineOf, quote } from './run/values.js';
import { describe, sameElement } from './story/elements.js';
import { changesState, nameOfEndpoint } from './story/requests.js';
import type { Check, Gesture, Moment, Story } from './story/story.js';

/** Nothing where it cannot be said simply. */
function plainly({ aspect, positive, element, expected, exchange }: Check): string | undefined {
  const subject = describe(element);
  const not = positive ? '' : 'not ';
  const isPattern = /^\/.*\/$/.test(expected) && expected !== '/';
  switch (aspect) {
    case 'status':
      return `${positive ? 'the status' : 'another status than'} ${expected} from ${nameOfEndpoint(exchange!)}`;
    case 'url':
      return isPattern ? undefined : `the URL ${not}matching ${expected}`;
    case 'text':
      return isPattern || /^(?:\[|$)/.test(expected)
        ? undefined
        : `${positive ? 'the' : 'no'} text "${expected}" in ${subject}`;
    case 'count':
      return `${positive ? 'a count of' : 'another count than'} ${expected} for ${subject}`;
    case 'state':
      return /^(?:\w+(?:ed|able)|empty)$/.test(expected) ? `${subject} ${not}being ${expected}` : undefined;
    case 'visible':
    case 'present':
      return `${subject} being ${positive ? 'shown' : 'absent'}`;
    default:
      return undefined;
  }
}

function isSayable(words: string | undefined): words is string {
  return words !== undefined && !words.includes(HOLE) && words.length < 140 && !/"\/.*\/"|`\w+\(\w*\)`/.test(words);
}

/** A chain of assertions is quoted once, as a whole. */
function outcomeIn(check: Check, checks: readonly Check[]): string {
  const chain = checks.filter(({ written }) => written.start === check.written.start && !check.inHelper);
  // Which of several elements it is, is the point of a check of order.
  const isOrdered = /\.(?:first|last|nth|eq)\(/.test(quote(check.written));
  const words = isOrdered ? undefined : plainly(check);
  if (isSayable(words) && chain.map(plainly).every(isSayable)) return words;
  const code = quote(check.written);
  return code.startsWith('`') ? `${check.inHelper ? 'the checks in ' : ''}${code}` : code.replace('code', 'assertion');
}

export function gestureIn({ kind, element, value, written }: Gesture): string {
  const subject = describe(element);
  const filling = /^(?:un)?checked$/.test(value) ? value.replace(/ed$/, 'ing') : value === '' ? 'clearing' : undefined;
  const fill = filling ?? (isSayable(value) && !/[\n{]/.test(value) ? `entering "${value}" in` : 'filling in');
  const words = `${{ click: 'a click on', enter: 'Enter in', leave: 'leaving', fill }[kind]} ${subject}`;
  return isSayable(words) && element.length > 0 ? words : quote(written);
}

/** The values where they can be said, or else the lines that enter them. */
function inputIn(gestures: readonly Gesture[]): string {
  const fills = [...new Map(gestures.filter(({ kind }) => kind === 'fill').map((one) => [describe(one.element), one]))];
  if (fills.length === 0) return '';
  const words = fills.map(([field, { value }]) => `${field}: "${value}"`).join(', ');
  if (isSayable(words) && !/[\n{]/.test(words)) return ` with the input (${words})`;
  const [first, last] = [gestures.find(({ kind }) => kind === 'fill')!, gestures.at(-1)!].map((one) =>
    lineOf(one.written),
  );
  return ` with the input of ${first! < last! ? `lines ${first} to ${last}` : `line ${first}`}`;
}

/** A step that the test takes twice is told apart by its line. */
function told<Step extends Moment>(step: Step, all: readonly Step[], say: (step: Step) => string): string {
  const isRepeat = !step.setUp && all.some((one) => !one.setUp && one.at < step.at && say(one) === say(step));
  return isRepeat ? `${say(step)} again at line ${lineOf(step.written)}` : say(step);
}

function causeOf(check: Check, story: Story, actions: Action[]): string {
  if (check.exchange) return check.aspect === 'status' ? '' : `for ${nameOfEndpoint(check.exchange)}`;
  const before = story.gestures.filter(
    ({ at, setUp, conditional }) => at < check.at && !setUp && (check.conditional || !conditional),
  );
  const last = before.at(-1);
  const filled = before.at(-2);
  const gesture = last?.kind === 'leave' && filled?.kind === 'fill' ? filled : last;
  const action = actions.findLast(({ at }) => at < check.at);
  const visit = story.visits.findLast(({ at, conditional }) => at < check.at && !conditional);
  if (action && action.at >= Math.max(gesture?.at ?? 0, visit?.at ?? 0))
    return `after ${nameOfEndpoint(action.request)}`;
  if (
    visit &&
    !(visit.open && visit.path.length === 0) &&
    visit.at > (story.gestures.findLast(({ at }) => at < check.at)?.at ?? -1)
  )
    return `on ${told(visit, story.visits, (one) => nameOfEndpoint(one).replace('GET ', ''))}`;
  return gesture ? `after ${told(gesture, story.gestures, gestureIn)}` : '';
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
  return { ...a, supports };
}

export interface PlacedClaim extends Claim {
  /** Only a test of the server can check it. */
  onServer: boolean;
}

/** An API test renders nothing and a component test has no server, so such a gap names the test that can take it. */
export function placed(claims: PlacedClaim[], { page, server }: Homes): Claim[] {
  const cited = claims.filter(({ supports }) => supports.length > 0);
  const leadsOnServer = cited.length > 0 ? cited.some(({ onServer }) => onServer) : server !== undefined;
  const homeOf = ({ onServer }: PlacedClaim): Homes['page'] => (onServer && server) || page;
  const fits = (claim: PlacedClaim): boolean => {
    const { path } = homeOf(claim);
    if (cited.length === 0) return path === (server ?? page).path;
    if (claim.supports.some(({ strength }) => strength !== 'weak')) return true;
    const isHome = cited.some(({ supports }) => supports.some(({ test }) => test.file === path));
    return claim.onServer === leadsOnServer && (claim.onServer || isHome || claim.supports.length > 0);
  };
  const apart = [
    ...groupBy(
      claims.filter((claim) => !fits(claim)),
      homeOf,
    ),
  ].flatMap(([{ layer, path }, group]) => {
    const first = group[0]!.when;
    const which = group.every(({ when }) => when === first) ? '' : 'this and what follows ';
    return group.map((claim) => {
      const isShared = claims.some((other) => other.when === claim.when && fits(other));
      const place =
        claim.when === first ? `${which}in a separate ${layer} test at ${path}` : isShared && `in that ${layer} test`;
      return place ? { ...claim, when: `${claim.when ?? ''} (${place})`.trim() } : claim;
    });
  });
  return [...claims.filter(fits), ...apart];
}

export function claimsOf(around: Surroundings): PlacedClaim[] {
  const { story, title, actions, submits, tests, application } = around;
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const claims = new Map<string, PlacedClaim>();
  const add = (claim: PlacedClaim): void => {
    const key = `${claim.what} ${claim.when}`;
    const earlier = claims.get(key);
    claims.set(key, earlier ? { ...claim, ...merged(earlier, claim) } : claim);
  };
  // A wait alone is no assertion, so a test that has no other is never covered.
  for (const action of checks.length > 0 ? actions : []) {
    if (action.exchange && checks.some(({ exchange, aspect }) => exchange === action.exchange && aspect !== 'sent'))
      continue;
    const input = action.request.method === 'DELETE' ? '' : inputIn(stepsTo(action, story, [...submits, ...actions]));
    const what = `${nameOfEndpoint(action.request)} ${action.fails ? 'being refused' : 'succeeding'}${input}`;
    add({ what, onServer: true, supports: apiSupports(action, undefined, tests, application) });
  }
  for (const submit of submits) {
    const steps = stepsTo(submit, story, [...submits, ...actions]);
    const until = story.gestures.find(({ at }) => at > submit.at)?.at;
    const verb = isRefused(story, undefined, submit.at, until) ? 'refusing' : 'carrying out';
    const what = `the server ${verb} the request of "${title}"${inputIn(steps)}`;
    add({ what, when: `after ${told(submit, story.gestures, gestureIn)}`, onServer: true, supports: [] });
  }
  // No API test sees that the page sends the request, so the page's own test must.
  const sends = actions.filter(
    ({ request, exchange }) => changesState(request) && !(exchange && checks.every(isOnServer)),
  );
  for (const check of [...sends, ...checks].toSorted((a, b) => a.at - b.at)) {
    if ('request' in check) {
      const click = check.gestures.findLast(commits);
      const when = click && `after ${told(click, story.gestures, gestureIn)}`;
      if (when) add({ what: `the page sending ${nameOfEndpoint(check.request)}`, when, onServer: false, supports: [] });
      continue;
    }
    const action = actions.find(({ exchange }) => exchange && exchange === check.exchange);
    const spoken = spokenAs(check, checks);
    const onPage = !check.exchange && !/^(?:url|other|stored)$/.test(check.aspect);
    const supports = action
      ? apiSupports(action, check, tests, application)
      : onPage
        ? componentSupports(check, around)
        : [];
    const when = causeOf(spoken, story, actions) || undefined;
    add({ what: outcomeIn(spoken, checks), when, onServer: isOnServer(check), supports });
  }
  if (checks.length > 0) return [...claims.values()];
  const last = story.gestures.at(-1);
  const what = `the outcome of ${last ? gestureIn(last) : 'its steps'}, which it never asserts`;
  return [{ what, onServer: actions.length + submits.length > 0, supports: [] }];
}
