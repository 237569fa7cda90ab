/** The expectations and stubs of RSpec, minitest/spec and Mocha. */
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
import { isOnPage } from './browser-calls.js';
import { type Recorder, STUB } from './events.js';
import { matcher, normalised } from './matchers.js';

const EXPECT = '@expect';
const ALLOW = '@allow';
const MATCHER =
  /^(?:be(?:_\w+)?|have_\w+|eq|eql|equal|match(?:_\w+)?|include(?:_text)?|contain_\w+|(?:start|end)_with|(?:not_)?change|redirect_to|render_(?:template|with_layout)|set_(?:the_)?(?:flash|session)|use_\w+_action|raise_(?:error|exception)|receive(?:_\w+)?|satisfy|respond_(?:to|with)|exist|all|cover|validate_\w+|belong_to|allow_values?|permit\w*|forbid\w*|route_to|enqueue_\w+|an?_\w+|hash_including|instance_of|kind_of|anything)$/;

export function isMatcher(value: Value | undefined): value is Term {
  const first = callsOf(value)[0];
  return first !== undefined && !first.receiver && MATCHER.test(first.name);
}

/** The matchers that `and` joins. */
function partsOf(whole: Term): Term[] {
  const [other] = whole.args;
  const isJoint =
    (whole.name === 'and' || whole.name === '&') && whole.receiver?.kind === 'term' && other?.kind === 'term';
  return isJoint ? [...partsOf(whole.receiver as Term), ...partsOf(other)] : [whole];
}

export function check(given: Value, whole: Term, affirmed: boolean, recorder: Recorder): Value {
  // Outside a browser, the open scopes are already part of each selector.
  const within = recorder.isBrowser ? [...recorder.scopes] : [];
  for (const [subject, part, positive] of partsOf(whole).flatMap((one) =>
    normalised([given, one, affirmed], recorder),
  )) {
    if (optionsOf(part).has('focused')) recorder.note({ kind: 'signal', what: 'depends on focus', movable: false });
    recorder.note({ kind: 'check', subject, matcher: part, positive, within });
  }
  return NIL;
}

/** Gives the term that the stub's answers are called on. A block's answer is not known. */
function stub(owner: Value, { args: [name = NIL, ...answers], block }: Invocation, recorder: Recorder): Term {
  const method = textOf(name) ?? 'several methods';
  const made = term(STUB, undefined, [owner, plain(method)]);
  const given = [...(name.kind === 'plain' ? [] : [name]), ...(block && answers.length === 0 ? [block] : answers)];
  if (method === 'current_user' && block && answers.length === 0)
    recorder.note({ kind: 'sign-in', user: recorder.run(block) });
  else if (method !== 'current_user') recorder.note({ kind: 'stub', owner, method });
  if (given.length > 0 && method !== 'current_user')
    recorder.note({ kind: 'change', call: term('returns', made, given) });
  else if (answers[0]) recorder.note({ kind: 'sign-in', user: answers[0] });
  return made;
}

/** A call on a stub, such as `returns` or `with`. */
function answer({ receiver, name, args, block }: Invocation, recorder: Recorder): Term {
  const root = callsOf(receiver)[0]!;
  const call = term(name === 'and_return' ? 'returns' : name, root, block ? [...args, block] : args);
  if (call.name === 'returns' && textOf(root.args[1]) === 'current_user')
    recorder.note({ kind: 'sign-in', user: args[0] });
  else recorder.note({ kind: 'change', call });
  return root;
}

function receives(owner: Value, whole: Term, block: Closure | undefined, recorder: Recorder): void {
  const [head, ...rest] = callsOf(whole);
  if (!head?.name.startsWith('receive') || rest.some(({ name }) => name === 'and_call_original')) return;
  const made = stub(owner, { ...head, block: head.block ?? block }, recorder);
  for (const call of rest) answer({ ...call, receiver: made }, recorder);
}

