/** Reads Cypress and Playwright tests, and finds the API, component and unit tests that bear on them. */
import { folderOf } from '../../../model/paths.js';
import type { Unread } from '../../../model/prune.js';
import { asUnreadable } from '../../../analysis/link/sources.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import type { BrowserTest, Citation, Reading, Stack } from '../reading.js';
import { actionsOf } from './actions.js';
import { claimsOf, gestureIn, placed } from './claims.js';
import { homesOf, pageBefore } from './home.js';
import { journeyOf, modalOf, wholeRunOf } from './journeys.js';
import { Application } from './lower/application.js';
import { Client } from './lower/client.js';
import { textShown } from './lower/component-support.js';
import { isApiTest, isComponentTest, Tests } from './lower/tests.js';
import { notesOn } from './notes.js';
import { changesState, type Endpoint, nameOfEndpoint } from './story/requests.js';
import { SNAPSHOT } from './story/signals.js';
import { type Exchange, type Story, storyOf } from './story/story.js';

/** A request to another host or port, such as a mail catcher, is no action. What is checked of it is an effect of the server. */
function withoutOtherServices(story: Story, application: Application): Story {
  const isOwn = (request: Exchange): boolean =>
    !request.direct ||
    !request.host ||
    story.visits.some(({ host }) => host === request.host) ||
    application.isConfigured(request.host) ||
    application.handlerOf(request) !== undefined;
  const others = story.exchanges.filter((one) => !isOwn(one));
  const reads = others.filter((one) => !one.setUp && !changesState(one)).map(({ at }) => at);
  return {
    ...story,
    exchanges: story.exchanges.filter((one) => !others.includes(one)),
    checks: story.checks.map((check) =>
      check.exchange && others.includes(check.exchange) ? { ...check, exchange: undefined, aspect: 'stored' } : check,
    ),
    outsideReads: [...story.outsideReads, ...reads].toSorted((a, b) => a - b),
  };
}

function readingOf(
  told: Story,
  { file, test }: BrowserTest,
  tests: Tests,
  application: Application,
  client: Client,
): Reading {
  const known = (): Endpoint[] => [...tests.api.flatMap((lower) => lower.story.exchanges), ...application.routes];
  const lowerAlready = isApiTest(told)
    ? 'only calls the API'
    : isComponentTest(told)
      ? 'only mounts a component'
      : undefined;
  const story = withoutOtherServices(told, application);
  const { actions, submits } = lowerAlready
    ? { actions: [], submits: [] }
    : actionsOf(story, known, (steps) => client.sentBy(steps, story, test.name, pageBefore(steps.at(-1)!.at, story)));
  const around = { story, title: test.name, actions, submits, tests, application };
  const names = [...new Set(actions.map(({ request }) => nameOfEndpoint(request)))];
  const browserOnly = [
    ...story.signals,
    ...(lowerAlready ? [] : wholeRunOf(around, file.path)),
    ...journeyOf(around),
    ...modalOf(story),
  ];
  if (/[.-](?:setup|teardown|once)\.\w+$/.test(file.path))
    browserOnly.push({ what: 'prepares or clears what other browser tests rely on', movable: true });
  // A suite that takes a snapshot in passing in every file has its tests for what they assert.
  const isInPassing =
    story.checks.some(({ setUp, inHelper }) => !setUp && !inHelper) &&
    !/visual|screenshot|snapshot|percy/i.test(`${file.path} ${test.name}`) &&
    story.snapshots.every((helper) => helper && tests.isHabitIn(folderOf(file.path), helper));
  const snapshots = story.snapshots.length > 0;
  if (snapshots && !isInPassing) browserOnly.push(SNAPSHOT);
  const homes = homesOf(around, file.path);
  const claims = lowerAlready ? [] : placed(claimsOf(around), homes);
  const doubts: string[] = [];
  if (story.checks.some(({ conditional, setUp }) => conditional && !setUp)) doubts.push('it checks under a condition');
  if (story.checks.some(({ setUp }) => setUp)) doubts.push('its set-up makes checks of its own');
  const loss = snapshots ? ['its visual snapshot would go with it'] : [];
  const unread: Unread[] = story.unread.map(({ cause, what }) => ({ cause, what: `it ${what}` }));
  if (actions.some(({ guessed }) => guessed))
    unread.push({ cause: 'control', what: 'it waits for no request, so its action is guessed' });
  if (submits[0] && !homes.isHandlerKnown)
    unread.push({ cause: 'control', what: `the request that ${gestureIn(submits[0])} sends is not known` });
  unread.push(...homes.unread);
  const isKept = lowerAlready !== undefined || browserOnly.length > 0;
  return {
    browserOnly,
    lowerAlready,
    claims,
    actions: names.length > 0 ? names : [...new Set(story.visits.map(nameOfEndpoint))],
    doubts: [...doubts, ...loss],
    unread,
    home: homes.server ?? homes.page,
    forms: actions
      .filter(({ gestures }) => gestures.some(({ kind }) => kind === 'fill'))
      .map(({ request }) => nameOfEndpoint(request)),
    notes: isKept ? [] : [...notesOn(around, homes), ...loss],
  };
}

/** Lower tests come from the whole root, whichever folder is pruned. */
export async function openWeb(workspace: Workspace): Promise<Stack> {
  const tests = await Tests.open(workspace);
  const application = new Application(workspace);
  const client = new Client(application);
  const storiesOf = ({ file, test }: BrowserTest): Story[] => {
    try {
      return tests.storiesOf(file.path, test);
    } catch (error) {
      tests.unreadable.set(file.path, asUnreadable(error).message);
      return [storyOf({ calls: [], cutShort: true })];
    }
  };
  return {
    read: (test) => storiesOf(test).map((story) => readingOf(story, test, tests, application, client)),
    lacked: () => [...tests.unreadable].map(([path, reason]) => `${path} could not be read: ${reason}.`),
  };
}

/** Finds the live component tests that assert a visible text to be there, or not to be. */
export async function componentTestsShowing(
  workspace: Workspace,
): Promise<(text: string, positive: boolean) => Citation[]> {
  const tests = await Tests.open(workspace);
  return (text, positive) => {
    const showing = tests
      .componentsMentioning(text, true)
      .filter(({ story }) =>
        story.checks.some((one) => !one.setUp && one.positive === positive && textShown(one) === text),
      );
    return [...new Set(showing.map(({ citation }) => citation))];
  };
}
