/** Finds the lower tests of the same action that support one outcome of a browser test. */
import { isDeepStrictEqual } from 'node:util';
import type { Support } from '../../reading.js';
import type { Application } from '../application.js';
import { pageOf } from '../story/pages.js';
import { type Exchange, isOfPage, isWrite, type Outcome, type Story } from '../story/story.js';
import { compare, type Comparison, remoteness } from './circumstances.js';
import type { LowerTest, LowerTests } from './lower-tests.js';
import { isContradicted, weigh } from './weigh.js';

export interface Asking {
  browser: Exchange;
  /** The requests that changed data before it. */
  writes: readonly string[];
  /** Whether the browser test checks several requests. */
  isJourney: boolean;
  application: Application;
  /** The attributes that the action's model insists on. */
  required: readonly string[];
}

export function writesBefore(exchange: Exchange, { exchanges }: Story): string[] {
  return exchanges
    .slice(0, exchanges.indexOf(exchange))
    .filter(isWrite)
    .map(({ label }) => label);
}

/** What a page shows after a write is a check of that write. */
function otherWrites({ writes }: Asking, { story }: LowerTest, lower: Exchange): string | undefined {
  const own = writesBefore(lower, story);
  const missing = writes.find((label) => !own.includes(label));
  const extra = own.find((label) => !writes.includes(label));
  return missing ? `does not send ${missing} first` : extra && `first sends ${extra}`;
}

function doubtsAbout({ isConditional }: LowerTest): string[] {
  return isConditional ? ['the lower test runs or fails only under a condition'] : [];
}

function stubOnPath({ story }: LowerTest, action: string, { controllers }: Application): string | undefined {
  const used = controllers.namesUsedBy(action);
  const found = story.stubs.find(
    ({ owner, method }) =>
      /controller/i.test(owner) || (used.has(method) && method !== 'new') || (used.has(owner) && used.has(method)),
  );
  return found && `stubs ${found.owner}.${found.method}`;
}

/** Whether two checks have a word in common, and so may be about one thing. */
function isAlike(one: Outcome, other: Outcome): boolean {
  const wordsOf = ({ subject, value }: Outcome): string[] =>
    `${subject} ${value?.literal ?? ''}`.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  return wordsOf(one).some((word) => wordsOf(other).includes(word));
}

function supportFrom(
  own: Outcome,
  asking: Asking,
  test: LowerTest,
  lower: Exchange,
  comparison: Comparison,
): Support[] {
  const { browser, application } = asking;
  const observes = (one: Outcome): boolean =>
    test.rendersViews || !(isOfPage(one) || (one.kind === 'flash' && !one.subject && one !== own));
  // The body of a redirect is empty, so that any text is absent from it.
  const hasBody = lower.isFollowed || !lower.ending?.redirect;
  const seen = lower.outcomes.filter((one) => observes(one) && (hasBody || !isOfPage(one)));
  if (lower.outcomes.length === 0) return [];
  const sure = seen.filter(({ assumed }) => !assumed);
  const weight = weigh(own, { browser, lower, seen: sure, page: () => pageOf(lower, application) });
  // Another role's test that checks something else says nothing about this one.
  if (weight.strength === 'weak' && browser.actor !== lower.actor) return [];
  // Nor does a test of another page or format, or one that expects the opposite or that the action raises.
  const raises = lower.outcomes.some(({ subject }) => /\b(?:be_)?raises?(?:_error)?\b/.test(subject));
  if (weight.strength === 'weak' && (comparison.isOtherPage || raises || isContradicted(own, seen))) return [];
  // One that is sent elsewhere takes another way through the action.
  const isSentOn = seen.some(
    ({ kind, positive, subject }) =>
      kind === 'redirect' && positive && subject.includes('#') && subject !== browser.landing,
  );
  if (
    weight.strength === 'weak' &&
    isSentOn &&
    browser.destination?.verb === 'GET' &&
    browser.landing === browser.label
  )
    return [];
  const differs = comparison.differs ?? (seen.length === 0 ? 'renders no page to check' : undefined);
  const doubts = [...comparison.doubts, ...doubtsAbout(test)];
  // A test that would do but for one difference is nearer than one that checks something else.
  const distance =
    (weight.strength === 'weak' ? 0.5 : 0) +
    (differs ? 0.25 : 0) +
    0.4 * remoteness(browser, lower) +
    (observes(own) ? 0 : 0.2) +
    (weight.strength === 'weak' && !seen.some((one) => isAlike(one, own)) ? 0.05 : 0) +
    (seen.every(({ kind }) => kind === 'status') ? 0.1 : 0);
  const isWeak = weight.strength === 'weak';
  const shortfall = differs && isWeak && seen.length > 0 ? `${weight.shortfall}, and ${differs}` : differs;
  const unread = test.story.opaque.map(({ cause, what }) => ({ cause, what: `the lower test ${what}` }));
  const needs = !observes(own) ? 'render_views' : !hasBody && isOfPage(own) ? 'follow_redirect!' : undefined;
  return [
    {
      test: test.citation,
      doubts,
      unread,
      distance,
      needs,
      isOtherCase: comparison.differs !== undefined,
      ...(differs ? { strength: 'weak', shortfall } : weight),
    },
  ];
}

export function sameActionSupports(own: Outcome, asking: Asking, tests: LowerTests): Support[] {
  const { browser, required, application } = asking;
  const action = browser.destination?.action;
  if (!action) return [];
  const requests = tests.requestsTo(action);
  // What is added to a shared example must hold for each role that runs it.
  const isShared = (test: LowerTest): boolean =>
    requests.some(
      ([other, { actor }]) =>
        other !== test && actor !== browser.actor && isDeepStrictEqual(other.citation, test.citation),
    );
  const canGrow = (test: LowerTest): boolean =>
    !test.isOneLiner && !(asking.isJourney && test.callsAction) && !isShared(test);
  return requests.flatMap(([test, lower]) => {
    const comparison = compare(browser, lower, required);
    if (!comparison) return [];
    const differs =
      comparison.differs ??
      otherWrites(asking, test, lower) ??
      stubOnPath(test, action, application) ??
      (test.maySwallow ? 'rescues what it raises' : undefined);
    const supportOf = (one: Outcome): Support[] => supportFrom(one, asking, test, lower, { ...comparison, differs });
    const supports = supportOf(own).filter(({ strength }) => strength !== 'weak' || canGrow(test));
    const isOutOfReach = (one: Outcome): boolean =>
      isOfPage(one) && supportOf(one).every(({ strength }) => strength === 'weak');
    if (!test.callsAction || !browser.ending?.redirect || !browser.outcomes.some(isOutOfReach)) return supports;
    const shortfall = 'tests this action, but a controller test cannot check the page after a redirect';
    return supports.map((one) => ({ ...one, isBelowRoute: true, shortfall }));
  });
}
