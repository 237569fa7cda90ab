/** How the actions of Devise's own controllers end. */
import { NIL, plain, term, type Value } from '../../ruby/values.js';
import type { Branch } from '../application.js';
import { type Course, flashed } from './course.js';
import type { Subject } from './evaluator.js';

/** `next` is a template, or with `>` the hook that gives the redirect. `message` is a key under `devise`. */
type Stock = [branch: Branch, next: string, message?: string];

const SIGNED_IN = '>after_sign_in_path_for';
const SIGNED_OUT = '>after_sign_out_path_for';
const NEW_AGAIN: Stock = ['invalid', 'new'];
const EDIT_AGAIN: Stock = ['invalid', 'edit'];

const STOCK: Record<string, Stock[]> = {
  'sessions#create': [
    ['success', SIGNED_IN, 'sessions.signed_in'],
    ['invalid', 'new', 'failure.invalid'],
  ],
  'sessions#destroy': [['success', SIGNED_OUT, 'sessions.signed_out']],
  'passwords#create': [
    ['success', '>after_sending_reset_password_instructions_path_for', 'passwords.send_instructions'],
    NEW_AGAIN,
  ],
  'passwords#update': [['success', '>after_resetting_password_path_for', 'passwords.updated'], EDIT_AGAIN],
  'registrations#create': [['success', '>after_sign_up_path_for', 'registrations.signed_up'], NEW_AGAIN],
  'registrations#update': [['success', '>after_update_path_for', 'registrations.updated'], EDIT_AGAIN],
  'registrations#destroy': [['success', SIGNED_OUT, 'registrations.destroyed']],
  'confirmations#create': [
    ['success', '>after_resending_confirmation_instructions_path_for', 'confirmations.send_instructions'],
    NEW_AGAIN,
  ],
  'confirmations#show': [['success', '>after_confirmation_path_for', 'confirmations.confirmed'], NEW_AGAIN],
  'unlocks#create': [
    ['success', '>after_sending_unlock_instructions_path_for', 'unlocks.send_instructions'],
    NEW_AGAIN,
  ],
  'unlocks#show': [['success', '>after_unlock_path_for', 'unlocks.unlocked'], NEW_AGAIN],
  'invitations#create': [['success', '>after_invite_path_for', 'invitations.send_instructions'], NEW_AGAIN],
  'invitations#update': [['success', '>after_accept_path_for', 'invitations.updated'], EDIT_AGAIN],
};

function withMessage(course: Course, key: string, { translate }: Subject): Course {
  const text = translate(`devise.${key}`) ?? term('t', undefined, [plain(`devise.${key}`)]);
  return flashed(course, key.startsWith('failure') ? 'alert' : 'notice', text);
}

/** Undefined unless Devise has the action. `hook` gives the value of one of the controller's methods. */
export function stockCourses(
  course: Course,
  subject: Subject,
  hook: (name: string) => Value | undefined,
): Course[] | undefined {
  const { controller, action, lineage } = subject;
  const kind = lineage.classes.find((path) => path.startsWith('devise/'))?.slice('devise/'.length);
  const shows: Stock[] | undefined = action === 'new' || action === 'edit' ? [['success', action]] : undefined;
  const stock = kind ? (STOCK[`${kind}#${action}`] ?? shows) : undefined;
  return stock?.map(([branch, next, message]) => {
    const fallback = next === SIGNED_OUT && !lineage.method(next.slice(1)) ? plain('/') : NIL;
    const response = next.startsWith('>')
      ? { redirect: hook(next.slice(1)) ?? fallback }
      : { template: `${controller}/${next}` };
    return { ...(message ? withMessage(course, message, subject) : course), branch, response };
  });
}

/** What `authenticate_user!` does to a visitor. */
export function turnedAway(course: Course, filter: string, subject: Subject): Course | undefined {
  const mapping = /^authenticate_(\w+)!$/.exec(filter)?.[1];
  if (!mapping) return undefined;
  const redirect = term(`new_${mapping}_session_path`);
  return { ...withMessage(course, 'failure.unauthenticated', subject), response: { redirect } };
}
