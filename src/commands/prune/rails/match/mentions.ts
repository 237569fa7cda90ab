/** Where test files name an action, a route helper or a URL. Only the tests that run such a place are worth tracing. */
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import { append } from '../../../../model/group.js';
import { singularize, underscore } from '../../ruby/inflection.js';
import { type Closure, term } from '../../ruby/values.js';
import type { Application, Verb } from '../application.js';
import { type Example, type Group, lineage } from '../specs/groups.js';
import { SIGNS_IN } from '../specs/set-up.js';
import { controllerOf, methodOf } from '../story/story.js';

interface Place {
  path: string;
  at: number;
}

const VERBS: Verb[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const HELPER = /\b\w+_(?:path|url)\b/g;
const URL = /(?<=["'])(?:https?:\/\/[^/"'\s]+|#\{[^}\n]*\})?(?:\/(?:#\{[^}\n]*\}|[^"'\s?])*)/g;
/** A request to a record, or to a URL that is worked out. */
const INDIRECT = /\b(?:get|post|put|patch|delete)[ (]+(?![:"']|\w+_(?:path|url)\b)[\w@[]|\bpolymorphic_/g;
const DECLARES = /^\s*(?:def (?:self\.)?(\w+)|(?:RSpec\.)?shared_\w+[ (]+(?::(\w+)|["']([^"'\n]+)))/gm;
export const OF_BROWSER = /(?:^|\/)(?:system|features?|selenium|acceptance)\//;
const SENDS = /(?<![\w.])(?:get|post|put|patch|delete|xhr|\w*api_call\w*)[ (]/;
/** The start of a line that holds a title or a comment, and of one that holds an expected value or an attribute. */
const SENDS_NOTHING = /^\s*(?:#|(?:RSpec\.)?(?:describe|context|it|test|should|specify|require\w*)\b[^{]*$)/;
const EXPECTS = /\b(?:expect\(|assert|refute|should)|(?:=>|\w:) +["']?$/;
const ANY = '*';

/** What a line has before a URL tells whether the test may request it. A lone slash has many other uses. */
function maySend(text: string, at: number, mustSay: boolean): boolean {
  const before = text.slice(text.lastIndexOf('\n', at) + 1, at);
  return !SENDS_NOTHING.test(before) && (SENDS.test(before) || !(mustSay || EXPECTS.test(before)));
}

/** Without host or format. An unknown start stands for any number of segments. */
function segmentsOf(url: string): string[] {
  const path = url.replace(/^https?:\/\/[^/]+/, '').replaceAll(/#\{[^}]*\}/g, ANY);
  return path
    .replace(/\.[\w*]+$/, '')
    .replace(/\/$/, '')
    .split('/');
}

function fits(url: readonly string[], route: readonly string[]): boolean {
  const rest = url[0] === ANY ? url.slice(1) : url;
  const extra = route.length - rest.length;
  // `"/books/" + id` ends early.
  const offset = url[0] === ANY ? extra : 0;
  const isWhole = extra === 0 || (extra > 0 && url[0] === ANY) || (extra === 1 && route.at(-1)!.startsWith(':'));
  const isLike = (segment: string, at: number): boolean =>
    route[at + offset]!.includes(':') || segment.includes(ANY) || segment === route[at + offset];
  return isWhole && rest.every(isLike);
}

export class Mentions {
  readonly #read: Set<string>;
  /** Support files, whose methods and shared examples stand for the places in them. */
  readonly #shared: Set<string>;
  readonly #byHelper = new Map<string, Place[]>();
  readonly #bySegment = new Map<string, (Place & { segments: string[] })[]>();
  /** By the last part of the name of the controller that a file describes or is named after. */
  readonly #byName = new Map<string, string[]>();

  constructor(
    tests: readonly string[],
    private readonly sources: Sources,
    private readonly application: Application,
  ) {
    const isShared = (path: string): boolean =>
      path.endsWith('.rb') &&
      path.startsWith(application.folder) &&
      sideOf(path, sources) === 'support' &&
      !OF_BROWSER.test(path);
    this.#shared = new Set(sources.layout.files.filter(isShared));
    this.#read = new Set([...tests, ...this.#shared]);
    const helpers = new Map<string, Set<string>>();
    for (const path of this.#read) {
      const text = sources.text(path) ?? '';
      for (const { 0: name, index: at } of text.matchAll(HELPER)) {
        if (!maySend(text, at, this.#shared.has(path))) continue;
        if (!helpers.has(name)) helpers.set(name, this.#actionsOf(name));
        for (const action of helpers.get(name)!) append(this.#byHelper, action, { path, at });
      }
      for (const { 0: url, index: at } of text.matchAll(URL)) {
        if (!maySend(text, at, this.#shared.has(path) || !/\w/.test(url))) continue;
        const place = { path, at, segments: segmentsOf(url) };
        for (const segment of new Set(place.segments)) append(this.#bySegment, segment.replaceAll(ANY, ''), place);
      }
      const described = [...text.matchAll(/(?:describe|class|tests)[ (]+[\w:]*?(\w+)Controller/g)].map(([, name]) =>
        underscore(name!),
      );
      const stem = path.replace(/^.*\//, '').replace(/(?:_(?:requests?|controller|api|spec|test))+\.rb$/, '');
      for (const name of new Set([stem, ...described].map(singularize))) append(this.#byName, name, path);
    }
  }

  /** The offsets in each file, in order of path. */
  of(action: string): Map<string, number[]> {
    const places = [...(this.#byHelper.get(action) ?? [])];
    for (const { path } of this.application.routes.routesTo(action)) {
      const route = segmentsOf(path);
      const isLoose = /[(*]/.test(path);
      const near = this.#bySegment.get(path.match(/(?<=\/)[\w-]+/g)?.at(-1) ?? '') ?? [];
      for (const place of near) if (isLoose || fits(place.segments, route)) places.push(place);
    }
    const named = new RegExp(`(?<=[:"'])${methodOf(action).replaceAll(/\W/g, '')}\\b|${INDIRECT.source}`, 'g');
    for (const path of this.#byName.get(singularize(controllerOf(action).replace(/^.*\//, ''))) ?? []) {
      // A shared example of another file may hold the request, so the file counts even with no place of its own.
      places.push({ path, at: -1 });
      const text = this.sources.text(path) ?? '';
      for (const { index: at } of text.matchAll(named)) if (maySend(text, at, false)) places.push({ path, at });
    }
    const found = new Map<string, number[]>();
    const followed = new Set<string>();
    for (const place of places) {
      if (!this.#shared.has(place.path)) append(found, place.path, place.at);
      else for (const use of this.#usesOf(place, followed)) places.push(use);
    }
    return new Map([...found].toSorted(([one], [other]) => (one < other ? -1 : 1)));
  }

  /** Where the method or the shared group around a place is named. Signing in is set-up, and tests no action. */
  #usesOf({ path, at }: Place, followed: Set<string>): Place[] {
    const file = at > 0 ? this.sources.file(path) : undefined;
    const name = [...(file?.text.slice(0, at).matchAll(DECLARES) ?? [])].at(-1)?.slice(1).find(Boolean);
    if (!file || !name || followed.has(name) || SIGNS_IN.test(name)) return [];
    followed.add(name);
    const word = new RegExp(`\\b${name.replaceAll(/\W/g, '.')}(?!\\w)`, 'g');
    return this.sources
      .testFilesMentioning(name, file)
      .filter((other) => this.#read.has(other))
      .flatMap((other) =>
        [...(this.sources.text(other) ?? '').matchAll(word)].map(({ index }) => ({ path: other, at: index })),
      );
  }

  #actionsOf(helper: string): Set<string> {
    const { routes } = this.application;
    const verbs = routes.isHelper(helper) ? VERBS : [];
    return new Set(verbs.flatMap((verb) => routes.resolve(verb, term(helper))?.action ?? []));
  }
}

/** The examples of a file that may run one of the places. One that is in no test, hook or helper may be run by any. */
export function mayReach(examples: readonly Example[], path: string, places: readonly number[]): readonly Example[] {
  const loose = new Set(places.filter((at) => at >= 0));
  const holds = ({ routine, frame }: Closure): boolean => {
    const inside = frame.file.path === path ? places.filter((at) => routine.start <= at && at < routine.end) : [];
    for (const at of inside) loose.delete(at);
    return inside.length > 0;
  };
  const groups = new Set(examples.flatMap(({ group }) => lineage(group)));
  const bodies = new Set(examples.map(({ body }) => body));
  const reaches = ({ hooks, lets, methods }: Group): boolean =>
    [...hooks.map(({ body }) => body), ...lets.values(), ...methods.values()].filter(
      (body) => typeof body !== 'string' && !bodies.has(body) && holds(body),
    ).length > 0;
  const reaching = new Set([...groups].filter(reaches));
  const found = examples.filter(
    ({ body, group }) =>
      holds(body) || body.frame.file.path !== path || lineage(group).some((one) => reaching.has(one)),
  );
  return loose.size === 0 ? found : examples;
}
