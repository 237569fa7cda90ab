/** Queries and waits of Testing Library, Cypress, Playwright, Puppeteer and WebDriver. */
import type { Call } from '../../contract/names.js';
import { argument, durationAt } from '../../contract/terms.js';
import type { Term } from '../../contract/vocabulary.js';
import { inPlaywright } from './expect.js';

/** The locators of Playwright and of Vitest's browser mode share Testing Library's names, and look nothing up. */
function isLocator(call: Call): boolean {
  return inPlaywright(call) || /^(?:@vitest\/browser|vitest\/browser|vitest-browser-)|(?:^|[.~])page\./.test(call.path);
}

const FINDS = /(?:^|[.~])find(?:All)?By(?:Role|Text|LabelText|PlaceholderText|AltText|Title|DisplayValue|TestId)\(\)$/;
const LOCATOR = String.raw`\.(?:locator|frameLocator|getBy\w+)\(\)(?:\.(?:first|last|nth|filter|and|or)\(\))*`;
const ENDS_IN_A_LOCATOR = new RegExp(`${LOCATOR}$`);
const ASKS_A_LOCATOR = new RegExp(
  String.raw`${LOCATOR}\.(?:is[A-Z]\w+|count|textContent|inner\w+|inputValue|getAttribute)\(\)$`,
);

export function truthy(call: Call): 'promise' | 'locator' | undefined {
  const { path } = call;
  if (path.startsWith('@testing-library/') && FINDS.test(path)) return 'promise';
  if (ENDS_IN_A_LOCATOR.test(path)) return inPlaywright(call) ? 'locator' : undefined;
  return ASKS_A_LOCATOR.test(path) && inPlaywright(call) ? 'promise' : undefined;
}

/** The link need not be the chain's last: `cy.wait(500).get('a')`. */
function waitArgument(call: Call): unknown {
  return call.evaluate(call.chain.links.findLast(({ name }) => name === 'wait')?.args?.[0]);
}

function cypressWait(call: Call): number | undefined {
  const given = waitArgument(call);
  return typeof given === 'number' ? given : undefined;
}

const TESTING_LIBRARY = String.raw`^@testing-library/(?!cypress)[\w/-]+\.(?:(?:screen|render\(\)|within\(\))\.)?`;
const POLLER = String.raw`^(?:@testing-library/[\w/-]+|(?:vitest\.)?vi|node:test\.TestContext)`;

/** A statement of its own, so that nothing waits for it. */
function isLeftRunning({ chain, scope }: Call): boolean {
  const isResult = scope.owner?.kind === 'routine' && scope.owner.returnsLast;
  return !isResult && scope.steps.includes(chain);
}

const CYPRESS_COMMANDS =
  'visit|reload|go|viewport|log|clock|tick|task|fixture|wrap|as|invoke|spy|window|document|title|url|location|hash|screenshot|' +
  'scrollTo|mount|on|once|writeFile|(?:get|set|clear)\\w*(?:Cookies?|Storage)';

/** A command that is not Cypress's own. */
export const CYPRESS_PLUGIN_COMMAND = new RegExp(String.raw`^cy\.(?!(?:${CYPRESS_COMMANDS})\()\w+\(\)$`);

export const BROWSER_TERMS: Term[] = [
  { match: /^cy\.(?:.*\.)?(?:pause|debug)\(\)/, is: 'breakpoint' },
  {
    match: /^cy\.(?:.*\.)?wait\(\)/,
    when: (call) => cypressWait(call) !== undefined,
    is: 'wait',
    duration: cypressWait,
    alwaysReal: true,
  },
  { match: /^cy\..*\b(?:should|and|\w*[sS]napshot|checkA11y)\(\)/, is: 'check', style: 'assertion', caughtBy: null },
  {
    match: /^cy\.(?:.*\.)?(?:get|contains|find|wait|its|request|readFile|exec|focused|find(?:All)?By\w+)\(\)/,
    is: 'check',
    style: 'query',
    caughtBy: null,
  },
  { match: /^cy\.(?:.*\.)?(?:then|each|within|spread|origin|session)\(\)$/, is: 'runs', how: 'inline' },
  { match: /^cy\.(?:intercept|stub|route)\(\).*/, is: 'runs', how: 'aside' },

  // Navigation, and ticking a box.
  {
    match: /\.waitFor(?:LoadState|Navigation|NetworkIdle)\(\)$|\.(?:page|locator\(\)|getBy\w+\(\))\.check\(\)$/,
    is: 'inert',
  },
  { match: /\.waitForTimeout\(\)$/, is: 'wait', duration: durationAt(0), alwaysReal: true },
  {
    match: /(?:^|[.~])(?:(?:browser|driver)\.(?:pause|sleep)|page\.waitFor)\(\)$/,
    when: (call) => typeof call.evaluate(argument(call, 0)) === 'number',
    is: 'wait',
    duration: durationAt(0),
    alwaysReal: true,
  },
  {
    match: /(?:^|[.~])(?:(?:page|Page|newPage\(\))\.pause|browser\.debug|jestPuppeteer\.debug)\(\)$/,
    is: 'breakpoint',
  },
  {
    match:
      /(?:^|[.~])(?:screen|render\(\)|within\(\))\.(?:debug|logTestingPlaygroundURL)\(\)$|^@testing-library\/.*\.log(?:DOM|Roles)\(\)$/,
    is: 'print',
  },
  {
    match: new RegExp(String.raw`${TESTING_LIBRARY}(?:find(?:All)?By\w+|waitForElementToBeRemoved)\(\)$`),
    is: 'check',
    style: 'query',
    async: true,
  },
  {
    match: new RegExp(String.raw`${POLLER}\.waitFor\(\)$`),
    when: isLeftRunning,
    is: 'check',
    style: 'query',
    async: true,
  },
  {
    match:
      /(?:^|[.~_])(?:get|find)(?:All)?By(?:Role|Text|LabelText|PlaceholderText|AltText|Title|DisplayValue|TestId|HintText|Type|Props)\(\)/,
    when: (call) => !isLocator(call),
    is: 'check',
    style: 'query',
  },
  {
    match: /^@vue\/test-utils\..*\.get(?:Component)?\(\)|^~wrapper\.get(?:Component)?\(\)/,
    is: 'check',
    style: 'query',
  },
  {
    match:
      /(?:^|[.~])waitFor(?:ElementToBeRemoved|Selector|Function|URL|Response|Request|Event|XPath|Displayed|Exist|Clickable|Enabled)\(\)/,
    is: 'check',
    style: 'query',
  },
  { match: new RegExp(String.raw`${POLLER}\.waitFor\(\)|^detox\.waitFor\(\)`), is: 'runs', how: 'polled' },
  {
    match: /\.(?:waitFor|waitUntil|\$eval|findElement)\(\)|(?:^|[.~])(?:driver|browser)\.wait\(\)|^waitFor\(\)\..+/,
    is: 'check',
    style: 'query',
  },
  {
    match: /(?:^|[.~])(?:page|context)\.(?:route|on|once|exposeFunction|addInitScript|evaluate\w*)\(\)$/,
    is: 'runs',
    how: 'aside',
  },
];
