/** Runs an action behind its filters, and says how each course ends. */
import { plain, type Value } from '../../ruby/values.js';
import type { Branch, Ending, Routes } from '../application.js';
import { joinWith } from '../routes/scope.js';
import { type Course, distinct, keyOfFlashes } from './course.js';
import { turnedAway } from './devise.js';
import type { Evaluator, Subject } from './evaluator.js';
import { type Filter, rescuesOf } from './filters.js';
import { branchOf, branchOfRescue } from './signs.js';
import { Walker } from './walker.js';

const START: Course = { variables: new Map(), flashes: [], formats: [] };

/** Errors that only certain calls raise. */
const RAISED_BY: [error: RegExp, call: RegExp][] = [
  [/RecordNotFound$/, /^(?:find|find_by\w*!|first!|take!|sole|.*RecordNotFound)$/],
  [/Record(?:Invalid|NotSaved|NotDestroyed)$/, /!$|Record(?:Invalid|Not)/],
  [/^Pundit/, /^(?:authorize|Pundit.*)$/],
  [/ParameterMissing$/, /^(?:require|expect|fetch)$/],
  // Tests run without forgery protection.
  [/InvalidAuthenticityToken$/, /InvalidAuthenticityToken$/],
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
  const { redirect, template } = course.response ?? { template: `${controller}/${action}` };
  const ending: Ending = { branch, formats: [...course.formats], flashes: [...course.flashes] };
  if (redirect === 'back') ending.redirect = redirect;
  else if (redirect) ending.redirect = routes.resolve('GET', withController(redirect, subject)) ?? 'unknown';
  if (template) {
    const own = template.startsWith(`${controller}/`) ? findTemplate(template.slice(controller.length + 1)) : undefined;
    ending.template = own ?? template;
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
  let admitted = [START];
  for (const { name = '', method, optional } of filters) {
    const ends = admitted.flatMap((course) =>
      method ? calls.enter(method, course) : [course, turnedAway(course, name, subject) ?? course],
    );
    stopped.push(...ends.filter(({ response }) => response));
    const passed = ends.filter(({ response, leaving }) => !response && !leaving);
    // What a filter found out is not what the action did.
    const fresh = passed.map(({ variables, flashes }) => ({ ...START, variables, flashes }));
    admitted = distinct(optional ? [...admitted, ...fresh] : fresh);
  }
  const method = lineage.method(action);
  if (!method && !calls.stock(START) && !findTemplate(action)) return undefined;
  const own = admitted.flatMap((course) => (method ? calls.enter(method, course) : (calls.stock(course) ?? course)));
  const rescued = rescuesOf(subject, evaluator).flatMap(({ type, method: handler }) => {
    const raiser = RAISED_BY.find(([error]) => error.test(type))?.[1];
    if (raiser && ![...names].some((name) => raiser.test(name))) return [];
    const ends = calls.enter(handler, { ...START, branch: branchOfRescue([type]) });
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
