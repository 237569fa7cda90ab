/** Source facts of a Rails application. An action is written `admin/vendors#create`. */
import type { Value } from '../ruby/values.js';

export type Verb = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface Destination {
  action: string;
  verb: Verb;
  /** The route's pattern, without the format: `/vendors/:id`. */
  path: string;
  /** Parameters that are no part of the path. `format` is among them, also where the URL gives it as an extension. */
  query: Map<string, Value>;
  /** Why the route is only a guess, as a whole clause. */
  doubt?: string;
  /** The doubt is between several actions, of which this is one. */
  isGuess?: boolean;
}

export interface Routes {
  /** Why there are none, or which are missing, as whole sentences. */
  readonly lacked: string[];
  /** `target` is a URL, a route helper's term, a record or a list for a polymorphic path, or a hash of `url_for`. */
  resolve(verb: Verb, target: Value): Destination | undefined;
  /** Where a browser ends up that asks for a URL which the routes redirect. */
  redirected(target: Value): Destination | undefined;
  /** The routes that lead to an action, as a controller spec needs them. */
  routesTo(action: string): Destination[];
  /** Whether a route defines this `_path` or `_url` helper. */
  isHelper(name: string): boolean;
}

export type Branch = 'success' | 'invalid' | 'denied';

export interface Flash {
  key: string;
  text: Value;
}

/** One way in which an action can end. */
export interface Ending {
  branch: Branch;
  /** The formats that it answers; none where it does not ask. */
  formats: string[];
  flashes: Flash[];
  redirect?: Destination | 'back' | 'unknown';
  /** Without folder prefix or extension: `vendors/new`. */
  template?: string;
  /** The instance variables that hold a route's URL, for the template's forms. */
  urls?: Map<string, Value>;
}

export interface Controllers {
  /** With those of its filters and rescues. Undefined where its code was not found. */
  endingsOf(action: string): Ending[] | undefined;
  /** The constants and method names that the action's code uses, with its filters and private methods: `Vendor`, `deactivate!`. */
  namesUsedBy(action: string): ReadonlySet<string>;
}

/** A label that is a record's data names the attribute that it comes from, and its model. */
export type Locator =
  | { by: 'label'; text: string; isExact?: boolean; attribute?: string; model?: string }
  | { by: 'css'; selector: string };

/** What holds for any element of a page. */
export interface Placement {
  inModal: boolean;
  /** It is in a `<template>`, or hidden until a script shows it. */
  scriptShown: boolean;
}

/** Something to click. */
export interface Control extends Placement {
  /** `submit` sends a form that has fields; `link` is also a `button_to`. `modal` opens one, `toggle` is a stock tab or menu, and `script` sends nothing by itself. */
  does: 'link' | 'submit' | 'modal' | 'toggle' | 'script';
  /** Missing where its URL could not be routed. */
  destination?: Destination;
  /** Sent by `remote: true`, or answered inside a Turbo frame. */
  remote: boolean;
  /** The text of a stock confirm prompt. */
  confirm?: string;
  /** A script of the project's own that runs on the click or the submit: a Stimulus action, an inline handler. */
  script?: string;
}

export interface Field extends Placement {
  /** The parameter, as far as it is known: `vendor[phone]`. */
  name?: string;
  /** A rich-text editor, a typeahead, a date picker. */
  widget?: string;
  /** Enter starts a line in it, and sends nothing. */
  isMultiline: boolean;
  /** A script that runs when it changes. */
  script?: string;
  /** What submitting its form does. */
  form?: Control;
}

/** A template with its partials and its layout, with every arm of each condition. `within` holds CSS selectors, outermost first. */
export interface Page {
  /** Templates, partials and helpers that could not be read, so that the page may hold more. */
  readonly unread: string[];
  /** It hands a part of itself to a script to draw. */
  readonly isScripted: boolean;
  /** By Capybara's rules: exact matches if there are any, else those that contain the label. An unknown label finds those whose own is computed. */
  controls(locator: Locator, within: readonly string[]): Control[];
  fields(locator: Locator, within: readonly string[]): Field[];
  elements(selector: string): Placement[];
  /** Where the templates write out this text for a reader to see; attributes, scripts and comments do not count. */
  placesOf(text: string): Placement[];
  /** Whether the templates write out an attribute of this name as text. */
  prints(attribute: string): boolean;
}

export interface Views {
  /** Undefined where there is no template that can be read. `action` is the one that renders it. An update is what a script or a Turbo stream puts into a page. */
  pageOf(template: string, action: string, isUpdate?: boolean): Page | undefined;
  /** Each template that has this label or its key, where they are few. */
  pagesWith(label: string): Page[];
  /** Whether the project's own scripts have this text or name. */
  isInScripts(text: string): boolean;
  /** Whether this Stimulus action or inline handler submits a form. */
  submits(script: string): boolean;
  /** Whether a template with a modal has this text or name. It spares building a page to find that none does. */
  mayBeInModal(text: string): boolean;
}

export interface Application {
  /** The folder that holds `config/routes.rb`, with its slash; empty for the root. */
  folder: string;
  routes: Routes;
  controllers: Controllers;
  views: Views;
  /** The English text of a key. */
  translate(key: string, values?: Map<string, Value>): Value | undefined;
}
