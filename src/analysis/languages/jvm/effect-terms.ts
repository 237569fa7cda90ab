/** Skips, waits, printing, and calls that run the functions they are given. */
import type { Code, Handler } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { argument, durationAt, lastCall, reasonOf } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { argumentCount, staticCall, uses } from './patterns.js';

const ASSUMES = String.raw`Assume|\w*Assumptions|TruthJUnit`;
const UNWRITTEN =
  /^\W*(?:todo\b|(?:test )?(?:is )?not (?:yet )?implemented(?: yet)?\W*$|implement me|the test case is a prototype)/i;
const UNITS = new Map([
  ['nanos', 1e-6],
  ['nanoseconds', 1e-6],
  ['microseconds', 1e-3],
  ['millis', 1],
  ['milliseconds', 1],
  ['seconds', 1000],
  ['minutes', 60_000],
  ['hours', 3_600_000],
  ['days', 86_400_000],
]);
const TIME_UNIT = String.raw`(?:^|\.)(?:(?:NANO|MICRO|MILLI)?SECONDS|MINUTES|HOURS|DAYS)`;
const STAGE = String.raw`\.(?:then(?:Accept|Apply|Run|Compose|Combine|AcceptBoth)|whenComplete)(?:Async)?\(\)$|(?:^|\.)CompletableFuture\.(?:run|supply)Async\(\)$`;

function scaled(call: Call, amount: Code | undefined, unit: string | undefined): number | undefined {
  const value = call.evaluate(amount);
  const factor = UNITS.get(unit?.toLowerCase() ?? '');
  return typeof value === 'number' && factor ? value * factor : undefined;
}

/** `SECONDS.sleep(2)`, `SECONDS.toMillis(2)` */
function inReceiverUnit(call: Call): number | undefined {
  return scaled(call, argument(call, 0), /\b(\w+)\.\w+\(\)$/.exec(call.path)?.[1]);
}

/** An amount and its unit, or one duration. */
function inGivenUnit(call: Call): number | undefined {
  const unit = argument(call, 1);
  if (!unit) return durationAt(0)(call);
  return scaled(call, argument(call, 0), unit.kind === 'chain' ? unit.links.at(-1)?.name : undefined);
}

function ofDuration(call: Call): number | undefined {
  const maker = call.links.find(({ name, args }) => args && name.startsWith('of'));
  return scaled(call, maker?.args?.[0], maker?.name.slice('of'.length));
}

function neverHolds(call: Call): boolean {
  const never = call.path.endsWith('assumeFalse()');
  return [argument(call, 0), argument(call, 1)].some((given) => given?.kind === 'literal' && given.value === never);
}

/** A future keeps what its callback throws until something asks for the result. */
function isLeftAlone({ chain }: Call): boolean {
  return (
    chain.links.slice(
      chain.links.findLastIndex(({ name }) => /^(?:then|whenComplete|(?:run|supply)Async)/.test(name)) + 1,
    ).length === 0
  );
}

/** A helper that wraps a checked exception does no more than one that declares it. */
function passesOnAnException({ chain, scope }: Call): boolean {
  if (!scope.owner?.name || scope.owner.annotations.length > 0 || scope.owner.name.startsWith('test')) return false;
  const holdsIt = ({ start, end, types }: Handler): boolean =>
    start < chain.start && chain.end < end && !types.some((type) => /Throwable|Error|Timeout|Execution/.test(type));
  return scope.steps.some((step) => contains(step, (code) => code.kind === 'attempt' && code.handlers.some(holdsIt)));
}

/** A task that sleeps stands for slow work, and its sleep is not the test's. */
function isPrompt({ chain }: Call): boolean {
  return !contains(chain, (code) => code.kind === 'chain' && code.links.some(({ name }) => /sleep/i.test(name)));
}

