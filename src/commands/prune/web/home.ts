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

/** The component that holds most of what the test uses and checks, or the page, where no one component will do. */
function componentOf(around: Surroundings, topic: string[], page: string | undefined): string | undefined {
  const { story, application } = around;
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const controls = story.gestures.filter(({ setUp }) => !setUp).flatMap(({ element }) => clueOf(element) ?? []);
  const held = [...new Set([...checks.flatMap(cluesOf), ...controls.filter(isClue)])]
    .map((clue) => application.holdersOf(clue))
    .filter(({ length }) => length <= MOST_HOLDERS)
    // A dialog or a button that many components share is not what the test is about.
    .map((paths) => paths.filter((path) => kinship(path, topic) > 0 || application.wholesOf(path).length < 5))
    .filter(({ length }) => length > 0);
  const holder = bestOf(new Set(held.flat()), (path) => {
    const share = held.reduce((sum, paths) => sum + (paths.includes(path) ? paths.length ** -0.5 : 0), 0);
    return share * (0.1 + kinship(path, topic));
  });
  if (!holder) return page;
  const isEnough = held.every((paths) => paths.includes(holder)) && kinship(holder, topic) > 0;
  const own = held.filter((paths) => paths.includes(holder));
  const isChance = own.length === 1 && (held.length > 1 || own[0]!.length > 1);
  if (!page && isChance && kinship(holder, topic) === 0) return undefined;
  // A form does not draw the list that shows what it saved.
  const saved = Math.min(...[...around.actions, ...around.submits].map(({ at }) => at));
  const isDrawn = (check: Check): boolean =>
    !(check.aspect === 'text' && story.gestures.some(({ value }) => value === check.expected)) &&
    cluesOf(check).some((clue) => application.holdersOf(clue).includes(holder));
  const isWider = checks.some((check) => check.aspect === 'url' || (check.at > saved && !isDrawn(check)));
  if (page) return isEnough && !isWider ? holder : page;
  return (isWider || own.length <= held.length / 2 ? pageAround(holder, topic, application) : undefined) ?? holder;
}

/** The nearest component above that is named as a page. */
function pageAround(file: string, topic: string[], application: Application, depth = 5): string | undefined {
  if (/(?:page|view|screen)\.\w+$|\/(?:pages|views|routes)\/[^/]*$/i.test(file)) return file;
  const whole = depth > 0 && bestOf(application.wholesOf(file), (path) => kinship(path, topic));
  return whole ? pageAround(whole, topic, application, depth - 1) : undefined;
}

function apiHome({ actions, tests, application }: Surroundings, topic: string[], own: string): string {
  const request = actions.at(-1)?.request;
  const words = request ? topicOf(request) : topic;
  const callers = tests.api
    .filter(({ story }) => request && story.exchanges.some((sent) => !sent.setUp && sameEndpoint(sent, request)))
    .map(({ citation }) => citation.file);
  const apiFiles = new Set(tests.api.map(({ citation }) => citation.file));
  const existing = bestOf(tests.serverFiles, (path) => {
    // A file that is named for the resource and for nothing else is as good as one that calls it.
    const named = request ? kinship(nameOf(path), words.slice(-1)) : 0;
    const weight =
      callers.includes(path) || (named >= 2 && apiFiles.has(path)) ? 3 + 6 * named : apiFiles.has(path) ? 1.5 : 1;
    return kinship(nameOf(path), words) * weight;
  });
  const route =
    (request && application.handlerOf(request)) ?? bestOf(application.handlers, (path) => kinship(path, words));
  if (existing || callers[0]) return existing ?? commonest(callers)!;
  const { serverFiles } = tests;
  const name = words[0] ?? stemOf(own);
  const scripts = serverFiles.filter((path) => SCRIPT.test(path));
  const isApart = apiFiles.size > 0 && areApart([...apiFiles], application);
  if (route && scripts.length > serverFiles.length / 2 && !isApart) return testOf(route, scripts, application);
  if (serverFiles.length > 0) return testAmong(apiFiles.size > 0 ? [...apiFiles] : serverFiles, name);
  // The browser tests' own runner can call an API, and collects what lies beside them.
  return testAmong([own], `api-${name}`);
}

export function homesOf(around: Surroundings, own: string): Homes {
  const { story, title, actions, submits, tests, application } = around;
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const until = submits.at(-1)?.at ?? story.gestures.findLast(({ setUp }) => !setUp)?.at ?? checks[0]?.at ?? Infinity;
  const visited = pageBefore(until, story);
  const isNamesake = (path: string): boolean => folderOf(path) === folderOf(own) && stemOf(path) === stemOf(own);
  const page = (visited && application.pageAt(visited)) ?? [...application.markup.keys()].find(isNamesake);
  const subject = [stemOf(own), ...story.visits.slice(-1).flatMap(topicOf), nameOf(folderOf(own))];
  const topic = [...subject, title];
  const component = componentOf(around, topic, page);
  const source =
    component ?? bestOf(application.markup.keys(), (path) => kinship(path, subject) * kinship(path, topic));
  const path = testOf(
    source ?? pathIn(pathIn(folderOf(folderOf(own)), 'component'), nameOf(own)),
    tests.componentFiles,
    application,
  );
  const homes: Homes = { page: { layer: 'component', path }, unread: [] };
  if (!component && checks.some((check) => !isOnServer(check)))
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
  const server = { layer: 'API', path: apiHome(around, subject, own) };
  if (!SCRIPT.test(server.path))
    homes.unread.push({ cause: 'action', what: "the server's tests are in a language that is not compared with it" });
  return { ...homes, server };
}
