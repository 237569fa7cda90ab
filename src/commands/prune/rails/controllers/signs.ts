/** What tells a failure or a refusal from a success. */
import type { Code } from '../../../../model/code.js';
import { textOf, type Value } from '../../ruby/values.js';
import type { Branch } from '../application.js';
import type { Course } from './course.js';

const SUCCEEDS =
  /^(?:(?:save|update|destroy)(?:_\w+)?|valid\?|persisted\?|destroyed\?|success(?:ful)?\??|succeeded\?|ok\?)$/;
const FAILS = /^(?:invalid|fail(?:ure|ed)|errors?)\?$/;
const PERMITS = /^(?:authorized\w*\??|can\?|grants_\w+\?|allowed\w*\?|permitted\w*\?|\w*(?:signed|logged)_in\?)$/;
const REFUSES = /^(?:cannot|unauthorized|forbidden)\?$/;
const ALARMING_FLASH = /error|alert|danger|fail/;
const DENYING_STATUS = /^(?:40[134]|unauthorized|forbidden|not_found)$/;
const FAILING_STATUS =
  /^(?:[45]\d\d|unprocessable_\w+|bad_\w+|conflict|gone|not_acceptable|\w+_error|\w+_failed|too_many_requests|service_unavailable)$/;
const DENYING_ERROR = /Authoriz|Authentic|Denied|Forbidden|Not_?Permitted|Not_?Found/i;

/** What it means that the condition holds, and that it does not. */
export function sidesOf(condition: Code): [holds?: Branch, fails?: Branch] {
  const names = condition.kind === 'chain' ? condition.links.map(({ name }) => name) : [];
  const last = names.at(-1) ?? '';
  if (/^@?(?:\w+_)?errors?$/.test(names.at(-2) ?? '')) {
    if (/^(?:any|present)\?$/.test(last)) return ['invalid', 'success'];
    if (/^(?:empty|none|blank|nil)\?$/.test(last)) return ['success', 'invalid'];
  }
  if (SUCCEEDS.test(last)) return ['success', 'invalid'];
  if (FAILS.test(last)) return ['invalid', 'success'];
  const asksUser = /^(?:current_\w+|policy)$/.test(names[0] ?? '') && last.startsWith('can_');
  if (PERMITS.test(last) || asksUser) return [undefined, 'denied'];
  return REFUSES.test(last) ? ['denied'] : [];
}

export function branchOfStatus(code: Value | undefined): Branch | undefined {
  const text = textOf(code) ?? '';
  if (DENYING_STATUS.test(text)) return 'denied';
  return FAILING_STATUS.test(text) ? 'invalid' : undefined;
}

export function branchOfRescue(types: readonly string[]): Branch {
  return types.length > 0 && types.every((type) => DENYING_ERROR.test(type)) ? 'denied' : 'invalid';
}

export function branchOf({ response, branch, chose, flashes }: Course, action: string): Branch {
  if (response?.branch === 'denied' || branch === 'denied') return 'denied';
  if (response?.branch || branch === 'invalid') return 'invalid';
  // An action with one way through it may well announce its success as an alert.
  const alarms = flashes.filter(({ key }) => ALARMING_FLASH.test(key));
  const isAlarmed = chose && alarms.length > 0 && alarms.length === flashes.length;
  if (isAlarmed && (!branch || alarms.some(({ key }) => key !== 'alert'))) return 'invalid';
  const showsFormAgain = /^(?:create|update)$/.test(action) && /\/(?:new|edit)$/.test(response?.template ?? '');
  return showsFormAgain && !branch ? 'invalid' : 'success';
}
