/** Calls that make records, sign in or change the starting state. */
import { underscore } from '../../ruby/inflection.js';
import { ITERATES } from '../../ruby/interpreter.js';
import {
  callsOf,
  type Closure,
  type Invocation,
  NIL,
  optionsOf,
  plain,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import type { Recorder } from './events.js';

const SIGNS_IN = /^(?:(?:sign|log)_?in(?:_as|_user|_with)?|user_session|create_session|authenticate_as)$/;
const SIGNS_OUT = /^(?:(?:sign|log)_?out|remove_user_session|destroy_session)$/;
const MOST_RECORDS = 120;
const FACTORY = /^(?:(?:create|build|build_stubbed)(?:_list|_pair)?|Fabricate)$/;
/** The helpers of Canvas that enrol a user in a role. */
const ENROLS = /^(?:(?:course|account)_with_([a-z]+?)|([a-z]+?)_in_course|((?:site_)?admin|user))(_logged_in)?$/;
/** The factories of Canvas, which also set a field of the record's name. */
const MAKES = /^(\w+?)_(?:model|factory|with_pseudonym)$/;
const CHANGES =
  /^(?:update\w*!?|save!?|destroy\w*!?|delete\w*|touch|(?:add|remove)_\w+|(?:en|dis)able\w*!?|toggle!?|(?!reload)\w+!|(?!\[\])\w+=|\[\]=|<<|call|set|perform(?:_\w+)?|execute|(?:seed|generate|import|create)_\w+)$/;
/** Each sets something for the rest of the test, or for its block. */
const SETS =
  /^(?:travel(?:_to|_back)?|(?:un)?freeze_time|stub_const|stub_request|with_modified_env|with_env|host!|https!|header|perform_enqueued_jobs)$/;
/** Ruby's, Rails' and the usual gems' own: they give a value, or run their block. */
const HARMLESS =
  /^(?:sleep|puts|p|pp|print|warn|rand|require(?:_relative)?|__\w+__|loop|method|binding|silence_warnings|aggregate_failures|capture_(?:io|emails)|driven_by|attributes_for(?:_list)?|generate|fixture_file_upload|file_fixture|(?:instance_|class_|object_)?(?:double|spy)|mock|dom_(?:id|class)|t|l|h|format|sprintf|Array|Integer|Float|String|BigDecimal|Rational|URI|Pathname|assigns|assign|flash|session|cookies|request|controller|view|helper|rendered|example|main_app|warden|json_parse|number_\w+|pluralize|truncate|strip_tags|\w*time\w*_in_words|(?:clear_)?(?:enqueued|performed)_jobs|queue_adapter|(?:clear|all|open|open_last|current|last|find)_emails?(?:_for|_sent)?|(?:unread_)?emails_(?:for|sent_to)|reset_mailer|save_(?:and_open_)?(?:page|screenshot)|take_(?:failed_)?screenshot|\w+_(?:path|url)|url_for)$/;
/** What a test does to get the framework going. */
const PLUMBING = /^(?:test_mode!|test_reset!)$|^devise\.mapping$/;

export function isSignIn(name: string): boolean {
  return SIGNS_IN.test(name);
}

export function enrols(name: string): boolean {
  return ENROLS.test(name) && name !== 'user' && !name.endsWith('admin');
}

/** Every record is spelled as FactoryBot's: `create(:vendor, :trait, name: …)`. */
function record(args: Value[], recorder: Recorder, name = 'create'): Term {
  const made = { ...term(name, undefined, args), exists: true };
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

/** A change that lasts for its block ends there. */
function change(call: Term, block: Closure | undefined, recorder: Recorder): Value {
  recorder.note({ kind: 'change', call });
  if (!block) return call;
  const value = recorder.run(block);
  recorder.note({ kind: 'change', call: { ...call, args: [plain('ended')] } });
  return value;
}

export function inSession(key: Value, value: Value, recorder: Recorder): void {
  if (/(?:^|_)user_id$|^(?:current_)?user$/.test(textOf(key) ?? '')) recorder.note({ kind: 'sign-in', user: value });
  else change(term('[]=', term('session'), [key, value]), undefined, recorder);
}

function bare(call: Invocation, recorder: Recorder): Value | undefined {
  const { name, args, block } = call;
  const [first = NIL] = args;
  if (FACTORY.test(name)) {
    const given = name.endsWith('_list') ? args.toSpliced(1, 1) : args;
    const made = record(given, recorder, name.startsWith('build') ? 'build' : 'create');
    const count = name === 'create_list' ? Number(textOf(args[1]) ?? MOST_RECORDS) : name === 'create_pair' ? 2 : 1;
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
  // Devise once took the scope first.
  const user = first.kind === 'plain' && args[1]?.kind === 'term' && args[1].exists ? args[1] : first;
  if (SIGNS_IN.test(name) && args.length > 0) recorder.note({ kind: 'sign-in', user });
  else if (SIGNS_OUT.test(name)) recorder.note({ kind: 'sign-in', user: undefined });
  else if (/^(?:skip(?:_\w+)?|pending)$/.test(name)) recorder.note({ kind: 'skip' });
  else if (SETS.test(name)) return change(term(name, undefined, args), block, recorder);
  else return undefined;
  return NIL;
}

export function setupCall(call: Invocation, recorder: Recorder): Value | undefined {
  const { receiver, name, args } = call;
  if (!receiver || (receiver.kind === 'term' && /^(?:Factory(?:Bot|Girl)|WebMock(?:::API)?)$/.test(receiver.name)))
    return bare(call, recorder);
  if (PLUMBING.test(name === '[]=' ? (textOf(args[0]) ?? '') : name)) return NIL;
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
  if (name === '[]=' && receiver.name === 'session' && args[0] && args[1]) {
    inSession(args[0], args[1], recorder);
    return NIL;
  }
  // A query and a loop take a block too, and set nothing for it.
  const wraps =
    call.block &&
    /^[A-Z]/.test(callsOf(receiver)[0]!.name) &&
    !ITERATES.test(name) &&
    !/^(?:new|\w+_by|sum|count)$/.test(name);
  if (wraps && /^(?:timeout|transaction|silence)$/.test(name)) return recorder.run(call.block);
  return wraps || CHANGES.test(name) ? change(term(name, receiver, args), call.block, recorder) : undefined;
}

/** A call of the framework's that does nothing which a verdict depends on. */
export function isHarmless({ name }: Invocation): boolean {
  return HARMLESS.test(name);
}
