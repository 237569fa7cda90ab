/** One spelling for each check, whichever library wrote it. */
import {
  callsOf,
  NIL,
  optionsOf,
  plain,
  positionalOf,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { isOnPage } from './browser-calls.js';
import { type Recorder, RESPONSE } from './events.js';

export type Spelled = [subject: Value, matcher: Term, positive: boolean];

const ASKED = new Map([
  ['==', 'eq'],
  ['eql?', 'eq'],
  ['include?', 'include'],
  ['match?', 'match'],
  ['=~', 'match'],
]);
const SELECTOR_KIND = /^(?:link|button|field|select|table)$/;

export function matcher(name: string, ...args: (Value | undefined)[]): Term {
  return term(
    name,
    undefined,
    args.filter((given) => given !== undefined),
  );
}

export function hash(entries: Iterable<readonly [string, Value]>): Value | undefined {
  const all = new Map(entries);
  return all.size > 0 ? { kind: 'hash', entries: all } : undefined;
}

export function isObserved(value: Value | undefined): boolean {
  return isOnPage(value) || /^(?:@response|flash)$/.test(callsOf(value)[0]?.name ?? '');
}

function truthAskedBy({ name, args: [given], receiver }: Term): boolean | undefined {
  if (receiver) return undefined;
  if (/^be_(?:tru(?:e|thy)|fals(?:e|e?y))$/.test(name)) return name.startsWith('be_t');
  const value = /^(?:be|eql?|equal)$/.test(name) && given?.kind === 'plain' ? given.value : undefined;
  return typeof value === 'boolean' ? value : undefined;
}

/** `assert page.has_link?("a")` is `have_link("a")`, and `assert body.include?("a")` is `include("a")`. */
function asked([subject, whole, positive]: Spelled): Spelled | undefined {
  const truth = truthAskedBy(whole);
  if (truth === undefined || subject.kind !== 'term' || !subject.receiver) return undefined;
  const { receiver, name, args } = subject;
  const holds = positive === truth;
  if (name === '!') return [receiver, matcher('be_truthy'), !holds];
  if (name === '!=') return [receiver, matcher('eq', ...args), !holds];
  const own =
    ASKED.get(name) ?? (isObserved(receiver) ? /^has(_\w+)\?$/.exec(name)?.[1]?.replace(/^/, 'have') : undefined);
  return own ? [receiver, matcher(own, ...args), holds] : undefined;
}

/** Shoulda's matchers are given the controller, and look at its response. */
function ofController([subject, whole, positive]: Spelled, recorder: Recorder): Spelled | undefined {
  const [head, ...rest] = callsOf(whole);
  const { response } = recorder;
  const argumentOf = (name: string): Value | undefined => rest.find((call) => call.name === name)?.args[0];
  if (head?.name === 'respond_with') return [response, matcher('have_http_status', ...head.args), positive];
  if (head?.name === 'redirect_to' && head.block)
    return [response, matcher(head.name, recorder.run(head.block)), positive];
  if (/^(?:redirect_to|render_template)$/.test(whole.name) && callsOf(subject)[0]?.name !== RESPONSE)
    return [response, whole, positive];
  const store = /^set_(?:the_)?(flash|session)$/.exec(head?.name ?? '')?.[1];
  if (!store) return undefined;
  const [key, value] = [argumentOf('[]'), argumentOf('to')];
  const held = key ? term('[]', term(store), [key]) : term(store);
  return [held, value ? matcher(value.kind === 'pattern' ? 'match' : 'eq', value) : matcher('be_present'), positive];
}

/** Capybara's matchers, with their aliases and the options that change nothing. */
function ofCapybara([subject, whole, affirmed]: Spelled): Spelled[] | undefined {
  const [, denial, kind] = (!whole.receiver && /^have_(no_)?(\w+)$/.exec(whole.name)) || [];
  if (!kind || !isObserved(subject)) return undefined;
  const options = new Map(optionsOf(whole));
  const args = [...positionalOf(whole)];
  let positive = affirmed === !denial;
  let name = kind === 'content' ? 'text' : kind === 'selector' ? 'css' : kind;
  const first = textOf(args[0]) ?? '';
  if (kind === 'selector' && args.length > 1 && (SELECTOR_KIND.test(first) || /^(?:css|xpath)$/.test(first)))
    name = textOf(args.shift())!;
  if (/^(?:un)?checked_field$/.test(kind)) [name] = ['field', options.set('checked', plain(kind === 'checked_field'))];
  const visible = options.get('visible') ?? NIL;
  if (visible.kind === 'plain' && (visible.value === true || visible.value === 'visible')) options.delete('visible');
  options.delete('wait');
  if (positive && textOf(options.get('count')) === '0') positive = !options.delete('count');
  if (positive && /^(?:all|none)_of_selectors$/.test(kind) && !/^(?:css|xpath)$/.test(first))
    return args.map((one) => [subject, matcher('have_css', one, hash(options)), kind.startsWith('all')]);
  return [[subject, matcher(`have_${name}`, ...args, hash(options)), positive]];
}

export function normalised(given: Spelled, recorder: Recorder): Spelled[] {
  const [subject, whole, positive] = given;
  const inner = asked(given);
  if (inner) return normalised(inner, recorder);
  const [other] = whole.args;
  if (whole.name === 'eq' && other && isObserved(other) && !isObserved(subject))
    return [[other, matcher('eq', subject), positive]];
  return ofCapybara(given) ?? [ofController(given, recorder) ?? given];
}
