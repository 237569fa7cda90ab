/** What `redirect_to`, `render` and their like do. */
import {
  type Invocation,
  joined,
  NIL,
  optionsOf,
  plain,
  positionalOf,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { entriesOf } from '../routes/words.js';
import { type Course, flashed, type Response } from './course.js';
import type { Subject } from './evaluator.js';
import { branchOfStatus } from './signs.js';

export const RESPONDS =
  /^(?:redirect_(?:to|back|back_or_to)|render|head|send_(?:data|file)|respond_with|sign_(?:in|out)_and_redirect)$/;
const BODIES = ['json', 'xml', 'plain', 'html', 'js', 'body', 'inline', 'nothing', 'file', 'turbo_stream', 'text'];
const NO_TARGET = new Set(['status', 'flash', 'allow_other_host']);

function templateOf(call: Invocation, controller: string, action: string): string | undefined {
  const options = optionsOf(call);
  if (BODIES.some((key) => options.has(key))) return undefined;
  const given = positionalOf(call)[0] ?? options.get('template') ?? options.get('action') ?? options.get('partial');
  const written = given ? textOf(given) : action;
  const name = written?.replace(/\..*/, '').replace(/[^/]+$/, options.has('partial') ? '_$&' : '$&');
  if (!name) return undefined;
  return name.includes('/') || options.has('template') ? name.replace(/^\//, '') : `${controller}/${name}`;
}

function targetOf(call: Invocation, flashTypes: ReadonlySet<string>): Value | 'back' {
  const [first = NIL] = call.args;
  if (call.name !== 'redirect_to' || textOf(first) === 'back') return 'back';
  if (
    first.kind === 'term' &&
    /^referr?er$/.test((first.name === '||' && first.receiver?.kind === 'term' ? first.receiver : first).name)
  ) {
    return 'back';
  }
  if (first.kind !== 'hash') return first;
  return {
    kind: 'hash',
    entries: new Map([...first.entries].filter(([key]) => !NO_TARGET.has(key) && !flashTypes.has(key))),
  };
}

/** The course after the call. `flashTypes` are the keys that a redirect takes as options. */
export function responded(
  course: Course,
  call: Invocation,
  { controller, action, flashTypes }: { controller: string; action: string; flashTypes: ReadonlySet<string> },
): Course {
  const options = optionsOf(call);
  const response: Response = { branch: branchOfStatus(call.name === 'head' ? call.args[0] : options.get('status')) };
  let next = course;
  if (call.name === 'render') response.template = templateOf(call, controller, action);
  if (call.name.startsWith('sign_')) response.redirect = NIL;
  if (call.name.startsWith('redirect')) {
    response.redirect = targetOf(call, flashTypes);
    // In `redirect_to action: :index, notice: 'x'` the notice is a part of the URL.
    const takesFlash = call.name !== 'redirect_to' || call.args.length > 1;
    const given = [...[...options].filter(([key]) => flashTypes.has(key)), ...entriesOf(options.get('flash'))];
    for (const [key, text] of takesFlash ? given : []) next = flashed(next, key, text);
  }
  return { ...next, response };
}

const PAST: Record<string, string> = { create: 'created', update: 'updated', destroy: 'destroyed' };

/** The responders gem sends the browser to the record or to its list, and shows the form again for one that is invalid. */
export function respondedWith(course: Course, call: Invocation, { controller, action, lineage }: Subject): Course[] {
  const past = PAST[action];
  if (!past) return [{ ...course, response: { template: `${controller}/${action}` } }];
  const usual: Value = { kind: 'hash', entries: new Map([['action', plain(action === 'destroy' ? 'index' : 'show')]]) };
  const location = optionsOf(call).get('location');
  const announces =
    course.flashes.length === 0 && lineage.macros.some((macro) => /^responders?$/.test(macro.call.name));
  const notice = joined([term('resource_name'), plain(` was successfully ${past}.`)]);
  const saved: Course = {
    ...(announces ? flashed(course, 'notice', notice) : course),
    response: { redirect: location ?? usual },
  };
  if (action === 'destroy' || course.branch === 'success') return [saved];
  const template = `${controller}/${action === 'create' ? 'new' : 'edit'}`;
  const refused: Course = { ...course, branch: 'invalid', response: { template } };
  return course.branch === 'invalid' ? [refused] : [saved, refused];
}
