/** Calls that send a request without a browser, or read its answer. */
import { type Invocation, NIL, optionsOf, plain, term, textOf, type Value } from '../../ruby/values.js';
import type { Verb } from '../application.js';
import { type Recorder, RESPONSE } from './events.js';
import { inSession } from './setup-calls.js';

const VERB = /^(?:get|post|put|patch|delete)$/;
const OPTION = /^(?:params|session|flash|headers|env|body|xhr|as|format)$/;

/** Before Rails 5 the parameters come first, and then the session or the headers. */
function optionsIn(target: Value, [first, second]: Value[]): Map<string, Value> {
  if (!first) return new Map();
  const keys = first.kind === 'hash' ? [...first.entries.keys()] : [];
  const isNamed =
    first.kind === 'hash' && !second && (keys.includes('params') || keys.every((key) => OPTION.test(key)));
  if (isNamed) return new Map([...first.entries, ...(first.open ? [['options', first] as const] : [])]);
  const options = new Map([['params', first]]);
  return second ? options.set(/^\w+$/.test(textOf(target) ?? '') ? 'session' : 'headers', second) : options;
}

function send(call: Invocation, recorder: Recorder): boolean {
  const { name, args } = call;
  if (name === 'process' && args[0] && optionsOf(call).has('method')) {
    const entries = new Map([...optionsOf(call)].filter(([key]) => key !== 'method'));
    const verb = textOf(optionsOf(call).get('method'))?.toLowerCase() ?? '';
    return send({ name: verb, args: [args[0], { kind: 'hash', entries }] }, recorder);
  }
  const isApiCall = /^(?:raw_)?api_call$/.test(name);
  const [verb = '', target, ...rest] =
    isApiCall || name === 'xhr'
      ? ([textOf(args[0]), ...args.slice(1)] as [string | undefined, ...Value[]])
      : [name, ...args];
  if (!VERB.test(verb) || !target) return false;
  const options = isApiCall ? new Map([['params', rest[1] ?? NIL]]).set('as', plain('json')) : optionsIn(target, rest);
  if (name === 'xhr') options.set('xhr', plain(true));
  const session = options.get('session');
  if (session?.kind === 'hash' && !session.open) {
    for (const [key, value] of session.entries) inSession(plain(key), value, recorder);
    options.delete('session');
  }
  recorder.note({ kind: 'request', verb: verb.toUpperCase() as Verb, target, options });
  return true;
}

export function requestCall(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name, args } = call;
  // Capybara's node for a body is checked as the body is.
  if (receiver) return receiver.kind === 'term' && receiver.name === 'Capybara::Node::Simple' ? args[0] : undefined;
  if (name === 'response' || name === 'last_response') return recorder.response;
  if (/^(?:status|headers|redirect_to_url|document_root_element|html_document|css_select)$/.test(name))
    return term(name === 'redirect_to_url' ? 'location' : name, recorder.response, args);
  if (name === 'follow_redirect!') recorder.note({ kind: 'follow' });
  else if (name === 'render' || name === 'render_inline') {
    recorder.note({ kind: 'render', template: textOf(optionsOf(call).get('template') ?? args[0]) });
  } else if (!send(call, recorder)) return undefined;
  recorder.response = term(RESPONSE);
  recorder.fields.set('@response', recorder.response);
  return recorder.response;
}
