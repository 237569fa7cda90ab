/** The calls that skip, wait, print or run other code. */
import { callbackOf, entry, positional, unlabelled } from '../../../model/traverse.js';
import { textHas } from '../contract/file-text.js';
import type { Call } from '../contract/names.js';
import { argument, durationAt, lastCall, reasonOf } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';

export const SKIP =
  /^(?:pytest\.skip\(\)|pytest\.skip\.Exception(?:\(\))?|this\.skipTest\(\)|(?:[\w.]+\.)?SkipTest(?:\(\))?)$/;

const PATCH = /(?:^|[.~])(?:patch(?:ing)?(?:\.object)?|setattr)\(\)(?:\.start\(\))?$/;

const STREAM_REPLACED = /\bsys\.std(?:out|err)\s*=[^=]/;
const replacesAStream = textHas(STREAM_REPLACED);

/** The dotted name that a patch replaces: `patch('time.sleep')` and `setattr(time, 'sleep', …)` are the same. */
function patchedName(call: Call): string {
  if (!PATCH.test(call.path)) return '';
  const [owner, member] = positional(call.links.findLast(({ args }) => args?.length));
  // With a member's name beside it the owner is an object, and evaluating that would open production code.
  const namesAMember = owner?.kind === 'chain' && member?.kind === 'literal' && typeof member.value === 'string';
  const whole = namesAMember ? undefined : call.evaluate(owner);
  if (typeof whole === 'string') return whole;
  return `${owner?.kind === 'chain' ? owner.links.at(-1)?.name : ''}.${call.evaluate(member)}`;
}

export function patchesSleep(call: Call): boolean {
  return patchedName(call).endsWith('.sleep');
}

export function patchesOutput(call: Call): boolean {
  return /(?:^|\.)(?:sys\.std(?:out|err)|builtins\.print)$/.test(patchedName(call));
}

/** The routine has put something in place of the stream by now. */
function isRedirected({ scope, chain }: Call): boolean {
  return STREAM_REPLACED.test(scope.file.text.slice(scope.owner?.start, chain.start));
}

/** `print(x, file=log)` writes data. */
function printsToConsole(call: Call): boolean {
  if (isRedirected(call)) return false;
  const { args } = lastCall(call) ?? {};
  const stream = (entry(args, 'file') ?? entry(args, 'stream'))?.value;
  return !stream || /^sys\.std(?:out|err)$/.test(call.scope.file.text.slice(stream.start, stream.end));
}

function isEventWait(call: Call): boolean {
  const given = lastCall(call)?.args?.map(unlabelled) ?? [];
  return given.length === 1 && call.chain.links.some(({ name }) => name === 'Event');
}

/** The error is raised by a statement of the routine itself, and is not, say, a stub's `side_effect`. */
function isRaisedAtOnce({ scope, chain }: Call): boolean {
  return scope.steps.some((step) => step.kind === 'exit' && step.how === 'throw' && step.value === chain);
}

/** The routine does nothing but fail, and says that it is yet to be written. */
function isPlaceholder(call: Call): boolean {
  const { steps } = call.scope;
  if (steps.length !== 1 || steps[0] !== call.chain) return false;
  const fails = call.path !== '@assert()' || call.evaluate(argument(call, 0)) === false;
  const saysSo = /^(?:todo|not (?:yet )?implemented|unimplemented)\b/i.test(reasonOf(call) ?? '');
  return fails && saysSo;
}

/** A statement of its own, in a file that does not replace the stream. */
function writesToConsole(call: Call): boolean {
  return call.scope.steps.includes(call.chain) && !replacesAStream(call.scope.file);
}

export const placeholderTerm: Term = {
  match: /^(?:(?:this|pytest)\.fail|@assert)\(\)$/,
  is: 'todo',
  when: isPlaceholder,
};

const seconds = durationAt(0, 1000);

export const effectTerms: Term[] = [
  { match: SKIP, is: 'skip' },
  { match: /^pytest\.importorskip\(\)/, is: 'conditional-skip' },
  { match: /^pytest\.xfail\(\)$/, is: 'expected-failure' },
  { match: /^NotImplementedError(?:\(\))?$/, is: 'todo', when: isRaisedAtOnce },

  { match: /^(?:time|gevent(?:\.time)?|eventlet(?:\.greenthread)?)\.sleep\(\)$/, is: 'wait', duration: seconds },
  { match: /^(?:asyncio|trio|anyio|curio|tornado\.gen)\.sleep\(\)$/, is: 'wait', async: true, duration: seconds },
  // Nobody else holds an event that is made on the spot, so nobody can set it.
  { match: /^threading\.Event\(\)\.wait\(\)$/, is: 'wait', duration: seconds, when: isEventWait },
  {
    match: /^(?:threading|asyncio)\.(?:Event|Barrier)\(\)\.wait\(\)$/,
    is: 'possible-check',
    when: (call) => !argument(call, 0),
    why: 'the test hangs unless the signal comes',
  },
  { match: /\.wait_for_timeout\(\)$|\.QTest\.qWait\(\)$|\.QtBot\.wait\(\)$/, is: 'wait', duration: durationAt(0) },

  { match: PATCH, is: 'virtual-clock', when: patchesSleep },
  { match: /^(?:trio\.testing\.MockClock|aiotools\.[\w.]*VirtualClock|sleepfake\.SleepFake)\(\)/, is: 'virtual-clock' },
  { match: PATCH, is: 'captures-output', when: patchesOutput },
  { match: /(?:^|[.~])(?:redirect_std(?:out|err)|captured_(?:std\w+|output)|readouterr)\(\)/, is: 'captures-output' },

  {
    match: /^(?:print|pprint\.pp(?:rint)?|rich\.print|icecream\.ic|devtools\.debug)\(\)$/,
    is: 'print',
    when: printsToConsole,
    // The second argument is the stream.
    needed: (call) => call.path.startsWith('pprint.') && positional(lastCall(call)).length > 1,
  },
  { match: /^sys\.std(?:out|err)\.write\(\)$/, is: 'print', when: writesToConsole },
  {
    match: /^(?:breakpoint|(?:i?pdb|pudb|pdbp|web_pdb|pytest)\.set_trace|IPython\.embed|debugpy\.breakpoint)\(\)$/,
    is: 'breakpoint',
  },
  { match: /(?:^~(?:\w+\.)?page|^playwright\.\S*[pP]age(?:\(\))?)\.pause\(\)$/, is: 'breakpoint' },

  { match: /^(?:this\.subTest|pytest\.Subtests\.test)\(\)$/, is: 'runs', how: 'subtest' },
  { match: /^(?:asyncio|trio|anyio)\.run\(\)$|\.run_until_complete\(\)$/, is: 'runs', how: 'inline' },
  { match: /^(?:polling2?\.poll|tenacity\.\w+)\(\)$/, is: 'runs', how: 'polled' },
  {
    match: /^(?:threading\.(?:Thread|Timer)|multiprocessing\.Process|(?:gevent|eventlet)\.spawn\w*)\(\)/,
    is: 'runs',
    how: 'aside',
  },
  {
    match: /^(?:(?:unittest\.)?mock|pytest_mock\.\w+)\.(?:\w*Mock|patch(?:\.\w+)?)\(\)$/,
    is: 'runs',
    how: 'aside',
    when: (call) => callbackOf(lastCall(call)) !== undefined,
  },
  { match: /^pytest\.MonkeyPatch\.setattr\(\)$/, is: 'runs', how: 'aside' },
];
