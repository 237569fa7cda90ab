/** Where a link or a form leads, and how sure that is. */
import { pluralize } from '../../ruby/inflection.js';
import { callsOf, joined, outlineOf, plain, term, textOf, type Value } from '../../ruby/values.js';
import type { Destination, Routes, Verb } from '../application.js';
import { modelOf } from './forms.js';
import { alternativesOf } from './markup.js';

const VERBS: readonly Verb[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

const DEVISE_HELPER = /^(?:(new|edit)_)?(session|password|registration|confirmation|unlock|invitation)_(?:path|url)$/;

export function doubted(destination: Destination | undefined, doubt: string | undefined): Destination | undefined {
  return destination && doubt ? { ...destination, doubt: destination.doubt ?? doubt } : destination;
}

export function guessed(destination: Destination | undefined, doubt: string | undefined): Destination | undefined {
  return destination && doubt ? { ...destination, doubt, isGuess: true } : destination;
}

export class Destinations {
  readonly #controller: string;

  constructor(
    private readonly routes: Routes,
    private readonly action: string,
  ) {
    this.#controller = action.replace(/#.*/, '');
  }

  /** With no URL, a request goes to the page's own. */
  of(method: Value, url: Value | undefined): Destination | undefined {
    const verb = VERBS.find((one) => one === textOf(method)?.toUpperCase());
    if (verb) return this.#resolve(verb, url);
    const named = alternativesOf(method).map((one) => textOf(one)?.toUpperCase());
    const found = VERBS.filter((one) => named.includes(one) || named.includes(undefined)).flatMap(
      (one) => this.#resolve(one, url) ?? [],
    );
    return (found.some(({ action }) => action !== found[0]?.action) ? guessed : doubted)(
      found[0],
      'its HTTP method is computed',
    );
  }

  /** A form that names no method creates a new record, and updates a stored one. */
  ofRecord(record: Value, url: Value | undefined): Destination | undefined {
    const create = this.#resolve('POST', url ?? record);
    const update = this.#resolve('PATCH', url ?? record);
    const subject = record.kind === 'list' ? record.items.at(-1) : record;
    if (url && !(create && update)) return create ?? update;
    if (/^(?:new|build)$/.test(callsOf(subject).at(-1)?.name ?? '')) return create;

    const stage = /#(?:(new|create)|edit|update)$/.exec(this.action);
    if (!stage)
      return (create && update ? guessed : doubted)(
        create ?? update,
        'the page does not show whether the record of its form is new',
      );
    const [verb, found, name] = stage[1]
      ? (['POST', create, 'create'] as const)
      : (['PATCH', update, 'update'] as const);
    const own = `${this.#controller}#${name}`;
    if (found?.action === own) return found;
    const guess = found ?? this.routes.routesTo(own).find((route) => route.verb === verb);
    // A model in a namespace has routes that the name of its variable does not show.
    if (!url && !found && this.#controller.endsWith(`/${pluralize(modelOf(record))}`)) return guess;
    return doubted(guess, `its form is for ${modelOf(record) || 'a record'}, which may not be the page's own record`);
  }

  #resolve(verb: Verb, url: Value | undefined): Destination | undefined {
    const urls = url ? alternativesOf(url) : [];
    if (urls.length > 1) {
      const found = urls.map((one) => this.#resolve(verb, one));
      // The likelier is the one in the page's own part of the application.
      const area = this.#controller.replace(/\/.*/, '');
      const first = found.find((one) => one?.path.split('/')[1] === area) ?? found.find(Boolean);
      const agree = found.every((one) => one?.action === first?.action && !one?.doubt);
      const differ = found.some((one) => one?.action !== first?.action);
      return (differ ? guessed : doubted)(first, agree ? undefined : 'a condition chooses its URL');
    }
    if (url?.kind === 'term' && url.name === 'wizard_path')
      return this.routes
        .routesTo(`${this.#controller}#${verb === 'GET' ? 'show' : 'update'}`)
        .find((one) => one.verb === verb);
    const query = url && outlineOf(url).startsWith('?') ? this.routes.routesTo(this.action)[0]?.path : undefined;
    if (url && query)
      return this.routes.resolve(verb, joined([plain(query.replaceAll(/\(.*\)/g, '').replaceAll(/:\w+/g, '1')), url]));
    // A symbol names a route.
    const helper = `${textOf(url)}_path`;
    if (textOf(url) && this.routes.isHelper(helper)) return this.routes.resolve(verb, term(helper));
    if (url && !isOwnUrl(url)) return this.routes.resolve(verb, this.#completed(url)) ?? this.#ofDevise(verb, url);
    const [own] = this.routes.routesTo(this.action);
    if (own?.verb === verb) return own;
    const guess = own && this.routes.resolve(verb, plain(own.path.replaceAll(/:\w+/g, '1')));
    return doubted(guess, 'it is sent to whichever URL showed the page');
  }

  /** Devise's `session_path(resource_name)` is that of the page's own scope. */
  #ofDevise(verb: Verb, url: Value): Destination | undefined {
    const helper = url.kind === 'template' ? url.parts[0] : url;
    const [, prefix, kind] = (helper?.kind === 'term' && DEVISE_HELPER.exec(helper.name)) || [];
    if (!kind) return undefined;
    const controller = this.#controller.replace(/[^/]*$/, `${kind}s`);
    const methods = prefix ? [prefix] : ['create', 'update', 'destroy', 'show'];
    const routes = [controller, `devise/${kind}s`].flatMap((one) =>
      methods.flatMap((method) => this.routes.routesTo(`${one}#${method}`)),
    );
    const found = routes.find((route) => route.verb === verb);
    return doubted(found, found?.action.startsWith(`${this.#controller}#`) ? undefined : 'its Devise scope is a guess');
  }

  /** `url_for` takes what a hash leaves out from the current request. */
  #completed(url: Value): Value {
    const inner = url.kind === 'term' && url.name === 'url_for' ? url.args[0] : url;
    if (inner?.kind !== 'hash') return url;
    const action = inner.entries.has('controller') ? 'index' : this.action.replace(/^.*#/, '');
    const current = Object.entries({ controller: plain(this.#controller), action: plain(action) });
    return { ...inner, entries: new Map([...current, ...inner.entries]) };
  }
}

function isOwnUrl(url: Value): boolean {
  const chain = callsOf(url).map(({ name }) => name);
  return /^request\.(?:path|fullpath|url)$/.test(chain.join('.')) || outlineOf(url) === '';
}

/** A fragment or a script, for which the browser asks the server nothing. */
export function staysOnPage(url: string): boolean {
  return /^\s*(?:#|javascript:|mailto:|tel:)/.test(url);
}
