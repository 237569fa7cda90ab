import { asUnreadable, type Sources } from '../../../../analysis/link/sources.js';
import { optionsOf, plain, textOf, type Value } from '../../ruby/values.js';
import type { Destination, Routes, Verb } from '../application.js';
import { parametersOf, queryOf, routeOfHelper, spellHelper } from './helpers.js';
import { Mapper } from './mapper.js';
import { destinationOf, match } from './match.js';
import { candidatesFor, namespacedModels } from './polymorphic.js';
import { RouteTable, takes } from './route.js';
import { Url } from './url.js';
import type { Options } from './words.js';

const VERBS: Verb[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const MOST_REDIRECTS = 3;
const POLYMORPHIC = /^(?:(?:(new|edit)_)?polymorphic_(?:path|url)|url_for)$/;

function without(options: Options, ...keys: string[]): Map<string, Value> {
  return new Map([...options].filter(([key]) => !keys.includes(key)));
}

class DrawnRoutes implements Routes {
  constructor(
    private readonly table: RouteTable,
    readonly lacked: string[],
    private readonly models: ReadonlyMap<string, string> = new Map(),
  ) {}

  isHelper(name: string): boolean {
    return routeOfHelper(this.table, name) !== undefined;
  }

  routesTo(action: string): Destination[] {
    return this.table.routes
      .filter((route) => route.action === action)
      .flatMap((route) => VERBS.flatMap((verb) => (takes(route, verb) && destinationOf(route, verb, new Map())) || []));
  }

  resolve(verb: Verb, target: Value): Destination | undefined {
    if (this.#isOfEngine(target)) return undefined;
    if (target.kind === 'hash') return this.#byOptions(verb, target.entries);
    if (target.kind === 'list') return this.#byRecords(verb, target.items);
    if (target.kind !== 'term' || this.isHelper(target.name)) return this.#byUrl(verb, target);
    const { name, receiver, args } = target;
    const [first] = args;
    if (name === '+' && receiver) return this.#byUrl(verb, target);
    if (name === 'to_s' && receiver) return this.resolve(verb, receiver);
    const polymorphic = POLYMORPHIC.exec(name);
    if (!polymorphic || !first) return /_(?:path|url)$/.test(name) ? undefined : this.#byRecords(verb, [target]);
    if (name === 'url_for') return this.resolve(verb, first);
    const options = optionsOf(target);
    const action = options.get('action') ?? plain(polymorphic[1] ?? null);
    const records = first.kind === 'list' ? first.items : [first];
    return this.#byRecords(verb, [action, ...records, { kind: 'hash', entries: without(options, 'action') }]);
  }

  redirected(target: Value): Destination | undefined {
    return this.#isOfEngine(target) ? undefined : this.#byUrl('GET', target, MOST_REDIRECTS);
  }

  /** `avo.root_path` is a mounted engine's, whatever the application's own routes are called. */
  #isOfEngine(target: Value): boolean {
    const proxy = target.kind === 'term' && this.isHelper(target.name) ? target.receiver : undefined;
    return proxy?.kind === 'term' && !proxy.receiver && this.table.engines.has(proxy.name);
  }

  #spell(value: Value, url: Url): string {
    if (value.kind === 'template') return value.parts.map((part) => this.#spell(part, url)).join('');
    if (value.kind !== 'term') return url.spell(value);
    const { name, receiver, args } = value;
    if (name === '+' && receiver) return [receiver, ...args].map((part) => this.#spell(part, url)).join('');
    const route = routeOfHelper(this.table, name);
    return route ? spellHelper(route, value, url) : url.spell(value);
  }

  #byUrl(verb: Verb, target: Value, redirects = 0): Destination | undefined {
    const url = new Url();
    url.text = this.#spell(target, url);
    // Without a known start, it is relative to a page or to a prefix that is not known.
    if (!/^(?:\/|\w|[^/]*:\/\/)/.test(url.text) || /^(?:mailto|tel|javascript):/.test(url.text)) return undefined;
    url.split();
    const found = match(this.table.routes, verb, url, redirects);
    const own = target.kind === 'term' ? routeOfHelper(this.table, target.name) : undefined;
    const isShadowed = found && own && takes(own, verb) && own.action !== found.action;
    return isShadowed ? { doubt: `an earlier route may take the URL of ${own.action ?? own.path}`, ...found } : found;
  }

  #byRecords(verb: Verb, items: readonly Value[]): Destination | undefined {
    const options = items.filter(({ kind }) => kind === 'hash');
    const parts = items.filter(({ kind }) => kind !== 'hash');
    for (const { helper, guessed } of candidatesFor(verb, parts, options, this.models)) {
      const route = routeOfHelper(this.table, helper.name);
      const found = route && this.#byUrl(verb, helper);
      if (!found) continue;
      return guessed ? { ...found, doubt: "the record's class is a guess from its name" } : found;
    }
    return undefined;
  }

  #byOptions(verb: Verb, options: Options): Destination | undefined {
    const controller = textOf(options.get('controller'))?.replace(/^\//, '');
    const action = `${controller}#${options.has('action') ? textOf(options.get('action')) : 'index'}`;
    const routes = this.table.routes.filter((route) => route.action === action && takes(route, verb));
    const route = routes.find(({ path }) => parametersOf(path).every((name) => options.has(name))) ?? routes[0];
    return route && destinationOf(route, verb, new Map(queryOf(route, without(options, 'controller', 'action'))));
  }
}

export function readRoutes(sources: Sources, folder: string): Routes {
  const mapper = new Mapper(sources, folder);
  const path = `${folder}config/routes.rb`;
  try {
    mapper.read('routes');
    mapper.drawClearance();
  } catch (error) {
    return new DrawnRoutes(new RouteTable(), [`${path} could not be read: ${asUnreadable(error).message}.`]);
  }
  const { table, lacked } = mapper;
  if (table.routes.length === 0 && lacked.size === 0) lacked.add(`${path} draws no routes.`);
  return new DrawnRoutes(table, [...lacked], namespacedModels(sources.layout.files, folder));
}
