/** One way through an action, as far as it has been followed. */
import { outlineOf, type Value } from '../../ruby/values.js';
import type { Branch, Flash } from '../application.js';
import type { Variables } from './evaluator.js';

const MOST_COURSES = 200;

/** The action has more ways through it than can be followed. */
export class TooLong extends Error {}

export interface Response {
  redirect?: Value | 'back';
  template?: string;
  /** What its status says. */
  branch?: Branch;
}

export interface Course {
  variables: Variables;
  flashes: readonly Flash[];
  formats: readonly string[];
  response?: Response;
  /** What the last telling condition or rescue says. */
  branch?: Branch;
  /** It took a side of some condition of the action. */
  chose?: boolean;
  /** It skips what follows, up to the end of its method, block or `begin`. */
  leaving?: 'return' | 'jump' | 'throw';
  /** The value of the last statement. */
  result?: Value;
  /** The call of `respond_to`'s block parameter whose block it has yet to run. */
  answer?: number;
}

function textsOf(variables: Variables): string[] {
  return [...variables].flatMap(([name, value]) => (isText(value) ? `${name}=${keyOfValue(value)}` : []));
}

export function isUrl(value: Value): boolean {
  return value.kind === 'term' && /_(?:path|url)$/.test(value.name);
}

function isText(value: Value): boolean {
  if (isUrl(value)) return true;
  return value.kind === 'template' || (value.kind === 'plain' && typeof value.value === 'string');
}

function keyOfValue(value: Value | string | undefined): string {
  if (typeof value !== 'object') return value ?? '';
  if (value.kind === 'list') return value.items.map(keyOfValue).join();
  if (value.kind === 'hash') return [...value.entries].map(([key, inner]) => `${key}:${keyOfValue(inner)}`).join();
  return value.kind === 'term' ? `${value.name}(${value.args.map(keyOfValue).join()})` : outlineOf(value);
}

export function keyOfVariables(variables: Variables): string[] {
  return [...variables].map(([name, value]) => `${name}=${keyOfValue(value)}`).toSorted();
}

/** The course after a method that by itself comes to `end`. Rails raises on a second response, so there is no such course. */
export function followedBy(course: Course, end: Course, variables: Variables): Course[] {
  if (course.response && end.response) return [];
  const earlier = course.flashes.filter(({ key }) => !end.flashes.some((flash) => flash.key === key));
  return [
    {
      ...end,
      variables,
      flashes: [...earlier, ...end.flashes],
      response: course.response ?? end.response,
      branch: course.branch && course.branch !== 'success' ? course.branch : (end.branch ?? course.branch),
      chose: course.chose || end.chose,
      answer: course.answer,
    },
  ];
}

export function keyOfFlashes(flashes: readonly Flash[]): string[] {
  return flashes.map(({ key, text }) => `${key}=${outlineOf(text)}`);
}

/** Merges the courses that cannot end differently, so that conditions in a row do not multiply them. */
export function distinct(courses: readonly Course[]): Course[] {
  if (courses.length < 2) return [...courses];
  const kept = new Map<string, Course>();
  for (const course of courses) {
    const { response, flashes, formats, branch, chose, leaving, answer, result, variables } = course;
    const sent = response && [keyOfValue(response.redirect), response.template, response.branch];
    const known = result && (result.kind === 'plain' || isText(result)) ? keyOfValue(result) : undefined;
    const texts = courses.length > MOST_COURSES / 4 ? [] : textsOf(variables);
    const key = JSON.stringify([sent, keyOfFlashes(flashes), formats, branch, chose, leaving, answer, known, texts]);
    const twin = kept.get(key);
    kept.set(key, twin ? { ...twin, variables: shared(twin.variables, variables) } : course);
  }
  if (kept.size > MOST_COURSES) throw new TooLong();
  return [...kept.values()];
}

/** What an action starts from: only what its filters leave behind whichever way they go. */
export function commonTo(courses: readonly Course[]): Course | undefined {
  const [first] = courses;
  if (!first) return undefined;
  return {
    variables: courses.map(({ variables }) => variables).reduce(shared),
    flashes: first.flashes.filter((flash) => courses.every(({ flashes }) => flashes.includes(flash))),
    formats: [],
  };
}

function shared(one: Variables, other: Variables): Variables {
  if (one === other) return one;
  return new Map(
    [...one].filter(([name, value]) => other.has(name) && keyOfValue(other.get(name)) === keyOfValue(value)),
  );
}

/** A list, a hash or a flag may change where that is not followed, so only texts and records are remembered. */
export function assigned(course: Course, name: string): Course {
  const { result } = course;
  const variables = new Map(course.variables);
  if (result && (result.kind === 'term' || isText(result))) variables.set(name, result);
  else variables.delete(name);
  return { ...course, variables };
}

export function flashed(course: Course, key: string, text: Value): Course {
  const others = course.flashes.filter((flash) => flash.key !== key);
  return { ...course, flashes: text.kind === 'plain' && !text.value ? others : [...others, { key, text }] };
}

/** The courses at the end of the block or method that `how` leaves. */
export function landed(courses: readonly Course[], ...how: Course['leaving'][]): Course[] {
  return courses.map((course) => (how.includes(course.leaving) ? { ...course, leaving: undefined } : course));
}