function expectation({ receiver, name, args: [given], block }: Invocation, recorder: Recorder): Value | undefined {
  if (receiver?.kind !== 'term' || !/^(?:to|not_to|to_not)$/.test(name)) return undefined;
  if (receiver.name !== EXPECT && receiver.name !== ALLOW) return undefined;
  const subject = receiver.args[0] ?? NIL;
  const whole = given?.kind === 'term' ? given : matcher('satisfy');
  receives(subject, whole, block, recorder);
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

const SPEC_NAMES = new Map([
  ['equal', 'eq'],
  ['==', 'eq'],
  ['=~', 'match'],
  ['raise', 'raise_error'],
]);

/** `x.should eq 1`, `x.should == 1` and `_(x).must_equal 1` as `expect(x).to eq 1`. */
function respelled({ receiver, name, args, block }: Invocation, subject: () => Value): Invocation | undefined {
  const [, verb, rest] = /^(should(?:_not)?$|must(?=_)|wont(?=_))_?(\w*)$/.exec(name) ?? [];
  const owner = receiver?.kind === 'term' ? receiver : undefined;
  const to = (given: Value | undefined, said: string, whole: Value): Invocation => ({
    receiver: given?.kind === 'term' && given.name === EXPECT ? given : term(EXPECT, undefined, [given ?? subject()]),
    name: /^(?:should|must)$/.test(said) ? 'to' : 'not_to',
    args: [whole],
    block,
  });
  if (/^should(?:_not)?$/.test(owner?.name ?? ''))
    return to(owner!.receiver, owner!.name, matcher(SPEC_NAMES.get(name) ?? name, ...args));
  if (!verb) return undefined;
  if (!rest) return args[0]?.kind === 'term' ? to(receiver, verb, args[0]) : undefined;
  const predicate = rest === 'be' && args.length === 1 ? textOf(args[0])?.replace(/\?$/, '') : undefined;
  // A method of the application's may start with `must_` too, but not with a matcher's name after that.
  if (!MATCHER.test(SPEC_NAMES.get(rest) ?? rest) && owner?.name !== EXPECT) return undefined;
  return to(receiver, verb, predicate ? matcher(`be_${predicate}`) : matcher(SPEC_NAMES.get(rest) ?? rest, ...args));
}

/** Undefined for a call that neither checks nor stubs. `subject` gives the example's own. */
export function checkCall(call: Invocation, recorder: Recorder, subject: () => Value): Value | undefined {
  const { receiver, name, args, block } = call;
  const [first] = args;
  const expected = expectation(respelled(call, subject) ?? call, recorder);
  if (expected) return expected;
  if (/^should(?:_not)?$/.test(name)) return term(name, receiver ?? subject());
  if (/^(?:@stub|stub_request)$/.test(callsOf(receiver)[0]?.name ?? '')) return answer(call, recorder);
  if (receiver && /^(?:stubs?|expects|stub_(?:any_instance|chain)|should_(?:not_)?receive)$/.test(name)) {
    const made = stub(receiver, call, recorder);
    if (/^(?:expects|should_)/.test(name))
      check(receiver, matcher('receive', first), !name.includes('_not_'), recorder);
    // Minitest's stub lasts for its block.
    if (block && args.length > 1) {
      recorder.run(block);
      answer({ receiver: made, name: 'ends', args: [] }, recorder);
    }
    return made;
  }
  if (isMatcher(receiver)) return { ...term(name, receiver, args), block };
  if (receiver) return undefined;
  if (name === 'is_expected') return term(EXPECT, undefined, [subject()]);
  if (/^(?:expect(?:_any_instance_of)?|_|value)$/.test(name) && (first || block))
    return { ...term(EXPECT, undefined, args), block };
  if (/^allow(?:_any_instance_of)?$/.test(name)) return term(ALLOW, undefined, args);
  if (/^(?:not_)?change$/.test(name)) {
    const attribute = textOf(args[1]);
    return matcher(name, block ? recorder.run(block) : attribute ? term(attribute, first) : first);
  }
  return MATCHER.test(name) ? { ...matcher(name, ...args), block } : undefined;
}
