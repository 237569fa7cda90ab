/** The URL that a route helper gives. */
import { type Invocation, optionsOf, positionalOf, term, truthOf, type Value } from '../../ruby/values.js';
import type { Route, RouteTable } from './route.js';
import type { Url } from './url.js';
import { entriesOf } from './words.js';

const PARAMETER = /[:*](\w+)/g;
const OPTIONAL = /\(([^()]*)\)/;
const URL_OPTIONS = new Set(['anchor', 'host', 'port', 'protocol', 'subdomain', 'only_path', 'params', 'script_name']);

export function routeOfHelper({ named }: RouteTable, helper: string): Route | undefined {
  const name = /^(.+)_(?:path|url)$/.exec(helper)?.[1];
  return name === undefined ? undefined : named.get(name);
}

export function parametersOf(path: string): string[] {
  return Array.from(path.matchAll(PARAMETER), ([, name = '']) => name);
}

function withOptionalParts(path: string, keeps: (part: string) => boolean): string {
  let text = path;
  while (OPTIONAL.test(text)) text = text.replace(OPTIONAL, (_, part: string) => (keeps(part) ? part : ''));
  return text;
}

/** The options of a helper or of `url_for` that end up in the query string. */
export function queryOf({ path }: Route, options: ReadonlyMap<string, Value>): [string, Value][] {
  const inPath = parametersOf(path);
  return [...options, ...entriesOf(options.get('params'))].filter(
    ([key, value]) =>
      !URL_OPTIONS.has(key) && !inPath.includes(key) && !(value.kind === 'plain' && value.value === null),
  );
}

/** Gives the path, and adds the other arguments to the URL's query. */
export function spellHelper(route: Route, call: Invocation, url: Url): string {
  const values = new Map(optionsOf(call));
  const positional = positionalOf(call);
  const unfilled = (path: string): string[] => parametersOf(path).filter((name) => !values.has(name));
  const required = unfilled(withOptionalParts(route.path, () => false));
  const names = positional.length > required.length ? unfilled(route.path) : required;
  for (const [index, name] of names.entries()) if (positional[index]) values.set(name, positional[index]);
  const extra = positional[names.length];
  // One argument too many is the format, or a hash of options that is not known.
  if (extra?.kind === 'plain') values.set('format', extra);
  for (const [key, value] of queryOf(route, values)) url.query.set(key, value);
  const isGiven = (name: string): boolean => values.has(name) && truthOf(values.get(name) ?? term(name)) !== false;
  const path = withOptionalParts(
    route.path,
    (part) => parametersOf(part).length > 0 && parametersOf(part).every(isGiven),
  );
  return path.replaceAll(PARAMETER, (token, name: string) => {
    const text = url.spell(values.get(name) ?? term(name), true);
    return text && (token.startsWith('*') || !/[/.?#]/.test(text)) ? text : url.spell(term(name), true);
  });
}
