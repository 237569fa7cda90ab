/** Waits, output, and calls that run closures. */
import type { Code } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, durationAt, lastCall } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { labelledWith, testFunction } from './checks.js';

const SECOND = 1000;
const UNITS = { seconds: SECOND, milliseconds: 1, microseconds: 1e-3, nanoseconds: 1e-6 };
const CONSTANTS = { NSEC_PER_SEC: 1e9, NSEC_PER_MSEC: 1e6, NSEC_PER_USEC: 1e3, USEC_PER_SEC: 1e6, MSEC_PER_SEC: 1e3 };
const SYSTEM = String.raw`^(?:(?:Foundation|Darwin|Glibc)\.)?`;
const TASK_SLEEP = /^~?(?:_Concurrency\.)?Task\.sleep\(\)$/;

/** How far ahead a date is: `Date(timeIntervalSinceNow: 1)`, `Date().addingTimeInterval(1)`, `.now + 1`. */
function timeUntil(call: Call, unit = SECOND): number | undefined {
  const date = argument(call, 0);
  let amount: Code | undefined;
  if (date?.kind === 'operation' && date.operator === '+') amount = date.operands[1];
  else if (date?.kind === 'chain') amount = date.links.at(-1)?.args?.[0];
  const count = call.evaluate(amount?.kind === 'labelled' ? amount.value : amount);
  return typeof count === 'number' ? count * unit : undefined;
}

/** An expectation that is made in the call itself is never fulfilled, so the whole timeout passes. */
function waitsForNothing(call: Call): boolean {
  const list = argument(call, 0);
  const [only, second] = list?.kind === 'collection' ? list.items : [];
  const last = only?.kind === 'chain' && !second ? only.links.at(-1) : undefined;
  return (
    /^(?:XCTestExpectation|expectation|\.init)$/.test(last?.name ?? '') &&
    last?.args !== undefined &&
    last.args.length <= 1
  );
}

/** Whether the test ends right after it starts the work, so that nothing can be waiting for it. */
function endsTheTest({ scope, chain }: Call): boolean {
  const { owner } = scope;
  if (owner?.kind !== 'routine' || scope.steps.at(-1) !== chain) return false;
  const isExample =
    !owner.name &&
    /\b[fx]?it\(.*\)\s*$/.test(scope.file.text.slice(scope.file.text.lastIndexOf('\n', owner.start), owner.start));
  const isTest =
    isExample || owner.name?.startsWith('test') || owner.annotations.some(({ links }) => links[0]?.name === 'Test');
  const defers = scope.steps.some((step) => step.kind === 'block' && step.role === 'deferred');
  const signals = contains(chain, (part) => part.kind === 'chain' && part.links.some(({ name }) => name === 'fulfill'));
  return Boolean(isTest) && !defers && !signals;
}

const BESIDE = /^~?Task(?:\.detached|\.init)?\(\)$|\.async(?:After)?\(\)$|^~?Thread(?:\.detachNewThread)?\(\)$/;

export const effectTerms: Term[] = [
  { match: new RegExp(`${SYSTEM}sleep\\(\\)$`), is: 'wait', duration: durationAt(0, SECOND) },
  { match: new RegExp(`${SYSTEM}usleep\\(\\)$`), is: 'wait', duration: durationAt(0, UNITS.microseconds) },
  {
    match: /^~?Thread\.sleep\(\)$/,
    is: 'wait',
    duration: durationAt(0, SECOND),
    when: labelledWith('forTimeInterval'),
  },
  {
    match: /^~?(?:Thread\.sleep|RunLoop\.(?:current|main)\.run)\(\)$/,
    is: 'wait',
    duration: timeUntil,
    when: labelledWith('until'),
  },
  { match: TASK_SLEEP, is: 'wait', duration: durationAt(0), when: labelledWith('for') },
  { match: TASK_SLEEP, is: 'wait', duration: (call) => timeUntil(call, 1), when: labelledWith('until') },
  {
    match: TASK_SLEEP,
    is: 'wait',
    duration: durationAt(0, UNITS.nanoseconds),
    when: (call) => lastCall(call)?.args?.[0]?.kind !== 'labelled',
  },
  ...Object.entries(UNITS).map(([label, unit]): Term => {
    return { match: TASK_SLEEP, is: 'wait', duration: durationAt(0, unit), when: labelledWith(label) };
  }),
  {
    match: /^(?:Continuous|Suspending)Clock\(\)\.sleep\(\)$/,
    is: 'wait',
    duration: durationAt(0),
    when: labelledWith('for'),
  },
  {
    match: /^~?XCTWaiter(?:\(\))?\.(?:wait|fulfillment)\(\)$/,
    is: 'wait',
    duration: durationAt(1, SECOND),
    when: waitsForNothing,
  },
  ...Object.entries(UNITS).map(([name, unit]): Term => {
    return {
      match: new RegExp(`^(?:~?Duration)?\\.${name}\\(\\)$`),
      is: 'duration',
      milliseconds: durationAt(0, unit),
    };
  }),
  // These are plain numbers, of which a wait's amount is made.
  ...Object.entries(CONSTANTS).map(([name, value]): Term => {
    return { match: new RegExp(`^${name}$`), is: 'duration', milliseconds: () => value };
  }),
  {
    match: /^~?(?:U?Int(?:32|64)?|Double|TimeInterval|useconds_t)\(\)$/,
    is: 'duration',
    milliseconds: durationAt(0),
    when: (call) => lastCall(call)?.args?.[0]?.kind !== 'labelled',
  },

  {
    match: /^(?:Swift\.|Foundation\.)?(?:print|debugPrint|dump|customDump|NSLog)\(\)$/,
    is: 'print',
    when: (call) => !labelledWith('to')(call),
  },
  {
    match: /^raise\(\)$/,
    is: 'breakpoint',
    when: (call) => /\bSIGTRAP\b/.test(call.scope.file.text.slice(call.chain.start, call.chain.end)),
  },

  { match: /\.(?:waitForAll|waitUntilAllOperationsAreFinished|checkCancellation)\(\)$/, is: 'inert' },
  { match: BESIDE, is: 'runs', how: 'later', when: endsTheTest },
  { match: BESIDE, is: 'runs', how: 'aside' },
  { match: /\.addTask\(\)$|\.addOperation\(\)$/, is: 'runs', how: 'aside' },
  {
    match: testFunction(
      'confirmation|withDependencies|autoreleasepool|withExtendedLifetime|withMainSerialExecutor|withSnapshotTesting|XCTContext\\.runActivity|MainActor\\.run',
    ),
    is: 'runs',
    how: 'inline',
  },
];
