/** How far component tests go towards what a browser test sees on the page. */
import type { Support } from '../../reading.js';
import { type Action, fieldsFilled } from '../actions.js';
import { HOLE } from '../run/values.js';
import { identityOf, sameElement, sameLocator, sameText } from '../story/elements.js';
import { sameEndpoint } from '../story/requests.js';
import type { Check, Gesture, Story } from '../story/story.js';
import { type Application, tagOf } from './application.js';
import type { LowerTest, Tests } from './tests.js';

const MOST_HOLDERS = 3;

export interface Surroundings {
  story: Story;
  title: string;
  actions: Action[];
  /** Clicks that seem to write, with a request that is not known. */
  submits: Gesture[];
  tests: Tests;
  application: Application;
}

/** The text that a check shows to be there or not, whether it asserts on it or finds an element by it. */
export function textShown({ aspect, element, expected }: Check): string | undefined {
  if (aspect === 'text') return expected;
  const last = aspect === 'visible' || aspect === 'present' ? element.at(-1) : undefined;
  return last?.by === 'text' ? last.value : last?.name;
}

/** What to search source text for, to find where the check's subject is made or tested. */
export function cluesOf(check: Check): string[] {
  return [textShown(check), clueOf(check.element)].flatMap((clue) => (clue && isClue(clue) ? clue : []));
}