export const effectTerms: Term[] = [
  {
    is: 'possible-check',
    match: /\b(?:CountDownLatch|CyclicBarrier)(?:\(\))?\.await\(\)$/,
    when: ({ chain }) => !chain.links.at(-1)?.args?.length,
    why: 'the test hangs unless the signal comes',
  },
  { match: /(?:^|\.)(?:Runtime|UncheckedIO|IllegalState)Exception\(\)$/, when: passesOnAnException, is: 'inert' },
  { match: staticCall(ASSUMES, 'assume(?:True|False)'), when: neverHolds, is: 'skip' },
  {
    match: /(?:^|\.)(?:Assumptions\.abort|SkipException|TestAbortedException|AssumptionViolatedException)\(\)$/,
    is: 'skip',
  },
  {
    match: staticCall(ASSUMES, String.raw`assume(?:True|False|That\w*|NotNull|NoException)?`, String.raw`\(\).*`),
    is: 'conditional-skip',
  },
  {
    match: /^(?!~)(?:.*\.)?(?:fail|UnsupportedOperationException|NotImplementedException)\(\)$/,
    when: (call) => call.scope.steps.length === 1 && UNWRITTEN.test(reasonOf(call) ?? ''),
    is: 'todo',
  },

  {
    match:
      /^(?:java\.lang\.)?Thread(?:\.currentThread\(\))?\.sleep\(\)$|(?:^|\.)(?:SystemClock|Selenide|ThreadUtils)\.sleep(?:Quietly)?\(\)$/,
    is: 'wait',
    duration: durationAt(0),
    alwaysReal: true,
    when: (call) => !call.path.includes('SystemClock') || !uses(/^org\.robolectric\b/)(call),
  },
  { match: new RegExp(String.raw`${TIME_UNIT}\.sleep\(\)$`), is: 'wait', duration: inReceiverUnit, alwaysReal: true },
  {
    match: staticCall('Uninterruptibles', 'sleepUninterruptibly'),
    is: 'wait',
    duration: inGivenUnit,
    alwaysReal: true,
  },
  { match: staticCall('LockSupport', 'parkNanos'), is: 'wait', duration: durationAt(0, 1e-6), alwaysReal: true },
  {
    match: /^sleep\(\)$/,
    when: uses(/^com\.codeborne\.selenide\b/),
    is: 'wait',
    duration: durationAt(0),
    alwaysReal: true,
  },
  { match: /\.waitForTimeout\(\)$/, when: uses(/^com\.microsoft\.playwright\b/), is: 'wait', duration: durationAt(0) },
  { match: /(?:^|\.)Duration\.of[A-Z]\w+\(\)(?:\.toMillis\(\))?$/, is: 'duration', milliseconds: ofDuration },
  { match: new RegExp(String.raw`${TIME_UNIT}\.toMillis\(\)$`), is: 'duration', milliseconds: inReceiverUnit },

  {
    match:
      /^(?:java\.lang\.)?(?:System\.(?:out|err)\.(?:print(?:ln|f)?|format)|Thread\.dumpStack|IO\.print(?:ln)?)\(\)$/,
    is: 'print',
  },
  { match: /\.printStackTrace\(\)$/, when: (call) => argumentCount(call) === 0, is: 'print' },
  { match: /(?:^|\.)Debug\.waitForDebugger\(\)$/, is: 'breakpoint' },
  { match: /(?:[pP]age|newPage\(\))\.pause\(\)$/, when: uses(/^com\.microsoft\.playwright\b/), is: 'breakpoint' },
  {
    match: /^(?:java\.lang\.)?System\.set(?:Out|Err)\(\)$|(?:^|\.)tapSystem(?:Out|Err)\w*\(\)$/,
    is: 'captures-output',
  },

  { match: staticCall(String.raw`DynamicTest|${ASSUMES}`, 'dynamicTest|assumingThat'), is: 'runs', how: 'subtest' },
  {
    match: /\.(?:forEach|forEachOrdered|forEachRemaining|ifPresent|ifPresentOrElse)\(\)$/,
    when: ({ path }) => !/assert|verify/.test(path),
    is: 'runs',
    how: 'inline',
  },
  {
    match: new RegExp(STAGE),
    when: (call) => isLeftAlone(call) && isPrompt(call) && !/assert|verify|when\(/.test(call.path),
    is: 'runs',
    how: 'later',
  },
  {
    match:
      /^(?:java\.lang\.)?Thread\(\)(?:\.start\(\))?$|(?:Executors\.\w+\(\)|ExecutorService)\.(?:submit|execute)\(\)$/,
    when: (call) => isPrompt(call) && /^(?:start|submit|execute)$/.test(lastCall(call)?.name ?? ''),
    is: 'runs',
    how: 'later',
  },
  {
    match:
      /^(?:java\.lang\.)?Thread\(\)$|(?:^|\.)Thread\.startVirtualThread\(\)$|(?:Executors\.\w+\(\)|ExecutorService|Executor)\.(?:submit|execute|schedule\w*)\(\)$/,
    is: 'runs',
    how: 'aside',
  },
];
