/** Where new lower tests would go: one for what the page shows, and one for what the server does. */
import { folderOf, nameOf, pathIn } from '../../../model/paths.js';
import type { Unread } from '../../../model/prune.js';
import type { Reading } from '../reading.js';
import { isLink } from './actions.js';
import type { Application } from './lower/application.js';
import { clueOf, cluesOf, isClue, type Surroundings } from './lower/component-support.js';
import { bestOf, kinship } from './lower/words.js';
import { constant } from './run/values.js';
import { type Endpoint, endpointOf, sameEndpoint, topicOf } from './story/requests.js';
import type { Check, Story } from './story/story.js';

export interface Homes {
  page: Reading['home'];
  /** Missing when the test checks nothing of the server. */
  server?: Reading['home'];
  /** The page's own server code handles its form. */
  isHandlerKnown?: boolean;
  unread: Unread[];
}

const MOST_HOLDERS = 12;
const NAMED_AS_PAGE = /(?:page|view|screen)\.\w+$|\/(?:pages|views|routes)\/[^/]*$/i;
const SCRIPT = /\.[cm]?[jt]sx?$/;

export function isOnServer({ aspect, exchange }: Check): boolean {
  return exchange ? aspect !== 'sent' && !exchange.stubbed : aspect === 'stored';
}

function commonest(values: readonly string[]): string | undefined {
  return bestOf(new Set(values), (value) => values.filter((other) => other === value).length);
}

function stemOf(path: string): string {
  return nameOf(path).replace(/(?:\.(?:test|spec|cy|e2e))*\.\w+$/, '');
}

/** A new test in the folder where most of the models are, with the prefix and the ending that they have. */
function testAmong(models: readonly string[], stem: string): string {
  const folder = commonest(models.map(folderOf))!;
  const names = models.filter((path) => folderOf(path) === folder).map(nameOf);
  const prefix = /^(?:test|api)[-_]/.exec(names[0]!)?.[0] ?? '';
  const ending = commonest(names.map((name) => /(?:_test|_spec)?\..*/.exec(name)?.[0] ?? ''));
  return pathIn(folder, `${names.every((name) => name.startsWith(prefix)) ? prefix : ''}${stem}${ending}`);
}

/** Whether most of the tests lie in folders of their own. A runner that is set up for those collects none beside the code. */
function areApart(models: readonly string[], { scripts, markup }: Application): boolean {
  const folders = new Set([...scripts, ...markup.keys()].map(folderOf));
  const beside = models.filter((path) => folders.has(folderOf(path).replace(/\/(?:__)?tests?(?:__)?$/, '')));
  return beside.length < models.length / 4;
}

