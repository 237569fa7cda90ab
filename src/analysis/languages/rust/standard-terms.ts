/** The standard library and the async runtimes. */
import type { Code } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import { textHas } from '../contract/file-text.js';
import type { Call } from '../contract/names.js';
import { argument, claimOf, durationAt, lastCall, reasonOf } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';

const deniesUnused = textHas(/#!?\[(?:deny|forbid)\([^)]*\b(?:warnings|unused(?:_variables|_imports)?)\b/);

const UNITS: Record<string, number> = {
  nanos: 1e-6,
  micros: 1e-3,
  millis: 1,
  secs: 1000,
  mins: 60_000,
  hours: 3_600_000,
};
const FROM_UNIT = /^from_([a-z]+)(?:_f\d+)?$/;

function inUnitOf(constructor: string | undefined, call: Call): number | undefined {
  const unit = UNITS[FROM_UNIT.exec(constructor ?? '')?.[1] ?? ''];
  return unit === undefined ? undefined : durationAt(0, unit)(call);
}

function secondsAndNanos(call: Call): number | undefined {
  const [seconds, nanos] = [durationAt(0, 1000)(call), durationAt(1, 1e-6)(call)];
  return seconds === undefined || nanos === undefined ? undefined : seconds + nanos;
}

/** The constructor behind a shorthand such as `fn ms(n: u64) -> Duration { Duration::from_millis(n) }`. */
function wrappedConstructor({ target }: Call): string | undefined {
  const link = target.kind === 'external' && target.path.includes('Duration.') ? target.links.at(-1) : undefined;
  return /^[a-z]/.test(bareName(link?.args?.[0]) ?? '') ? link?.name : undefined;
}

/** Nothing but `Ok(())` comes after the call, so nothing waits for what it starts. */
function endsTheTest({ chain, scope: { owner, steps } }: Call): boolean {
  if (owner?.kind !== 'routine' || !owner.modifiers.includes('test-only') || owner.annotations.length === 0)
    return false;
  return (
    chain.links.at(-1)?.name === 'spawn' &&
    steps.findLast((step) => step.kind !== 'chain' || step.links[0]?.name !== 'Ok') === chain
  );
}

const ASSERTION = { is: 'check', style: 'assertion', native: true } as const;

export const standardTerms: Term[] = [
  { match: /^@unpolled\(\)$/, is: 'runs', how: 'unawaited' },
  { match: /^@/, is: 'inert' },
  { match: /^(?:debug_|prop_)?assert!\(\)/, ...ASSERTION, claim: claimOf('true') },
  { match: /^(?:debug_|prop_)?assert_eq!\(\)/, ...ASSERTION, claim: claimOf('==') },
  { match: /^(?:debug_|prop_)?assert_ne!\(\)/, ...ASSERTION, claim: claimOf('!=') },
  { match: /^(?:ensure|try)!\(\)/, ...ASSERTION, caughtBy: null },
  { match: /^(?:todo|unimplemented)!\(\)/, is: 'todo' },
  {
    match: /^panic!\(\)$/,
    is: 'todo',
    when: (call) =>
      call.scope.steps.length === 1 && /^(?:todo|unimplemented|not (?:yet )?implemented)\b/i.test(reasonOf(call) ?? ''),
  },
  {
    match: /^(?:std\.)?process\.(?:exit|abort)\(\)$/,
    is: 'check',
    style: 'failure',
    native: true,
    caughtBy: null,
    when: (call) => call.evaluate(argument(call, 0)) !== 0,
  },
  // Rust has no skip at run time, so a test says so and returns.
  { match: /^e?print(?:ln)?!\(\)$/, is: 'inert', when: (call) => /\bskip/i.test(reasonOf(call) ?? '') },
  {
    match: /^(?:e?print(?:ln)?|dbg)!\(\)$/,
    is: 'print',
    needed: (call) => deniesUnused(call.scope.file) || dropsAValue(call),
  },
  // Code that is made to panic on purpose unwraps on its way there, so a caught unwrap is no fault.
  {
    match: /^.*\.(?:unwrap|unwrap_err|expect|expect_err|@try)\(\)/,
    is: 'check',
    style: 'query',
    native: true,
    caughtBy: null,
  },
  { match: /(?:^|\.)resume_unwind\(\)/, is: 'check', style: 'failure', native: true },

  { match: /^(?:std\.)?thread\.sleep(?:_ms)?\(\)$/, is: 'wait', duration: durationAt(0), alwaysReal: true },
  {
    match:
      /^(?:(?:tokio|actix_rt|actix_web\.rt)\.time\.(?:sleep|delay_for)|async_std\.task\.sleep|(?:smol|async_io)\.Timer\.after|futures_timer\.Delay\.new)\(\)$/,
    is: 'wait',
    duration: durationAt(0),
    async: true,
  },
  {
    match: /(?:^|\.)Duration\.from_\w+\(\)$/,
    is: 'duration',
    milliseconds: (call) => inUnitOf(lastCall(call)?.name, call),
  },
  { match: /(?:^|\.)Duration\.new\(\)$/, is: 'duration', milliseconds: secondsAndNanos },
  {
    match: /^~\w+\(\)$/,
    is: 'duration',
    when: (call) => lastCall(call)?.args?.length === 1 && wrappedConstructor(call) !== undefined,
    milliseconds: (call) => inUnitOf(wrappedConstructor(call), call),
  },
  { match: /(?:^|[.~])time\.pause\(\)|^turmoil\.Builder\b/, is: 'virtual-clock' },
  { match: /\.start_paused\(\)/, is: 'virtual-clock', when: (call) => call.evaluate(argument(call, 0)) !== false },

  {
    match: /(?:^|[.~])(?:block_on|run_until|catch_unwind)\(\)$|^(?:std\.)?thread\.scope\(\)$/,
    is: 'runs',
    how: 'inline',
  },
  {
    match: /^(?:tokio(?:\.task)?|async_std\.task|(?:std\.)?thread)\.spawn\(\)$/,
    is: 'runs',
    how: 'later',
    when: endsTheTest,
  },
  { match: /(?:^|[.~])spawn(?:_blocking|_local)?\(\)$/, is: 'runs', how: 'aside' },
];

/** `dbg!(sender);` takes its argument and drops it. One that is borrowed, or named again later, was not moved. */
function dropsAValue(call: Call): boolean {
  const { name, args = [] } = lastCall(call) ?? {};
  const { file, owner } = call.scope;
  const rest = file.text.slice(call.chain.end, owner?.end);
  const isMoved = (given: Code): boolean => {
    if (given.kind === 'literal' || file.text[given.start - 1] === '&') return false;
    const variable = bareName(given);
    return !variable || call.scope.declarations(variable).length > 1 || !rest.split(/\W+/).includes(variable);
  };
  return name === 'dbg!' && args.some(isMoved);
}
