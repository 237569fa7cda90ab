/** RSpec's expectations and stubs, and Minitest's assertions, which are spelled as RSpec's. */
import {
  callsOf,
  type Invocation,
  NIL,
  optionsOf,
  plain,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { isOnPage } from './browser-calls.js';
import { PAGE, type Recorder } from './events.js';

const EXPECT = '@expect';
const ALLOW = '@allow';
const MATCHER =
  /^(?:be(?:_\w+)?|have_\w+|eq|eql|equal|match(?:_\w+)?|include(?:_text)?|contain_\w+|(?:start|end)_with|(?:not_)?change|redirect_to|render_template|raise_(?:error|exception)|receive(?:_\w+)?|satisfy|respond_(?:to|with)|exist|all|cover|validate_\w+|belong_to|allow_values?|permit\w*|forbid\w*|route_to|enqueue_\w+|an?_\w+|hash_including|instance_of|kind_of|anything)$/;

export function isMatcher(value: Value | undefined): value is Term {
  const first = callsOf(value)[0];
  return first !== undefined && !first.receiver && MATCHER.test(first.name);
}

function matcher(name: string, ...args: (Value | undefined)[]): Term {
  return term(
    name,
    undefined,
    args.filter((given) => given !== undefined),
  );
}

/** The matchers that `and` joins. */
function partsOf(whole: Term): Term[] {
  const [other] = whole.args;
  const isJoint =
    (whole.name === 'and' || whole.name === '&') && whole.receiver?.kind === 'term' && other?.kind === 'term';
  return isJoint ? [...partsOf(whole.receiver as Term), ...partsOf(other)] : [whole];
}

function check(subject: Value, whole: Term, positive: boolean, recorder: Recorder): Value {
  for (const part of partsOf(whole)) {
    if (optionsOf(part).has('focused')) recorder.note({ kind: 'signal', what: 'depends on focus', movable: false });
    recorder.note({ kind: 'check', subject, matcher: part, positive, within: [...recorder.scopes] });
  }
  return NIL;
}

function stub(owner: Value, given: Term, recorder: Recorder): void {
  const calls = callsOf(given);
  const method = textOf(calls[0]?.args[0]) ?? 'several methods';
  const user = calls.find(({ name }) => name === 'and_return')?.args[0];
  if (method === 'current_user' && user) recorder.note({ kind: 'sign-in', user });
  else if (!calls.some(({ name }) => name === 'and_call_original')) recorder.note({ kind: 'stub', owner, method });
}

function expectation({ receiver, name, args: [given] }: Invocation, recorder: Recorder): Value | undefined {
  if (receiver?.kind !== 'term' || !/^(?:to|not_to|to_not)$/.test(name)) return undefined;
  if (receiver.name !== EXPECT && receiver.name !== ALLOW) return undefined;
  const subject = receiver.args[0] ?? NIL;
  const whole = given?.kind === 'term' ? given : matcher('satisfy');
  if (callsOf(whole)[0]?.name.startsWith('receive')) stub(subject, whole, recorder);
  if (receiver.name === ALLOW) return NIL;
  const result =
    whole.name.startsWith('raise_') && name === 'to'
      ? recorder.runUnsure(receiver.block)
      : recorder.run(receiver.block);
  // A finder raises when its element is absent.
  if (whole.name === 'raise_error' && isOnPage(result))
    return check(result, matcher('be_present'), name !== 'to', recorder);
  return check(subject, whole, name === 'to', recorder);
}

/** `assert_difference "Vendor.count"` gives its expression as a string. */
function measured(given: Value | undefined, recorder: Recorder): Value {
  if (given?.kind === 'closure') return recorder.run(given);
  const names = textOf(given)?.split('.');
  return names?.reduce<Value | undefined>((receiver, name) => term(name, receiver), undefined) ?? term('@unread');
}

export function assertion({ receiver, name, args, block }: Invocation, recorder: Recorder): Value | undefined {
  const [, verb, denial, what = ''] = /^(assert|refute)(_not?(?=_|$))?(?:_(\w+))?$/.exec(name) ?? [];
  if (!verb) return undefined;
  const [first = NIL, second] = args;
  const noted = (subject: Value, whole: Term): Value => check(subject, whole, verb === 'assert' && !denial, recorder);
  const { response } = recorder;
  if (/^(?:difference|changes)$/.test(what)) {
    const change = matcher('change', measured(first, recorder));
    recorder.run(block);
    return noted(NIL, what === 'difference' && !denial ? term('by', change, [second ?? plain(1)]) : change);
  }
  if (what.startsWith('raise')) recorder.runUnsure(block);
  else recorder.run(block);
  if (
    /^(?:text|selector|css|xpath|link|button|field|select|current_path|title|table)$/.test(what) &&
    recorder.isBrowser
  ) {
    return noted(receiver ?? term(PAGE), matcher(`have_${what}`, ...args));
  }
  if (what === 'select' || what === 'dom') {
    const text =
      second && second.kind !== 'hash' ? ({ kind: 'hash', entries: new Map([['text', second]]) } as const) : second;
    return noted(term('body', response), matcher('have_css', first, text));
  }
  if (what === 'response' || what === 'status') return noted(response, matcher('have_http_status', first));
  if (what === 'unauthorized' || what === 'forbidden') return noted(response, matcher('have_http_status', plain(what)));
  if (what === 'redirected_to') return noted(response, matcher('redirect_to', first));
  if (what === 'template') return noted(response, matcher('render_template', first));
  if (what.endsWith('emails')) return noted(NIL, matcher('have_enqueued_mail', ...args));
  if (what === 'equal' || what === 'match')
    return noted(second ?? NIL, matcher(what === 'equal' ? 'eq' : 'match', first));
  if (what === 'includes') return noted(first, matcher('include', second));
  return noted(first, matcher(what ? `be_${what}` : 'be_truthy', ...(what ? args.slice(1) : [])));
}

/** Undefined for a call that neither checks nor stubs. `subject` gives the example's own. */
export function checkCall(call: Invocation, recorder: Recorder, subject: () => Value): Value | undefined {
  const { receiver, name, args, block } = call;
  const [first] = args;
  if (/^should(?:_not)?$/.test(name) && first?.kind === 'term')
    return check(receiver ?? subject(), first, name === 'should', recorder);
  if (receiver && /^(?:stubs?|expects|stub_any_instance)$/.test(name)) {
    recorder.note({ kind: 'stub', owner: receiver, method: textOf(first) ?? '' });
    return undefined;
  }
  if (isMatcher(receiver)) return term(name, receiver, args);
  if (receiver) return expectation(call, recorder) ?? (recorder.isBrowser ? assertion(call, recorder) : undefined);
  if (/^(?:expect(?:_any_instance_of)?|is_expected)$/.test(name)) return { ...term(EXPECT, undefined, args), block };
  if (/^allow(?:_any_instance_of)?$/.test(name)) return term(ALLOW, undefined, args);
  if (/^(?:not_)?change$/.test(name)) {
    const attribute = textOf(args[1]);
    return matcher(name, block ? recorder.run(block) : attribute ? term(attribute, first) : first);
  }
  return MATCHER.test(name) ? matcher(name, ...args) : undefined;
}