/** The test of a source file: the one that it has, or a new one that is named and placed like the models. */
function testOf(source: string, models: readonly string[], application: Application): string {
  const [folder, stem] = [folderOf(source), stemOf(source).replace(/^\+/, '')];
  const isNear = (path: string): boolean => folderOf(path).replace(/\/(?:__)?tests?(?:__)?$/, '') === folder;
  const namesakes = models.filter((path) => stemOf(path) === stem);
  const existing = namesakes.find(isNear) ?? (/^[A-Z]/.test(stem) && namesakes.length === 1 ? namesakes[0] : undefined);
  if (existing) return existing;
  if (areApart(models, application)) {
    // `tests/lib` mirrors `lib`.
    const [root = '', ...mirrored] = commonest(models.map(folderOf))!.split('/');
    const isMirror =
      mirrored.length > 0 && application.scripts.some((script) => folderOf(script) === mirrored.join('/'));
    const isPlain = !isMirror && /^(?:index|page|route|server)$/.test(stem);
    const path = testAmong(models, (isPlain && nameOf(folder).replaceAll(/[^\w-]/g, '')) || stem);
    const name = source.endsWith('x') ? nameOf(path).replace(/s$/, 'sx') : nameOf(path);
    return pathIn(isMirror ? pathIn(root, folder) : folderOf(path), name);
  }
  const word = commonest(models.flatMap((path) => /\.(test|spec|cy)\.\w+$/.exec(path)?.[1] ?? [])) ?? 'test';
  const extension = /\.[jt]sx?$/.exec(source)?.[0] ?? /\.[jt]s$/.exec(models[0] ?? '')?.[0] ?? '.js';
  const name = `${stem}.${word}${extension}`;
  // Next.js would serve a test in `pages` as a page.
  if (/(?:^|\/)pages\/(?:[^A-Z]*|.*\[.*)$/.test(source))
    return pathIn(folder.replace(/\bpages\b/, '__tests__/pages'), name);
  const own = commonest(models.map((path) => /\/(__tests__)\/[^/]*$/.exec(path)?.[1] ?? ''));
  return pathIn(own ? pathIn(folder, own) : folder, name);
}

/** The last page that the test is seen to be on, by a visit or a check of the URL, unless a link has led away since. */
export function pageBefore(until: number, story: Story): Endpoint | undefined {
  const arrivals = story.checks
    .filter(({ aspect, positive, expected }) => aspect === 'url' && positive && /^\/(?:[^\\]*[^/])?$/.test(expected))
    .map(({ at, expected }) => ({ at, ...endpointOf('GET', constant(expected)) }));
  const last = [...story.visits, ...arrivals].filter(({ at }) => at < until).toSorted((a, b) => b.at - a.at)[0];
  return last && story.gestures.some((one) => one.at > last.at && one.at < until && isLink(one)) ? undefined : last;
}

/** A new test that claims no source file. Where tests lie beside the code, any one folder would, so it goes above them. */
function testApart(models: readonly string[], stem: string, application: Application): string {
  const path = testAmong(models, stem.replace(/_(?:spec|test)$/, '')).replace(/\.(?:server|service)(?=\.\w+\.)/, '');
  const isApart = areApart(models, application) || /(?:^|\/)tests?\//.test(path);
  const root = isApart ? undefined : /^(?:.*?\/)??(?:src|app|server)(?=\/)/.exec(path)?.[0];
  return root ? pathIn(root, nameOf(path)) : path;
}

/** The application that a file belongs to, in a repository of several. */
function appOf(path: string): string {
  return /^apps\/[^/]+\//.exec(path)?.[0] ?? '';
}

/** For a browser test whose component is not known. Another package's runner could not draw its page. */
function newComponentTest({ tests, application }: Surroundings, own: string): string {
  const all = tests.componentFiles.filter(
    (path) => /[._-](?:test|spec|cy)\.\w+$/.test(nameOf(path)) && path.startsWith(appOf(own)),
  );
  const near = all.filter((path) => path.split('/')[0] === own.split('/')[0]);
  if (all.length > 0) return testApart(near.length > 0 ? near : all, stemOf(own), application);
  return testOf(pathIn(pathIn(folderOf(folderOf(own)), 'component'), nameOf(own)), [], application);
}

/** The one component that holds most of what the test uses and checks, or else the page. */
function componentOf(around: Surroundings, own: string, page: string | undefined): string | undefined {
  const { story, application } = around;
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const controls = story.gestures.filter(({ setUp }) => !setUp).flatMap(({ element }) => clueOf(element) ?? []);
  const app = appOf(own);
  const isOneApp = app !== '' && [...application.markup.keys()].some((path) => path.startsWith(app));
  const held = [...new Set([...checks.flatMap(cluesOf), ...controls.filter(isClue)])]
    .map((clue) => application.holdersOf(clue))
    .filter(({ length }) => length <= MOST_HOLDERS)
    // A dialog or a button that many components share is not what the test is about, nor is another application.
    .map((paths) => paths.filter((path) => application.wholesOf(path).length < 5))
    .map((paths) => paths.filter((path) => !isOneApp || [app, ''].includes(appOf(path))))
    .filter(({ length }) => length > 0);
  const countOf = (path: string): number => held.filter((paths) => paths.includes(path)).length;
  const [holder, next] = [...new Set(held.flat())].toSorted((a, b) => countOf(b) - countOf(a));
  if (!holder || countOf(holder) <= held.length / 2 || (next && countOf(next) === countOf(holder))) return page;
  // A form does not draw the list that shows what it saved.
  const saved = Math.min(...[...around.actions, ...around.submits].map(({ at }) => at));
  const isDrawn = (check: Check): boolean =>
    !(check.aspect === 'text' && story.gestures.some(({ value }) => value === check.expected)) &&
    cluesOf(check).some((clue) => application.holdersOf(clue).includes(holder));
  const isWider = checks.some((check) => check.aspect === 'url' || (check.at > saved && !isDrawn(check)));
  const above = withWholes(holder, application);
  if (page) return countOf(holder) === held.length && !isWider && above.includes(page) ? holder : page;
  // One word in one file may be chance.
  if (countOf(holder) === 1 && new Set([...checks.flatMap(cluesOf), ...controls]).size > 1) return undefined;
  const pages = above.filter((path) => NAMED_AS_PAGE.test(path));
  return isWider && countOf(holder) > 1 && pages.length === 1 ? pages[0] : holder;
}

/** The component and all that draw it, up to a page. */
function withWholes(file: string, application: Application): string[] {
  const found = new Set([file]);
  for (const path of found)
    if (!NAMED_AS_PAGE.test(path)) for (const whole of application.wholesOf(path)) found.add(whole);
  return [...found];
}

/** The API tests that send the request or are named for its resource alone, or else the test of its handler. */
function testOfRequest(request: Endpoint, { tests, application }: Surroundings, own: string): string | undefined {
  const apiFiles = [...new Set(tests.api.map(({ citation }) => citation.file))];
  const callers = tests.api
    .filter(({ story }) => story.exchanges.some((sent) => !sent.setUp && sameEndpoint(sent, request)))
    .map(({ citation }) => citation.file);
  const words = topicOf(request);
  const named = apiFiles.filter((path) => kinship(nameOf(path), words.slice(-1)) >= 2);
  const existing = named.find((path) => callers.includes(path)) ?? (named.length === 1 ? named[0] : commonest(callers));
  const handler = application.handlerOf(request);
  if (existing || !handler) return existing;
  const scripts = tests.serverFiles.filter((path) => SCRIPT.test(path));
  const isApart = apiFiles.length > 0 && areApart(apiFiles, application);
  if (scripts.length > tests.serverFiles.length / 2 && !isApart) return testOf(handler, scripts, application);
  return newApiTest(words[0] ?? stemOf(own), { tests, application }, own);
}

function newApiTest(
  stem: string,
  { tests, application }: Pick<Surroundings, 'tests' | 'application'>,
  own: string,
): string {
  const apiFiles = [...new Set(tests.api.map(({ citation }) => citation.file))];
  // The browser tests' own runner can call an API, and collects what lies beside them.
  const models = [apiFiles, tests.serverFiles].find(({ length }) => length > 0) ?? [own];
  const path = testApart(models, stem, application);
  return folderOf(path) === folderOf(own) && !nameOf(path).startsWith('api') ? testAmong(models, `api-${stem}`) : path;
}

/** The test arrives elsewhere than it asked for, and nothing in the page's own file sends it there. */
function isRedirectedAbove(page: string, { story, application }: Surroundings): boolean {
  const first = story.checks.find(({ setUp }) => !setUp);
  const visit = story.visits.findLast(({ at }) => at < (first?.at ?? 0));
  if (!visit || first?.aspect !== 'url' || story.gestures.some(({ at }) => at > visit.at && at < first.at))
    return false;
  const stays = first.expected.replace(/(?:\?.*|\/)$/, '').endsWith(visit.path.at(-1) ?? '');
  return (
    first.positive &&
    /^[^?=]*\/\w[^?=]*(?:\?|$)/.test(first.expected) &&
    !stays &&
    !/redirect|navigate|router\./i.test(application.text(page))
  );
}

export function homesOf(around: Surroundings, own: string): Homes {
  const { story, actions, submits, tests, application } = around;
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const until = submits.at(-1)?.at ?? story.gestures.findLast(({ setUp }) => !setUp)?.at ?? checks[0]?.at ?? Infinity;
  const visited = pageBefore(until, story);
  const isNamesake = (path: string): boolean => folderOf(path) === folderOf(own) && stemOf(path) === stemOf(own);
  const page = (visited && application.pageAt(visited)) ?? [...application.markup.keys()].find(isNamesake);
  const component = page && isRedirectedAbove(page, around) ? undefined : componentOf(around, own, page);
  const path = component ? testOf(component, tests.componentFiles, application) : newComponentTest(around, own);
  const homes: Homes = { page: { layer: 'component', path }, unread: [] };
  if (!component && (checks.length === 0 || !checks.every(isOnServer)))
    homes.unread.push({ cause: 'template', what: 'no component was found that draws what it checks' });
  if (actions.length + submits.length === 0 && !checks.some(isOnServer)) return homes;

  const handler =
    actions.length > 0
      ? undefined
      : [page, component].map((file) => file && application.formHandlerOf(file)).find(Boolean);
  if (handler) {
    const both = {
      layer: 'integration',
      path: testOf(handler, [...tests.componentFiles, ...tests.serverFiles], application),
    };
    if (tests.paths.includes(both.path))
      homes.unread.push({ cause: 'action', what: `the tests in ${both.path} were not compared with it` });
    return { ...homes, page: both, server: both, isHandlerKnown: true };
  }
  const request = actions.at(-1)?.request;
  const known = request && testOfRequest(request, around, own);
  const server = { layer: 'API', path: known ?? newApiTest(stemOf(own), around, own) };
  // A click whose request is unknown is reported as that.
  if (!known && (request || submits.length === 0))
    homes.unread.push({ cause: 'route', what: 'no handler or API test was found for what it asks of the server' });
  if (!SCRIPT.test(server.path))
    homes.unread.push({ cause: 'action', what: "the server's tests are in a language that is not compared with it" });
  return { ...homes, server };
}
