/** Reads one check as the outcomes that it asserts. */
import { singularize, underscore } from '../../ruby/inflection.js';
import { callsOf, NIL, optionsOf, outlineOf, plain, type Term, textOf, type Value } from '../../ruby/values.js';
import type { Routes } from '../application.js';
import { isOnPage } from '../specs/browser-calls.js';
import { type Deed, PROMPT, RESPONSE } from '../specs/events.js';
import { type Cast, isRecord } from './cast.js';
import { pageOutcomes, type Said } from './page-outcomes.js';
import type { Wording } from './story.js';

type Check = Extract<Deed, { kind: 'check' }>;

const EQUALS = /^(?:eq|eql|equal|be)$/;
const STATUSES: [names: RegExp, status: string][] = [
  [/^(?:2\d\d|ok|success(?:ful)?|created|no_content|accepted)$/, 'success'],
  [/^(?:3\d\d|redirect(?:ion)?|found|see_other|moved_permanently)$/, 'redirect'],
  [/^(?:40[134]|unauthorized|forbidden|not_found|missing)$/, 'denied'],
  [/^(?:4\d\d|bad_request|unprocessable(?:_\w+)?|conflict|client_error)$/, 'invalid'],
];

const CODES: Record<string, string> = {
  bad_request: '400',
  unauthorized: '401',
  forbidden: '403',
  not_found: '404',
  missing: '404',
  unprocessable_entity: '422',
  unprocessable_content: '422',
};
/** The hosts that Rails and Capybara use when a test names none. */
const OTHER_HOST =
  /^https?:\/\/(?!(?:www\.example\.com|test\.host|localhost|127\.0\.0\.1)\b)[^/]+|\b(?:subdomain|domain|host): [^,)]+/;

function fixed(text: string): Wording {
  return { literal: text, symbolic: text };
}

function status(given: string | undefined, positive: boolean): Said {
  const subject = STATUSES.find(([names]) => names.test(given ?? ''))?.[1] ?? given ?? '';
  const isRefusal = given && (subject === 'denied' || subject === 'invalid');
  return { kind: 'status', positive, subject, value: isRefusal ? fixed(CODES[given] ?? given) : undefined };
}

function redirect(target: Value | undefined, positive: boolean, routes: Routes, cast: Cast): Said {
  const destination = target && target.kind !== 'pattern' ? routes.resolve('GET', target) : undefined;
  const details = destination
    ? [
        OTHER_HOST.exec(cast.spell(target))?.[0],
        ...cast.subjectsOf(target!, true),
        cast.spell({ kind: 'hash', entries: destination.query }),
      ]
    : [];
  const query = details.some(Boolean) ? fixed(details.filter(Boolean).join(', ')) : undefined;
  return { kind: 'redirect', positive, subject: destination?.action ?? cast.spell(target), value: query };
}

function flash(key: string, { matcher, positive }: Check, cast: Cast): Said {
  const [given] = matcher.args;
  const isAbsent = /^be_(?:nil|blank|empty|falsey)$/.test(matcher.name);
  const hasText = given && /^(?:plain|template|pattern|term)$/.test(given.kind);
  return {
    kind: 'flash',
    positive: positive !== isAbsent,
    subject: key,
    value: hasText ? cast.word(given) : undefined,
  };
}

function ofResponse(check: Check, names: readonly string[], routes: Routes, cast: Cast): Said | undefined {
  const { matcher, positive } = check;
  const [given] = matcher.args;
  const last = names.at(-1);
  if (matcher.name === 'redirect_to' || last === 'location' || last === 'redirect_url') {
    return redirect(given, positive, routes, cast);
  }
  if (matcher.name === 'render_template') return { kind: 'template', positive, subject: outlineOf(given ?? NIL) };
  if (matcher.name === 'have_http_status' || last === 'status' || last === 'code')
    return status(textOf(given), positive);
  if (last !== RESPONSE) return undefined;
  const [, key] = /^have_(notice|error|alert|success|flash)$/.exec(matcher.name) ?? [];
  const [named] = key === 'flash' ? optionsOf(matcher) : [];
  if (named) return flash(named[0], { ...check, matcher: { ...matcher, args: [named[1]] } }, cast);
  if (key) return flash(key, check, cast);
  return matcher.name.startsWith('be_') ? status(matcher.name.slice(3), positive) : undefined;
}

