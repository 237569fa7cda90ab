/** What needs a browser because of the test's whole course, and not because of one call. */
import { wordsOf } from '../../../model/words.js';
import type { BrowserSignal } from '../reading.js';
import { commits, isRefused } from './actions.js';
import type { Surroundings } from './lower/component-support.js';
import { HOLE } from './run/values.js';
import { sameElement } from './story/elements.js';
import { changesState, nameOfEndpoint, signsIn } from './story/requests.js';
import { isAboutSignIn } from './story/sign-in.js';
import { OVERLAY } from './story/signals.js';
import type { Story } from './story/story.js';

/** State that is carried from one form to the next. */
export function journeyOf({ story, actions, submits }: Surroundings): BrowserSignal[] {
  const { exchanges, gestures, visits } = story;
  const writes = exchanges.filter(
    (one) => !one.setUp && !one.direct && !one.stubbed && changesState(one) && !signsIn(one),
  );
  const own = gestures.filter(({ setUp }) => !setUp);
  const forms = own.filter((gesture, index) => commits(gesture) && own[index - 1]?.kind === 'fill');
  const controls = new Set(forms.map(({ element }) => JSON.stringify(element)));
  const saves = [...actions.filter(({ request, fails }) => changesState(request) && !fails), ...submits]
    .map(({ at }) => at)
    .toSorted((a, b) => a - b);
  const isChecked = (from: number, until = Infinity): boolean =>
    story.checks.some(({ at, setUp }) => !setUp && at > from && at < until);
  const checked = saves.filter((at, index) => isChecked(at, saves[index + 1]));
  const steps = new Set(checked.map((at) => JSON.stringify(gestures.findLast((one) => one.at <= at)?.element)));
  if (new Set(writes.map(nameOfEndpoint)).size > 1 || controls.size > 2 || steps.size > 1)
    return [{ what: 'carries state through several forms and requests', movable: true }];
  const saved = checked.at(-1) ?? Infinity;
  if (gestures.some(({ at, setUp }) => setUp && at > (own[0]?.at ?? Infinity) && isChecked(at)))
    return [{ what: 'carries state from one session to the next', movable: true }];
  const tidied = exchanges.find((one) => one.direct && changesState(one) && one.at > saved)?.at;
  const moved = own.find(({ at }) => at > saved)?.at ?? Infinity;
  const arrivals = story.checks.filter(({ aspect, at }) => aspect === 'url' && at > moved);
  const returns = [...visits, ...arrivals].some(({ at }) => at > saved && isChecked(at, tidied));
  return returns ? [{ what: 'checks that what it submits outlasts a change of page', movable: true }] : [];
}

/** It fills in fields, and then sees a dialog close. */
export function modalOf({ gestures, checks }: Story): BrowserSignal[] {
  const fill = gestures.find(({ kind, setUp }) => kind === 'fill' && !setUp);
  const closes = checks.some(
    ({ at, positive, element }) => fill && at > fill.at && !positive && OVERLAY.test(element.at(-1)?.value ?? ''),
  );
  return closes ? [{ what: 'works inside a modal', movable: true }] : [];
}

/** What only the whole application, built and running, can show. */
export function wholeRunOf({ story, title }: Surroundings, path: string): BrowserSignal[] {
  const gestures = story.gestures.filter(({ setUp }) => !setUp);
  const fills = gestures.filter(({ kind }) => kind === 'fill');
  const checksErrors = story.watchesErrors && story.checks.some(({ aspect, setUp }) => aspect === 'other' && !setUp);
  const isSmoke = /\bsmoke\b|\bdocker (?:image|build|container)\b/.test(wordsOf(`${path} ${title}`));
  const unknowns = [
    ...story.visits.filter(({ open, path }) => open && path.length === 0),
    ...fills.filter(({ value }) => value === HOLE),
  ];
  const sent = gestures.find((one) => commits(one) && one.at > (fills[0]?.at ?? Infinity))?.at ?? Infinity;
  const later = fills.filter(({ at }) => at > sent);
  const isSecondForm =
    later.length > 0 &&
    !fills.some(({ at, element }) => at < sent && later.some((one) => sameElement(one.element, element)));
  const what = [
    (checksErrors || isSmoke) &&
      !gestures.some(commits) &&
      'proves that the built application loads and runs in a browser',
    unknowns.some(({ at }) => at > (story.outsideReads[0] ?? Infinity)) &&
      'follows a link or enters a code from a mail or another service',
    isAboutSignIn(title) && isSecondForm && !isRefused(story, undefined, sent) && 'signs in or up across several pages',
  ].find(Boolean);
  return what ? [{ what, movable: true }] : [];
}
