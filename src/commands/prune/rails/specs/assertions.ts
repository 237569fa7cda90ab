/** The assertions of Minitest, Rails and Capybara, which are spelled as RSpec's expectations. */
import {
  type Invocation,
  joined,
  NIL,
  optionsOf,
  outlineOf,
  plain,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { check } from './checks.js';
import { ELEMENT, PAGE, type Recorder } from './events.js';
import { hash, matcher } from './matchers.js';

const OF_PAGE =
  /^(?:text|content|selector|css|xpath|element|link|button|(?:(?:un)?checked_)?field|current_path|title|table|ancestor|sibling|\w+_of_selectors|matches_\w+)$/;

/** `assert_difference "Vendor.count"` gives its expression as a string. */
function measured(given: Value | undefined, recorder: Recorder): Value {
  if (given?.kind === 'closure') return recorder.run(given);
  const names = textOf(given)?.split('.');
  return names?.reduce<Value | undefined>((receiver, name) => term(name, receiver), undefined) ?? term('@unread');
}

function changes(call: Invocation, positive: boolean, recorder: Recorder): Value {
  const [first = NIL, second] = call.args;
  const amount = call.name.endsWith('changes') ? optionsOf(call).get('to') : (second ?? plain(1));
  const pairs: [Value, Value | undefined][] =
    first.kind === 'hash' && !first.open
      ? [...first.entries].map(([expression, by]) => [plain(expression), by])
      : (first.kind === 'list' ? first.items : [first]).map((expression) => [expression, amount]);
  const wholes = pairs.map(([expression, by]) => {
    const change = matcher('change', measured(expression, recorder));
    return positive && by ? term(call.name.endsWith('changes') ? 'to' : 'by', change, [by]) : change;
  });
  recorder.run(call.block);
  for (const whole of wholes) check(NIL, whole, positive, recorder);
  return NIL;
}

/** Rails' `assert_select "a[href=?]", path, text: "Edit"`, whose block looks inside what it found. */
function selects({ args, block }: Invocation, positive: boolean, recorder: Recorder): Value {
  const [first = NIL, ...rest] = args;
  const pieces = first.kind === 'plain' ? outlineOf(first).split(/(?<==)\?/) : [];
  const filled = pieces.flatMap((piece, at) =>
    at > 0 ? [plain('"'), rest.shift() ?? NIL, plain(`"${piece}`)] : [plain(piece)],
  );
  const around = recorder.scopes.at(-1);
  const selector = joined([...(around ? [around, plain(' ')] : []), ...(filled.length > 0 ? filled : [first])]);
  const [test] = rest;
  const value = test?.kind === 'plain' ? test.value : undefined;
  const named = typeof value === 'number' ? 'count' : 'text';
  const isBare = !test || typeof value === 'boolean';
  const options = isBare ? undefined : test.kind === 'hash' ? test : hash([[named, test]]);
  check(
    term('body', recorder.response),
    matcher('have_css', selector, options),
    positive === (value !== false),
    recorder,
  );
  recorder.scopes.push(selector);
  try {
    return recorder.run(block);
  } finally {
    recorder.scopes.pop();
  }
}

/** Undefined for a call that is no assertion. */
export function assertion(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name, args, block } = call;
  const [, verb, denial, what = ''] = /^(assert|refute)(_not?(?=_|$))?(?:_(\w+))?$/.exec(name) ?? [];
  if (!verb) return undefined;
  const [first = NIL, second] = args;
  const positive = (verb === 'assert') === !denial;
  const noted = (subject: Value, whole: Term): Value => check(subject, whole, positive, recorder);
  const { response, isBrowser } = recorder;
  if (/^(?:difference|changes)$/.test(what)) return changes(call, positive, recorder);
  if (/^(?:select|dom)$/.test(what) && !isBrowser) return selects(call, positive, recorder);
  if (what.startsWith('raise')) recorder.runUnsure(block);
  else recorder.run(block);
  if (what === 'nothing_raised') return NIL;
  if (OF_PAGE.test(what) || what === 'select') {
    const [node, ...rest] = args;
    const isOnNode = rest.length > 0 && node?.kind === 'term' && node.name === ELEMENT;
    const page = receiver ?? (isBrowser ? term(PAGE) : term('body', response));
    return noted(isOnNode ? node : page, matcher(`have_${what}`, ...(isOnNode ? rest : args)));
  }
  if (what === 'response' || what === 'status') return noted(response, matcher('have_http_status', first));
  if (what === 'unauthorized' || what === 'forbidden') return noted(response, matcher('have_http_status', plain(what)));
  if (what === 'redirected_to') return noted(response, matcher('redirect_to', first));
  if (what === 'template') return noted(response, matcher('render_template', first));
  if (what === 'in_body') return noted(term('body', response), matcher('include', first));
  if (what.endsWith('emails')) return noted(NIL, matcher('have_enqueued_mail', ...args));
  if (what === 'equal' || what === 'match')
    return noted(second ?? NIL, matcher(what === 'equal' ? 'eq' : 'match', first));
  if (what === 'includes') return noted(first, matcher('include', second));
  if (what === 'predicate') return noted(term(textOf(second) ?? '@unread', first), matcher('be_truthy'));
  // What follows the subject of these is the message.
  const details = /^(?:nil|empty|)$/.test(what) ? [] : args.slice(1);
  return noted(first, matcher(`be_${what || 'truthy'}`, ...details));
}
