/** Calls that may do or check something that was not seen. */
import type { Unread } from '../../../../model/prune.js';
import { stepsOf, type Trail } from '../run/values.js';
import { isQuery } from './elements.js';
import { isSnapshot } from './signals.js';

const CYPRESS_COMMANDS = new Set(
  `and api as blur check children clear clearAllCookies clearAllLocalStorage clearAllSessionStorage clearCookie
  clearCookies clearLocalStorage click clock closest contains dblclick debug document each end env eq exec filter find
  first fixture focus focused get getAllCookies getAllLocalStorage getAllSessionStorage getCookie getCookies go hash
  intercept invoke last location log mount next nextAll not on once origin parent parents press prev prevAll readFile
  reload request rightclick root route screenshot scrollIntoView scrollTo select selectFile server session setCookie
  shadow should siblings spread spy state stub submit task tick title trigger type uncheck url viewport visit wait
  window wrap writeFile`.split(/\s+/),
);

export function isMock(trail: Trail): boolean {
  return (
    /^(?:mock\w*|spyOn|stub)$/.test(trail.name) || /^(?:msw|nock|fetch-mock)\b/.test(stepsOf(trail)[0]?.name ?? '')
  );
}

/** Its clause follows "it". */
export function unreadIn(trail: Trail): Unread | undefined {
  const { name, from, args } = trail;
  const [root] = stepsOf(trail);
  if (!args || isSnapshot(trail)) return undefined;
  const isUnread =
    root?.name === 'cy'
      ? /^(?:trigger|rightclick|tick|setCookie)$/.test(name) || (name === 'invoke' && args.length > 1)
      : name === 'dispatchEvent';
  if (isUnread) return { cause: 'script', what: `changes the page with \`${name}\`, whose effect is not known` };
  if (/^(?:\$*eval\w*|addInitScript|waitForFunction)$/.test(name))
    return { cause: 'script', what: 'runs a script of its own in the page' };
  const isCommand = from?.name === 'cy' && !CYPRESS_COMMANDS.has(name) && !isQuery(trail);
  const isHandedPage =
    root?.origin !== 'library' && !from && args.some((given) => given.kind === 'trail' && given.name === 'page');
  const isLost = root?.origin === 'lost' && !/^[A-Z]/.test(name);
  return isCommand || isLost || isHandedPage
    ? { cause: 'call', what: `calls \`${name}\`, which could not be followed` }
    : undefined;
}
