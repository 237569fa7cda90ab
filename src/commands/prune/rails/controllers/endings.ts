/** Runs an action behind its filters, and says how each course ends. */
import { plain, type Value } from '../../ruby/values.js';
import type { Branch, Ending, Routes } from '../application.js';
import { joinWith } from '../routes/scope.js';
import { commonTo, type Course, isUrl, keyOfFlashes, type Response } from './course.js';
import { turnedAway } from './devise.js';
import type { Evaluator, Subject } from './evaluator.js';
import { type Filter, rescuesOf } from './filters.js';
import { branchOf, branchOfRescue } from './signs.js';
import { Walker } from './walker.js';

const START: Course = { variables: new Map(), flashes: [], formats: [] };

/** A malformed request or a broken server causes these, and a test sends no such request. */
const INFRASTRUCTURE = /^(?:Action[A-Z]\w+|AbstractController|Rack|Net|PG|Redis)::|Connection|Timeout/;

/** Errors that only certain calls raise. */
const RAISED_BY: [error: RegExp, call: RegExp][] = [
  [/RecordNotFound$/, /^(?:find|find_by\w*!|first!|take!|sole)$/],
  [/Record(?:Invalid|NotSaved|NotDestroyed)$/, /^(?:save|create|update|destroy)!$/],
  [/^Pundit/, /^authorize$/],
  [/ParameterMissing$/, /^(?:require|expect|fetch)$/],
];

export interface Reading {
  subject: Subject;
  evaluator: Evaluator;
  filters: Filter[];
  names: ReadonlySet<string>;
  routes: Routes;
  /** The first of the controller's and its base classes' folders that has the template. */
  findTemplate(name: string): string | undefined;
}

function withController(target: Value, subject: Subject): Value {
  const { controller, action } = subject;
  if (target.kind === 'term' && target.name === 'url_for' && target.args[0])
    return withController(target.args[0], subject);
  if (target.kind !== 'hash') return target;
  const given = target.entries.get('controller');
  const named = given?.kind === 'plain' ? String(given.value) : undefined;
  const folder = named?.includes('/') ? '' : controller.replace(/\/?[^/]+$/, '');
  const entries = new Map([['action', plain(given ? 'index' : action)], ...target.entries]);
  if (named || !given) entries.set('controller', plain(named ? joinWith('/', folder, named) : controller));
  return { kind: 'hash', entries };
}

function endingOf(course: Course, branch: Branch, { subject, routes, findTemplate }: Reading): Ending {
  const { controller, action } = subject;
  // A refusal without a response of its own was sent by code that was not followed.
  const implicit: Response = branch === 'denied' ? {} : { template: `${controller}/${action}` };
  const { redirect, template } = course.response ?? implicit;
  const ending: Ending = { branch, formats: [...course.formats], flashes: [...course.flashes] };
  if (redirect === 'back') ending.redirect = redirect;
  else if (redirect) ending.redirect = routes.resolve('GET', withController(redirect, subject)) ?? 'unknown';
  if (template) {
    const own = template.startsWith(`${controller}/`) ? findTemplate(template.slice(controller.length + 1)) : undefined;
    ending.template = own ?? template;
    ending.urls = new Map([...course.variables].filter(([name, value]) => name.startsWith('@') && isUrl(value)));
  }
  return ending;
}

function keyOf({ branch, formats, flashes, redirect, template }: Ending): string {
  const target = typeof redirect === 'object' ? [redirect.action, ...redirect.query.keys()] : redirect;
  return JSON.stringify([branch, formats, keyOfFlashes(flashes), target, template]);
}

/** The action's own endings come first, then those of its filters, then those of `rescue_from`. */
export function readEndings(reading: Reading): Ending[] | undefined {
  const { subject, evaluator, filters, names, findTemplate } = reading;
  const { action, lineage } = subject;
  const { calls } = new Walker(subject, evaluator);
  const stopped: Course[] = [];
  let admitted: Course | undefined = START;
  for (const { name = '', method, optional } of filters) {
    if (!admitted) break;
    const ends: Course[] = method
      ? calls.enter(method, admitted)
      : [admitted, turnedAway(admitted, name, subject) ?? admitted];
    stopped.push(...ends.filter(({ response }) => response));
    const passed = ends.filter(({ response, leaving }) => !response && !leaving);
    admitted = commonTo(optional ? [admitted, ...passed] : passed);
  }
  const method = lineage.method(action);
  if (!method && !calls.stock(START) && !findTemplate(action)) return undefined;
  const own = admitted ? (method ? calls.enter(method, admitted) : (calls.stock(admitted) ?? [admitted])) : [];
  const rescued = rescuesOf(subject, evaluator).flatMap(({ type, method: handler }) => {
    const raiser = RAISED_BY.find(([error]) => error.test(type))?.[1];
    const isRaised = raiser ? [...names].some((name) => raiser.test(name)) : !INFRASTRUCTURE.test(type);
    if (!isRaised && !names.has(type)) return [];
    const ends = calls.enter(handler, { ...START, branch: branchOfRescue([`${type} ${handler.routine.name}`]) });
    return ends.filter(({ response }) => response);
  });
  const judged = (course: Course): Ending => endingOf(course, branchOf(course, action), reading);
  const endings = [
    ...own.filter(({ leaving }) => !leaving).map(judged),
    ...stopped.map((course) => endingOf(course, 'denied', reading)),
    ...rescued.map(judged),
  ];
  return [...new Map(endings.map((ending) => [keyOf(ending), ending])).values()];
}
