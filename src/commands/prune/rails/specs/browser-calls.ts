/** Capybara's and Selenium's calls, and the shorthands of Canvas. */
import {
  callsOf,
  HOLE,
  type Invocation,
  NIL,
  optionsOf,
  outlineOf,
  plain,
  positionalOf,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { ELEMENT, PAGE, PROMPT, type Recorder, type Target } from './events.js';
import { isWidget, signalOf, signalOfDriver, signalOfScript } from './signals.js';

/** Capybara's driver that has no browser. */
export const RACK_TEST = 'rack_test';

const FINDS = /^(?:find|first|find_element|f|fj|fln|flnpt|fxpath|find_(?:by_id|link|button|field)|sibling|ancestor)$/;
const FINDS_ALL = /^(?:all|find_all|find_elements|ff|ffj|ffxpath)$/;
const BY_LABEL = /^(?:fln|flnpt|find_(?:link|button|field))$/;
const WAITS =
  /^(?:wait_for(?:_\w+)?|wait_until|keep_trying_until|expect_new_page_load|using_wait_time|synchronize|disable_implicit_wait)$/;
/** These fail the test unless their block comes true, so they check something that no assertion names. */
const POLLS = /^(?:wait_for|wait_until|keep_trying_until)$/;
const SESSION =
  /^(?:page|driver|current_session|browser|navigate|switch_to|action|manage|native|(?:current_)?window|document|current_scope)$/;
const READS =
  /^(?:current_(?:path|url|host)|title|html|body|text|(?:page_)?source|status_code|response_headers|has_\w+\?|save_\w+|(?:at_)?css|\[\])$/;
const SENDS_ALONG = /^(?:(?:add_)?headers?=?|(?:add|set)_cookie|(?:basic_)?authorize)$/;
/** A script that only asks whether the page is at rest. */
const AT_REST = /^[^;]*(?:(?:jQuery|\$)\.active|document\.readyState)[^;]*;?\s*$/;
const CLICKS =
  /^\s*(?:\$|jQuery|document\.querySelector)\((['"])([^\n;]+?)\1\)\.(?:click\(\)|trigger\(['"]click['"]\));?\s*$/;
const KEY =
  /^(?:enter|return|tab|escape|space|backspace|delete|(?:arrow_)?(?:up|down|left|right)|control|shift|meta|home|end)$/;

/** Canvas defines these in its own support files, where their bodies are Selenium's plumbing. */
export const SHORTHANDS =
  /^(?:f|ff|fj|ffj|fln|flnpt|fxpath|ffxpath|get|driver|wait_for(?:_(?:ajax\w*|animations|new_page_load|dom_ready|tiny|rce))?|keep_trying_until|expect_new_page_load|replace_content|set_value|click_option|submit_form|force_click|refresh_page|element_exists\?|(?:accept|dismiss)_alert)$/;

export function isOnPage(value: Value | undefined): boolean {
  const first = callsOf(value)[0]?.name;
  return first === PAGE || first === ELEMENT;
}

/** Something that the session or its driver is told to do, such as to send a request or a header. */
export function isSessionCommand({ receiver, name, args }: Invocation): boolean {
  const isToSession = receiver?.kind === 'term' && receiver.name === PAGE;
  return isToSession && args.length > 0 && !READS.test(name) && !name.endsWith('?');
}

function elementOf(call: Invocation): Term {
  const { receiver, name } = call;
  const options = new Map(optionsOf(call));
  const [first = NIL, second] = positionalOf(call);
  const how =
    second &&
    textOf(first)?.match(
      /^(?:css|xpath|id|name|link|link_text|button|field|fillable_field|link_or_button|select|checkbox|radio_button|file_field|label|option|fieldset|table)$/,
    )?.[0];
  const parent = second && isOnPage(second) ? second : receiver;
  const by =
    how ?? (/xpath/.test(name) ? 'xpath' : BY_LABEL.test(name) ? 'link' : name === 'find_by_id' ? 'id' : 'css');
  const given = how ? second! : first.kind === 'plain' && first.value === null ? (options.get('css') ?? first) : first;
  options.set('@by', plain(/^(?:css|xpath|id)$/.test(by) ? by : 'label'));
  if (FINDS_ALL.test(name) || name === 'first') options.set('@among', plain(name));
  return term(ELEMENT, isOnPage(parent) ? parent : undefined, [given, { kind: 'hash', entries: options }]);
}

export interface Found {
  by: string;
  selector: string;
  options: Map<string, Value>;
}

/** The finders that led to a value, outermost first. */
export function findersOf(value: Value | undefined): Found[] {
  return callsOf(value)
    .filter(({ name }) => name === ELEMENT)
    .map((element) => {
      const options = optionsOf(element);
      const by = textOf(options.get('@by')) ?? 'css';
      const written = outlineOf(element.args[0] ?? NIL);
      return by === 'id' ? { by: 'css', selector: `#${written}`, options } : { by, selector: written, options };
    });
}

function selectorsOf(finders: readonly Found[]): string[] {
  return finders.flatMap(({ by, selector }) => (by === 'css' ? [selector] : []));
}

function labelled(label: Value | undefined, around: Value | undefined, { scopes }: Recorder): Target {
  const within = selectorsOf([...scopes, around].flatMap(findersOf));
  return { locator: { by: 'label', text: label ? outlineOf(label) : HOLE }, within, label };
}

function located(element: Value | undefined, recorder: Recorder): Target {
  const finders = findersOf(element);
  const last = finders.at(-1);
  const within = selectorsOf([...recorder.scopes.flatMap(findersOf), ...finders.slice(0, -1)]);
  const text = last?.options.get('text') ?? last?.options.get('exact_text');
  const label = text ? outlineOf(text) : /:contains\((["']?)(.*?)\1\)$/.exec(last?.selector ?? '')?.[2];
  if (last?.by === 'css' && (label === undefined || /option|select2/.test(last.selector))) {
    return { locator: { by: 'css', selector: last.selector }, within };
  }
  return { locator: { by: 'label', text: label ?? last?.selector ?? HOLE }, within };
}

function asElement(given: Value | undefined): Value | undefined {
  return !given || isOnPage(given) ? given : elementOf({ name: 'find', args: [given] });
}

function fill(target: Target, value: Value | undefined, isChoice: boolean, recorder: Recorder): Value {
  recorder.note({ kind: 'fill', ...target, value: value ?? NIL, isChoice });
  return NIL;
}

function click(target: Target, isButton: boolean, recorder: Recorder): Value {
  recorder.note({ kind: 'click', ...target, isButton });
  return NIL;
}

function interaction(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name } = call;
  const options = optionsOf(call);
  const [first, second] = positionalOf(call);
  const byLabel = (label: Value | undefined): Target => labelled(label ?? options.get('id'), receiver, recorder);
  const own = (): Target => located(receiver, recorder);
  const given = (): Target => located(asElement(first), recorder);
  if (/^click_(?:on|link|button|link_or_button)$/.test(name)) {
    const style = first ? undefined : textOf(options.get('class'));
    const target = { ...byLabel(first), href: options.get('href') };
    return click(
      style ? { ...target, locator: { by: 'css', selector: `.${style}` } } : target,
      name === 'click_button',
      recorder,
    );
  }
  if (name === 'click' || (name === 'trigger' && textOf(first) === 'click')) return click(own(), false, recorder);
  if (name === 'force_click') return click(given(), false, recorder);
  if ((name === 'submit' && !first) || name === 'submit_form') {
    const { locator, within } = name === 'submit' ? own() : given();
    const around = locator.by === 'css' ? [...within, locator.selector] : within;
    return click({ locator: { by: 'css', selector: '[type=submit]' }, within: around }, true, recorder);
  }
  if (name === 'fill_in') return fill(byLabel(first), options.get('with'), false, recorder);
  if (name === 'select' || name === 'unselect') {
    return fill(options.has('from') || !receiver ? byLabel(options.get('from')) : own(), first, true, recorder);
  }
  if (/^(?:check|uncheck|choose)$/.test(name)) {
    return fill(first ? byLabel(first) : own(), options.get('option') ?? plain(name !== 'uncheck'), true, recorder);
  }
  if (name === 'attach_file')
    return fill(byLabel(second && first), term('upload', undefined, [second ?? first ?? NIL]), true, recorder);
  if (name === 'select_option' || name === 'unselect_option') {
    const { locator, within } = own();
    const [list = '', option] = locator.by === 'css' ? locator.selector.split(/ (?=option\b)/) : [];
    const target = option ? { locator: { by: 'css', selector: list } as const, within } : { locator, within };
    return fill(target, findersOf(receiver).at(-1)?.options.get('text') ?? term('@unread'), true, recorder);
  }
  if (name === 'set' || name === 'clear') return fill(own(), first ?? plain(''), false, recorder);
  if (/^(?:replace_content|set_value|click_option)$/.test(name))
    return fill(given(), second, name === 'click_option', recorder);
  if (name !== 'send_keys' && name !== 'send_key') return undefined;
  const keys = call.args.flatMap((key) => (key.kind === 'list' ? key.items : [key]));
  if (!keys.some((key) => KEY.test(textOf(key) ?? ''))) return fill(own(), first, false, recorder);
  // Enter alone may only send the form.
  const movable = keys.every((key) => /^(?:enter|return)$/.test(textOf(key) ?? '') || !KEY.test(textOf(key) ?? ''));
  recorder.note({ kind: 'signal', what: 'presses keys', movable });
  return NIL;
}

function navigation({ receiver, name, args: [url] }: Invocation, recorder: Recorder): Value | undefined {
  const isNavigator = receiver?.kind === 'term' && receiver.name === 'navigate';
  if (url && (name === 'visit' || name === 'get' || (name === 'to' && isNavigator)))
    recorder.note({ kind: 'visit', url });
  else if (name === 'refresh' || name === 'refresh_page') recorder.note({ kind: 'reload' });
  else if (/^reset(?:_sessions?)?!$/.test(name)) recorder.note({ kind: 'sign-in', user: undefined });
  else return undefined;
  return NIL;
}

function scoped(call: Invocation, recorder: Recorder): Value {
  const [first] = call.args;
  recorder.scopes.push(first && isOnPage(first) ? first : elementOf(call));
  try {
    return recorder.run(call.block);
  } finally {
    recorder.scopes.pop();
  }
}

function script({ name, args: [given = NIL] }: Invocation, recorder: Recorder): Value | undefined {
  const code = outlineOf(given);
  if (AT_REST.test(code)) return term(name, term(PAGE));
  if (name !== 'execute_script') return undefined;
  const signal = signalOfScript(code);
  const selector = CLICKS.exec(code)?.[2];
  // A script may do more than what is recognised in it.
  const what = 'runs a script of its own';
  recorder.note(signal || selector ? { kind: 'doubt', what } : { kind: 'opaque', cause: 'script', what });
  if (signal) recorder.note({ kind: 'signal', ...signal });
  else if (selector) click(located(asElement(plain(selector)), recorder), false, recorder);
  return term(name, term(PAGE));
}

/** Undefined for a call that is not the browser's. */
export function browserCall(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name, block } = call;
  const isCapybara = receiver?.kind === 'term' && receiver.name === 'Capybara';
  if (/^(?:driven_by|using_driver|(?:current|javascript)_driver=)$/.test(name)) {
    const driver = signalOfDriver(name === 'driven_by' ? call : { name, args: call.args });
    recorder.driver = textOf(call.args[0]);
    if (driver) recorder.note({ kind: 'signal', ...driver });
    return name === 'using_driver' ? recorder.run(block) : NIL;
  }
  if (isCapybara && name === 'current_driver' && recorder.driver === RACK_TEST) return plain(RACK_TEST);
  if (isCapybara) return browserCall({ ...call, receiver: undefined }, recorder);
  if (receiver && !isOnPage(receiver)) return undefined;
  if (receiver && SENDS_ALONG.test(name)) {
    recorder.note({ kind: 'change', call: term(name, term('the browser'), call.args) });
    return NIL;
  }
  const scripted = name.endsWith('_script') ? script(call, recorder) : undefined;
  if (scripted) return scripted;
  const signal = signalOf(name);
  // Under rack_test, a helper that is named after a widget fills in the plain field.
  if (signal && !(isWidget(signal) && recorder.driver === RACK_TEST)) {
    recorder.note({ kind: 'signal', ...signal });
    if (block) recorder.run(block);
    return term(name, receiver ?? term(PAGE), call.args);
  }
  const isList = findersOf(receiver).at(-1)?.options.has('@among') && (call.args.length === 0 || block);
  if ((FINDS.test(name) || FINDS_ALL.test(name)) && !isList) return elementOf(call);
  if (SESSION.test(name)) return name === 'navigate' ? term(name, term(PAGE)) : (receiver ?? term(PAGE));
  if (/^within(?:_(?:element|fieldset|table))?$/.test(name)) return scoped(call, recorder);
  if (block && POLLS.test(name)) recorder.note({ kind: 'opaque', cause: 'script', what: `polls with ${name}` });
  if (WAITS.test(name)) return recorder.run(block);
  if (/^(?:accept|dismiss)_(?:confirm|alert|prompt)$/.test(name)) {
    recorder.run(block);
    const text = positionalOf(call)[0];
    if (text)
      recorder.note({
        kind: 'check',
        subject: term(PROMPT),
        matcher: term('include', undefined, [text]),
        positive: true,
        within: [],
      });
    if (name.startsWith('dismiss')) recorder.note({ kind: 'signal', what: 'cancels a prompt', movable: true });
    return term(PROMPT);
  }
  if (name === 'alert') return term(PROMPT);
  if (name === 'element_exists?') return term('has_css?', term(PAGE), call.args);
  if (!receiver && READS.test(name)) return term(name, term(PAGE), call.args);
  if (block && isList) {
    recorder.run(block, [term('each', receiver)]);
    return term(name, receiver);
  }
  return navigation(call, recorder) ?? interaction(call, recorder);
}