export function clueOf(element: Check['element']): string | undefined {
  const locator = identityOf(element);
  if (locator?.by !== 'selector') return locator?.by === 'role' ? locator.name : locator?.value;
  // The last class, id or attribute value.
  return locator.value.match(/(?<=[#.]|=['"]?)[\w-]{3,}/g)?.at(-1);
}

export function isClue(clue: string): boolean {
  return clue.length > 2 && !clue.includes(HOLE);
}

function agreement(wanted: Check, found: Check): 'same' | 'alike' | undefined {
  if (wanted.positive !== found.positive || found.setUp) return undefined;
  const isSameElement = wanted.element.length > 0 && sameElement(wanted.element, found.element);
  if (
    isSameElement &&
    wanted.aspect === found.aspect &&
    wanted.expected === found.expected &&
    !wanted.expected.includes(HOLE)
  ) {
    const isLooser = wanted.positive ? wanted.exact && !found.exact : found.exact && !wanted.exact;
    return isLooser ? 'alike' : 'same';
  }
  const text = textShown(wanted);
  if (text) return sameText(text, textShown(found)) ? 'alike' : undefined;
  if (!sameLocator(identityOf(wanted.element), identityOf(found.element))) return undefined;
  if (wanted.aspect !== 'visible' && wanted.aspect !== 'present') {
    return wanted.aspect === found.aspect && sameText(wanted.expected, found.expected) ? 'alike' : undefined;
  }
  if (!wanted.positive) return found.aspect === 'visible' || found.aspect === 'present' ? 'alike' : undefined;
  return wanted.aspect === 'present' && isSameElement && found.aspect !== 'state' ? 'same' : 'alike';
}

function sameGestures(a: Gesture[], b: Gesture[]): boolean {
  const isSame = ({ kind, element, value, conditional }: Gesture, other: Gesture | undefined): boolean =>
    other?.kind === kind &&
    sameElement(element, other.element) &&
    value === other.value &&
    !value.includes(HOLE) &&
    !conditional &&
    !other.conditional;
  return a.length === b.length && a.every((gesture, index) => isSame(gesture, b[index]));
}

/** The same values are left in the fields, and the last control that is clicked is the same. */
function alikeGestures(own: Gesture[], other: Gesture[]): boolean {
  const values = (gestures: Gesture[]): string => [...fieldsFilled(gestures).values()].toSorted().join('\n');
  const [click, otherClick] = [own, other].map((gestures) =>
    gestures.at(-1)?.kind === 'click' ? identityOf(gestures.at(-1)?.element ?? []) : undefined,
  );
  const isSameClick =
    (!click && !otherClick) || sameText(click?.name ?? click?.value, otherClick?.name ?? otherClick?.value);
  return (
    isSameClick && values(own) === values(other) && !values(own).includes(HOLE) && own.length > 0 === other.length > 0
  );
}

function isMountedIn({ story, citation }: LowerTest, path: string): boolean {
  const tag = tagOf(path);
  return tag === tagOf(citation.file) || Boolean(story.mounted?.some((name) => name.toLowerCase() === tag));
}

function supportOf(check: Check, lower: LowerTest, found: Check, around: Surroundings): Support | undefined {
  const { story, actions, submits, application } = around;
  const match = agreement(check, found);
  if (!match) return undefined;
  const visit = story.visits.findLast(({ at }) => at < check.at);
  const own = story.gestures.filter(({ at, setUp }) => at < check.at && (visit ? at > visit.at : !setUp));
  const other = lower.story.gestures.filter(({ at }) => at < found.at);
  const isRouted = Boolean(visit && lower.story.mounted?.some((name) => application.shows(name, visit)));
  const holders = cluesOf(check).flatMap((clue) => application.holdersOf(clue));
  const sharesControl = own.some(({ element }) =>
    other.some((one) => sameLocator(identityOf(element), identityOf(one.element))),
  );
  // One text serves several components, and anything is absent from a component that never had it.
  const isHolder = new Set(holders).size <= MOST_HOLDERS && holders.some((path) => isMountedIn(lower, path));
  if (!isRouted && !isHolder && !(sharesControl && holders.length === 0)) return undefined;

  const isSameInput = sameGestures(own, other);
  const isServed =
    [...actions, ...submits].some(({ at }) => at < check.at) ||
    story.exchanges.some(({ stubbed, setUp }) => !stubbed && !setUp);
  const isStubbed = story.stubs.length > 0 || lower.story.stubs.length > 0;
  const sameStubs = story.stubs.every((stub) =>
    lower.story.stubs.some((one) => sameEndpoint(stub, one) && sameText(stub.reply, one.reply)),
  );
  // With no gesture, what is shown comes from props there and from the application's state here.
  const isData =
    check.aspect === 'count' ||
    (own.length === 0 && (!check.positive || check.aspect === 'state' || holders.length === 0));
  const fakesServer =
    story.stubs.length === 0 && (lower.story.stubs.length > 0 || lower.story.mocks) && own.at(-1)?.kind !== 'leave';
  const weakness = [
    (isServed || fakesServer) && 'shows it without the server',
    !isSameInput && !alikeGestures(own, other) && 'gets there by other input',
    !sameStubs && 'shows it for another answer of the server',
    own.length === 0 && !isRouted && 'mounts the component alone, and not the page',
    isData && !(isStubbed && sameStubs) && 'shows it for data of its own',
    found.conditional && 'checks it only under a condition',
  ].find(Boolean);
  const difference = [
    match === 'alike' && 'finds it in another way',
    !isSameInput && 'enters the input in another way',
    (isStubbed || own.length === 0) && 'renders it from data of its own',
  ].find(Boolean);
  const doubts = [...lower.doubts];
  if (story.signsIn) doubts.push('what the page shows may depend on who is signed in');
  if (lower.story.hasProps) doubts.push('the lower test gives the component props of its own');
  if (story.visits.some(({ query }) => query)) doubts.push('what the page shows may depend on its query');
  if (check.aspect === 'text' && application.holdersOf(check.expected).length === 0)
    doubts.push('the text is not in any component, and may be data');
  if (!isRouted) doubts.push('no route is seen to show the mounted component on this page');
  if (own.some(({ kind }) => kind === 'click' || kind === 'enter'))
    doubts.push('a click may send a request that neither test waits for');
  const strength = weakness ? 'weak' : difference ? 'equivalent' : 'strong';
  const shortfall = weakness || difference || undefined;
  return { test: lower.citation, strength, shortfall, doubts, unread: lower.unread, distance: 1 };
}

export function componentSupports(check: Check, around: Surroundings): Support[] {
  const candidates = new Set(cluesOf(check).flatMap((clue) => around.tests.componentsMentioning(clue)));
  return [...candidates].flatMap((lower) =>
    lower.story.checks.flatMap((found) => supportOf(check, lower, found, around) ?? []),
  );
}
