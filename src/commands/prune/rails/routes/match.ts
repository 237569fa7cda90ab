/** Which route a URL leads to. */
import escapeRegExp from 'escape-string-regexp';
import { HOLE, outlineOf, type Value } from '../../ruby/values.js';
import type { Destination, Verb } from '../application.js';
import { type Route, takes } from './route.js';
import { MARK, type Url } from './url.js';

interface Matcher {
  pattern: RegExp;
  /** One of its constraints could not be read. */
  unsure: boolean;
}

const CATCH_ALL = /^[(/]*\*/;
const matchers = new WeakMap<Route, Matcher>();

/** A constraint as a JavaScript pattern, if it can be written as one. */
function sourceOf(constraint: Value): string | undefined {
  const text = outlineOf(constraint);
  if (text.includes(HOLE) || /\[:|\\[hpAzZ]|\(\?<\w/.test(text)) return undefined;
  if (constraint.kind !== 'pattern') return escapeRegExp(text);
  try {
    return new RegExp(text).source;
  } catch {
    return undefined;
  }
}

function matcherOf(route: Route): Matcher {
  let matcher = matchers.get(route);
  if (matcher) return matcher;
  let unsure = false;
  const parameter = (name: string, otherwise: string): string => {
    const constraint = route.constraints.get(name);
    const source = constraint && sourceOf(constraint);
    if (constraint && !source) unsure = true;
    return source ? `(?:${source}|[^/.]*${MARK}[^/.]*)` : otherwise;
  };
  const body = route.path.replaceAll(/([:*])(\w+)|[^\w/]/g, (token: string, sign?: string, name?: string) => {
    if (name) return parameter(name, sign === '*' ? '.+?' : '[^/.]+');
    return token === '(' ? '(?:' : token === ')' ? ')?' : escapeRegExp(token);
  });
  const source = `^${body}/?(?:\\.(?<format>${parameter('format', '[^/.]+')}))?$`;
  const isBalanced = route.path.split('(').length === route.path.split(')').length && !/^[^(]*\)/.test(route.path);
  matcher = { pattern: isBalanced ? new RegExp(source) : /(?!)/, unsure };
  matchers.set(route, matcher);
  return matcher;
}

/** Whether the route would match if the URL's unknown parts were the right words. */
function mayMatch({ path }: Route, url: Url): boolean {
  const given = url.text.replace(/\.\w+$/, '').split('/');
  return [path.replaceAll(/\(.*?\)+/g, ''), path.replaceAll(/[()]/g, '')].some((variant) => {
    const wanted = variant.split('/');
    const fits = (segment: string, index: number): boolean => {
      const word = wanted[index] ?? '';
      if (word === segment || /^[:*]/.test(word)) return true;
      return (
        url.isOpen(segment) &&
        new RegExp(`^${escapeRegExp(segment).replaceAll(new RegExp(MARK, 'g'), '.*')}$`).test(word)
      );
    };
    return wanted.length === given.length && given.every(fits);
  });
}

function doubtOf(route: Route, others: Route[], url: Url): string | undefined {
  // A catch-all answers what nothing else does, and no test means to reach it by another route's URL.
  const rivals = others.filter(({ action, path }) => action !== route.action && !CATCH_ALL.test(path));
  const matches = (other: Route): boolean => matcherOf(other).pattern.test(url.text);
  // A key is taken to be a number, and any other unknown part to be a word.
  const sample = url.text.replaceAll(new RegExp(MARK, 'g'), (mark) => (url.isOpen(mark) ? '~' : '1'));
  const mayFail = route.conditional || matcherOf(route).unsure || !matcherOf(route).pattern.test(sample);
  const next = mayFail ? rivals.find(matches) : undefined;
  if (next) return `a constraint decides between ${route.action} and ${next.action ?? next.path}`;
  const literal = url.isOpen(url.text) && rivals.find((other) => !matches(other) && mayMatch(other, url));
  return literal ? `a computed part of the URL may lead to ${literal.path} instead` : undefined;
}

export function destinationOf(route: Route, verb: Verb, query: ReadonlyMap<string, Value>): Destination | undefined {
  const { action, path } = route;
  const defaults = [...route.defaults].filter(([key]) => !path.includes(`:${key}`));
  return action === undefined ? undefined : { action, verb, path, query: new Map([...defaults, ...query]) };
}

type Choice = { route: Route; doubt?: string; format?: string } | undefined;

const choices = new WeakMap<readonly Route[], Map<string, Choice>>();

function choose(routes: readonly Route[], verb: Verb, url: Url): Choice {
  const candidates = routes.filter((route) => takes(route, verb));
  const matching = candidates.filter((route) => matcherOf(route).pattern.test(url.text));
  // A route for another host, or a catch-all under a condition, gives way to a plain one.
  const yields = ({ constraints, conditional, path }: Route): boolean =>
    constraints.has('subdomain') || constraints.has('host') || (conditional && CATCH_ALL.test(path));
  const usable = matching.filter((one) => one.action || !one.conditional);
  const route =
    usable.find((one) => !yields(one) && !CATCH_ALL.test(one.path)) && yields(usable[0]!)
      ? usable.find((one) => !yields(one))
      : usable[0];
  if (!route) {
    const [only, second] = url.isOpen(url.text) ? candidates.filter((one) => mayMatch(one, url)) : [];
    return only && !second ? { route: only, doubt: 'a part of the URL is computed' } : undefined;
  }
  const doubt = matching[0] === route ? doubtOf(route, candidates, url) : 'a constraint may send the request elsewhere';
  return { route, doubt, format: matcherOf(route).pattern.exec(url.text)?.groups?.format };
}

export function match(routes: readonly Route[], verb: Verb, url: Url, redirects = 0): Destination | undefined {
  const known = choices.get(routes) ?? new Map<string, Choice>();
  choices.set(routes, known);
  const key = `${verb} ${url.text} ${url.text.match(new RegExp(MARK, 'g'))?.map((mark) => url.isOpen(mark))}`;
  if (!known.has(key)) known.set(key, choose(routes, verb, url));
  const { route, doubt, format } = known.get(key) ?? {};
  if (route?.redirect?.startsWith('/') && redirects > 0) {
    url.text = route.redirect.replaceAll(/%\{\w+\}/g, '1');
    url.split();
    const next = match(routes, 'GET', url, redirects - 1);
    return next && { doubt: `the routes redirect ${route.path} to it`, ...next };
  }
  const destination = route && destinationOf(route, verb, url.query);
  if (format) destination?.query.set('format', url.valueOf(format));
  return destination && doubt ? { ...destination, doubt } : destination;
}
