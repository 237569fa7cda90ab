/** Skips, waits, output, and how functions that are handed over come to run. */
import { contains, positional } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { durationAt, lastCall } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { receiverOf } from './calls.js';

const UNITS = Object.entries({
  Ticks: 1e-4,
  Microseconds: 1e-3,
  Milliseconds: 1,
  Seconds: 1000,
  Minutes: 60_000,
  Hours: 3_600_000,
  Days: 86_400_000,
});
/** What the arguments of `new TimeSpan(…)` count, by their number. */
const TIME_SPAN_PARTS = new Map([
  [1, [1e-4]],
  [3, [3_600_000, 60_000, 1000]],
  [4, [86_400_000, 3_600_000, 60_000, 1000]],
  [5, [86_400_000, 3_600_000, 60_000, 1000, 1]],
]);

function constructedTimeSpan(call: Call): number | undefined {
  const given = positional(lastCall(call)).map((part) => call.evaluate(part));
  const units = TIME_SPAN_PARTS.get(given.length);
  if (!units || given.some((part) => typeof part !== 'number')) return undefined;
  return units.reduce((sum, unit, index) => sum + unit * Number(given[index]), 0);
}

function isThrown({ chain, scope }: Call): boolean {
  return /\bthrow\s+$/.test(scope.file.text.slice(Math.max(0, chain.start - 20), chain.start));
}

/** A delay that is given a `TimeProvider` follows that clock, and an endless one waits to be cancelled. */
function isRealAndFinite(call: Call): boolean {
  const [length, second] = lastCall(call)?.args ?? [];
  const { text } = call.scope.file;
  if (length && /Infinite|MaxValue|^-1$/.test(text.slice(length.start, length.end))) return false;
  if (!second) return true;
  const clock = text.slice(second.start, second.end);
  return /token|cancel|TimeProvider\.System/i.test(clock) || !/time|clock|provider|fake/i.test(clock);
}

/** A task that pauses stands for slow work, and its pause is not the test's. */
function isPrompt({ chain, scope }: Call): boolean {
  return !/Sleep|Delay|Wait/.test(scope.file.text.slice(chain.start, chain.end));
}

const durations: Term[] = [
  ...UNITS.flatMap(([name, unit]): Term[] => [
    {
      is: 'duration',
      match: new RegExp(String.raw`^(?:System\.)?TimeSpan\.From${name}\(\)$`),
      milliseconds: durationAt(0, unit),
    },
    {
      // FluentAssertions and Humanizer: `2.Seconds()`.
      is: 'duration',
      match: new RegExp(String.raw`^~\w*\.${name}\(\)$`),
      milliseconds(call) {
        const amount = call.evaluate(receiverOf(call.chain, 1));
        return typeof amount === 'number' ? amount * unit : undefined;
      },
    },
  ]),
  { is: 'duration', match: /^(?:System\.)?TimeSpan\(\)$/, milliseconds: constructedTimeSpan },
  { is: 'duration', match: /^(?:System\.)?TimeSpan\.Zero$/, milliseconds: () => 0 },
];

export const effectTerms: readonly Term[] = [
  { is: 'skip', match: /^~?(?:\w+\.)*(?:Assert\.(?:Skip|Ignore|Inconclusive)|Skip\.Test)\(\)$/ },
  {
    is: 'skip',
    match: /(?:^~?|\.)(?:Skip(?:Test)?|Ignore|(?:Assert)?Inconclusive)Exception(?:\.ForSkip)?\(\)$/,
    when: isThrown,
  },
  {
    is: 'conditional-skip',
    match: /^~?(?:\w+\.)*(?:Assert\.Skip(?:When|Unless)|Skip\.(?:If(?:Not)?|When|Unless)|Assume\.That)\(\)$/,
  },
  { is: 'todo', match: /^(?:System\.)?NotImplementedException\(\)$/, when: isThrown },

  {
    is: 'wait',
    match: /^(?:System\.Threading\.)?Thread\.Sleep\(\)$/,
    duration: durationAt(0),
    alwaysReal: true,
    when: isRealAndFinite,
  },
  {
    is: 'wait',
    match: /^(?:System\.Threading\.Tasks\.)?Task\.Delay\(\)$/,
    duration: durationAt(0),
    async: true,
    alwaysReal: true,
    when: isRealAndFinite,
  },
  { is: 'wait', match: /\.WaitForTimeoutAsync\(\)$/, duration: durationAt(0), async: true, alwaysReal: true },
  ...durations,

  {
    is: 'print',
    match: /^(?:System\.)?Console\.(?:Out\.|Error\.)?Write(?:Line)?(?:Async)?\(\)$/,
    needed: waitsForATask,
  },
  { is: 'print', match: /^(?:System\.Diagnostics\.)?Debug\.(?:Write(?:Line)?|Print)\(\)$/, needed: waitsForATask },
  { is: 'breakpoint', match: /^(?:System\.Diagnostics\.)?Debugger\.(?:Break|Launch)\(\)$/ },
  { is: 'breakpoint', match: /(?:^I?Page|^this\.Page|\.NewPageAsync\(\))\.PauseAsync\(\)$/ },
  {
    is: 'captures-output',
    match: /^(?:System\.)?Console\.Set(?:Out|Error)\(\)$|(?:^|\.)(?:Trace|Debug)\.Listeners\.Add\(\)$/,
  },

  { is: 'runs', how: 'later', match: /(?:^|\.)Task\.(?:Run|Factory\.StartNew)\(\)$/, when: isPrompt },
  {
    is: 'runs',
    how: 'aside',
    match: /(?:^|\.)(?:Task\.Run|Task\.Factory\.StartNew|Thread|ThreadPool\.QueueUserWorkItem|Timer)\(\)$/,
  },
  { is: 'runs', how: 'later', match: /\.ContinueWith\(\)$/ },
  {
    is: 'runs',
    how: 'unawaited',
    match: /^Parallel\.(?:For|ForEach)\(\)$|(?:^List(?:\(\))?|\.ToList\(\)|^Array)\.ForEach\(\)$/,
  },
  {
    is: 'runs',
    how: 'polled',
    match: /\.(?:SpinUntil|Until|WaitFor(?:Assertion|State)(?:Async)?)\(\)$|(?:^|\.)Await(?:Assert|Condition)\w*\(\)$/,
  },
];

function waitsForATask({ chain }: Call): boolean {
  return contains(chain, (part) => part.kind === 'chain' && part.links.some(({ name }) => name === 'Result'));
}