/** `Vendor.count` and `organization.vendors.count` both count vendors. */
function countedBy(subject: Value | undefined): string | undefined {
  if (subject?.kind !== 'term' || !/^(?:count|size|length)$/.test(subject.name)) return undefined;
  const owner = callsOf(subject.receiver).findLast(({ name }) => name !== 'all');
  return owner && owner.args.length === 0 ? singularize(underscore(owner.name.replace(/^.*::/, ''))) : undefined;
}

function ofChange(matcher: Term, affirmed: boolean, cast: Cast): Said {
  const [change, ...rest] = callsOf(matcher);
  const positive = affirmed === (change?.name === 'change');
  const [subject] = change?.args ?? [];
  const amount = rest.find(({ name }) => name === 'by' || name === 'to');
  const value = amount && cast.word(amount.args[0] ?? NIL);
  const counted = countedBy(subject);
  const spelled = cast.spell(subject);
  if (spelled.includes('deliveries')) return { kind: 'mail', positive, subject: 'deliveries', value };
  if (counted && amount?.name !== 'to')
    return {
      kind: 'count',
      positive: positive && value?.literal !== '0',
      subject: counted,
      value: value?.literal === '0' ? undefined : value,
    };
  return { kind: 'attribute', positive, subject: amount?.name === 'by' ? `the change of ${spelled}` : spelled, value };
}

function ofState({ subject, matcher, positive }: Check, cast: Cast): Said {
  const spelled = cast.spell(subject).replace(/\?$/, '');
  const [given] = matcher.args;
  const whole = cast.spell(matcher);
  if (/deliveries|last_email/.test(spelled) || /enqueue|_mail/.test(matcher.name)) {
    return { kind: 'mail', positive, subject: subject.kind === 'plain' ? whole : `${spelled} ${whole}` };
  }
  if (EQUALS.test(matcher.name) && given)
    return { kind: 'attribute', positive, subject: spelled, value: cast.word(given) };
  const [, asked] = /^be_(\w+)$/.exec(whole) ?? [];
  if (!asked) return { kind: 'other', positive, subject: subject.kind === 'plain' ? whole : `${spelled} ${whole}` };
  const constant = { truthy: true, falsey: false, falsy: false, nil: null }[asked];
  if (constant !== undefined)
    return { kind: 'attribute', positive, subject: spelled, value: cast.word(plain(constant)) };
  return { kind: 'attribute', positive: true, subject: `${spelled}.${asked}`, value: fixed(String(positive)) };
}

/** `Nokogiri::HTML(response.body)` reads the response as much as `response.body` does. */
function readsBody(value: Value): boolean {
  return callsOf(value).some(
    (call) =>
      call.name === RESPONSE ||
      call.name === 'rendered' ||
      (!isRecord(call) && /^(?:HTML5?|string)$|Nokogiri/.test(call.name)),
  );
}

export function outcomesOf(check: Check, routes: Routes, cast: Cast): Said[] {
  const { subject, matcher, positive, within } = check;
  const calls = callsOf(subject);
  const names = calls.map(({ name }) => name);
  const [given] = matcher.args;
  if (/^(?:not_)?change$/.test(callsOf(matcher)[0]?.name ?? '')) return [ofChange(matcher, positive, cast)];
  if (names.includes(PROMPT)) return [{ kind: 'prompt', positive, subject: '', value: given && cast.word(given) }];
  const at = names.indexOf('flash');
  if (at >= 0) {
    const key = calls.slice(at + 1).find(({ name }) => name !== 'now');
    const listsKeys = key?.name === 'keys' && given?.kind === 'list';
    if (listsKeys) return given.items.map((one) => ({ kind: 'flash', positive, subject: outlineOf(one) }));
    return [flash((key?.name === '[]' ? textOf(key.args[0]) : key?.name) ?? '', check, cast)];
  }
  if (isOnPage(subject)) {
    const isPath = matcher.name.endsWith('current_path') || names.some((name) => /^current_(?:path|url)$/.test(name));
    if (isPath) return [redirect(given, positive !== matcher.name.startsWith('have_no_'), routes, cast)];
    if (names.at(-1) === 'status_code') return [status(textOf(given), positive)];
    return pageOutcomes([subject, matcher, positive], within, cast);
  }
  if (!readsBody(subject)) return [ofState(check, cast)];
  const answer = names[0] === RESPONSE ? ofResponse(check, names, routes, cast) : undefined;
  if (answer) return [answer];
  if (names.includes('index'))
    return [{ kind: 'order', positive, subject: `${cast.spell(subject)} ${cast.spell(matcher)}` }];
  return pageOutcomes([subject, matcher, positive], [], cast);
}
