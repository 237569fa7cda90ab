/** Calls that make records, sign in, change the starting state, or send a request without a browser. */
import { underscore } from '../../ruby/inflection.js';
import {
  callsOf,
  type Invocation,
  NIL,
  optionsOf,
  plain,
  positionalOf,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import type { Verb } from '../application.js';
import { type Recorder, RESPONSE } from './events.js';

const SIGNS_IN = /^(?:(?:sign|log)_?in(?:_as|_user|_with)?|user_session|create_session|authenticate_as)$/;
const SIGNS_OUT = /^(?:(?:sign|log)_?out|remove_user_session|destroy_session)$/;
const MOST_RECORDS = 120;
const FACTORY = /^(?:create|build|build_stubbed|create_list|create_pair|Fabricate)$/;
/** The helpers of Canvas that enrol a user in a role. */
const ENROLS = /^(?:(?:course|account)_with_([a-z]+?)|([a-z]+?)_in_course|((?:site_)?admin|user))(_logged_in)?$/;
/** The factories of Canvas, which also set a field of the record's name. */
const MAKES = /^(\w+?)_(?:model|factory|with_pseudonym)$/;
const CHANGES =
  /^(?:update\w*!?|save!?|destroy\w*!?|delete\w*|touch|(?:add|remove)_\w+|(?:en|dis)able\w*!?|toggle!?|(?!reload)\w+!|(?!\[\])\w+=|\[\]=|<<|call|set)$/;
const CLOCK =
  /^(?:travel(?:_to)?|freeze_time|stub_const|stub_request|with_modified_env|with_env|host!|perform_enqueued_jobs)$/;
const HARMLESS =
  /^(?:sleep|puts|p|pp|print|rand|require|travel_back|driven_by|attributes_for|fixture_file_upload|file_fixture|(?:instance_|class_|object_)?(?:double|spy)|dom_id|t|l|format|sprintf|Array|Integer|String|URI|Pathname|assigns|assign|flash|session|cookies|request|controller|view|helper|rendered|example|json_parse|number_\w+|save_(?:and_open_)?(?:page|screenshot)|take_screenshot|\w+_(?:path|url)|url_for)$/;

export function isSignIn(name: string): boolean {
  return SIGNS_IN.test(name);
}

export function enrols(name: string): boolean {
  return ENROLS.test(name) && name !== 'user' && !name.endsWith('admin');
}

/** Every record is spelled as FactoryBot's: `create(:vendor, :trait, name: …)`. */
function record(args: Value[], recorder: Recorder, name = 'create'): Term {
  const made = term(name, undefined, args);
  if (name === 'create') recorder.note({ kind: 'record', record: made });
  return made;
}

function enrol(call: Invocation, recorder: Recorder): Value {
  const [, first, second, third, signsIn] = ENROLS.exec(call.name) ?? [];
  const role = first ?? second ?? third ?? 'user';
  const { fields } = recorder;
  const entries = new Map([...optionsOf(call)].filter(([key]) => !/^(?:active_\w+|course|name|user)$/.test(key)));
  const course = optionsOf(call).get('course') ?? (second && fields.get('@course'));
  fields.set('@course', course || record([plain('course')], recorder));
  const args: Value[] = [plain(role), { kind: 'hash', entries }];
  const given = optionsOf(call).get('user');
  const user =
    given?.kind === 'term' && given.name === 'create' ? Object.assign(given, { args }) : record(args, recorder);
  fields.set('@user', user).set(`@${role}`, user);
  if (signsIn) recorder.note({ kind: 'sign-in', user });
  return term('enrollment', user);
}

function bare(call: Invocation, recorder: Recorder): Value | undefined {
  const { name, args, block } = call;
  const [first = NIL] = args;
  if (FACTORY.test(name)) {
    const given = name === 'create_list' ? args.toSpliced(1, 1) : args;
    const made = record(given, recorder, name.startsWith('build') ? 'build' : 'create');
    const count = name === 'create_list' ? Number(textOf(args[1]) ?? MOST_RECORDS) : 1;
    for (let more = Math.min(count, MOST_RECORDS) - 1; more > 0; more -= 1)
      recorder.note({ kind: 'record', record: made });
    recorder.run(block, [made]);
    return made;
  }
  if (enrols(name)) return enrol(call, recorder);
  const model = MAKES.exec(name)?.[1];
  if (model) {
    const entries = new Map([...optionsOf(call)].filter(([key]) => !key.startsWith('active_')));
    const made = record([plain(model), { kind: 'hash', entries }], recorder);
    recorder.fields.set(`@${model}`, made);
    return made;
  }
  if (SIGNS_IN.test(name) && args.length > 0) recorder.note({ kind: 'sign-in', user: first });
  else if (SIGNS_OUT.test(name)) recorder.note({ kind: 'sign-in', user: undefined });
  else if (/^(?:skip(?:_\w+)?|pending)$/.test(name)) recorder.note({ kind: 'skip' });
  else if (CLOCK.test(name)) {
    recorder.note({ kind: 'change', call: term(name, undefined, args) });
    return recorder.run(block);
  } else return undefined;
  return NIL;
}

export function setupCall(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name, args } = call;
  if (!receiver || (receiver.kind === 'term' && /^Factory(?:Bot|Girl)$/.test(receiver.name)))
    return bare(call, recorder);
  if (receiver.kind !== 'term') return undefined;
  if (receiver.name === 'Fabricate' && name === 'build') return bare(call, recorder);
  if (receiver.name === 'Fabricate' && name === 'times') {
    const [count = NIL, fabricator = NIL, ...rest] = args;
    return bare({ ...call, name: 'create_list', args: [fabricator, count, ...rest] }, recorder);
  }
  if (name === 'reload' && args.length === 0) return receiver;
  const [type] = args;
  const isOwnType =
    name === 'is_a?' &&
    receiver.name === 'create' &&
    type?.kind === 'term' &&
    underscore(type.name) === textOf(receiver.args[0]);
  if (isOwnType) return plain(true);
  if (/^(?:create|find_or_create_by|first_or_create)!?$/.test(name)) {
    const owner = receiver.receiver && new Map([['@owner', receiver.receiver]]);
    const entries = new Map([...(owner ?? []), ...optionsOf(call)]);
    const model = underscore(receiver.name.replace(/^.*::/, ''))
      .replace(/ies$/, 'y')
      .replace(/(?<!s)s$/, '');
    return record([plain(model), { kind: 'hash', entries }], recorder);
  }
  if (name === '[]=' && callsOf(receiver).at(-1)?.name === 'session' && /user/.test(textOf(args[0]) ?? '')) {
    recorder.note({ kind: 'sign-in', user: args[1] });
  } else if (
    CHANGES.test(name) ||
    (call.block && /^[A-Z]/.test(receiver.name) && !/^(?:each|map|find_each)$/.test(name))
  )
    recorder.note({ kind: 'change', call: term(name, receiver, args) });
  return undefined;
}

/** A call of the framework's that does nothing which a verdict depends on. */
export function isHarmless({ name }: Invocation): boolean {
  return HARMLESS.test(name);
}

export function requestCall(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name, args } = call;
  if (receiver) return undefined;
  if (name === 'response' || name === 'last_response') return recorder.response;
  const isApiCall = /^(?:raw_)?api_call$/.test(name);
  const verb = (isApiCall ? textOf(args[0]) : name)?.match(/^(?:get|post|put|patch|delete)$/)?.[0];
  const target = positionalOf(call)[isApiCall ? 1 : 0];
  if (verb && target) {
    const options = isApiCall ? new Map([['params', args[3] ?? NIL]]).set('as', plain('json')) : optionsOf(call);
    recorder.note({ kind: 'request', verb: verb.toUpperCase() as Verb, target, options });
  } else if (name === 'follow_redirect!') recorder.note({ kind: 'follow' });
  else if (name === 'render' || name === 'render_inline') {
    recorder.note({ kind: 'render', template: textOf(optionsOf(call).get('template') ?? args[0]) });
  } else return undefined;
  recorder.response = term(RESPONSE);
  return recorder.response;
}
