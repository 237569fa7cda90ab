/** The standard library, kotlin.test and coroutines. */
import { ownerOf } from '../../../model/chains.js';
import { callbackOf, contains, entry, positional } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { claim, claimOf, durationAt, lastCall } from '../contract/terms.js';
import type { Claim, Term } from '../contract/vocabulary.js';
import { enclosingCallOf } from './lambdas.js';
import { endingWith } from './matching.js';

const MILLISECONDS: Record<string, number> = {
  nanoseconds: 1e-6,
  microseconds: 1e-3,
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: 3_600_000,
  days: 86_400_000,
};
const UNITS = Object.keys(MILLISECONDS).join('|');

function lengthOfTime(call: Call): number | undefined {
  const { links } = call.chain;
  const index = links.findLastIndex(({ name }) => Object.hasOwn(MILLISECONDS, name));
  const amount = call.evaluate(ownerOf(call.chain, index < 0 ? undefined : index));
  return typeof amount === 'number' ? amount * (MILLISECONDS[links[index]?.name ?? ''] ?? 1) : undefined;
}

function kotlinTest(names: string): RegExp {
  return new RegExp(`^(?:kotlin\\.test\\.)?(?:${names})\\(\\)`);
}

function comparison(relation: '==' | '!='): (call: Call) => Claim | undefined {
  return (call) => {
    const given = lastCall(call);
    const inOrder = positional(given);
    const expected = (entry(given?.args, 'expected') ?? entry(given?.args, 'illegal'))?.value ?? inOrder.shift();
    return claim(relation, entry(given?.args, 'actual')?.value ?? inOrder[0], expected);
  };
}

/** `assertTrue(message) { condition }` has its condition last. */
function truth(relation: 'true' | 'false'): (call: Call) => Claim | undefined {
  return (call) => {
    const given = lastCall(call);
    const steps = callbackOf(given)?.steps;
    if (steps) return steps.length === 1 ? claim(relation, steps[0]) : undefined;
    return claim(relation, entry(given?.args, 'actual')?.value ?? positional(given)[0]);
  };
}

/** A bare name may as well be JUnit's, whose arguments come in another order. */
function isKotlinTest({ path, scope }: Call): boolean {
  return path.startsWith('kotlin.') || scope.file.imports.some(({ module }) => module === 'kotlin.test');
}

function leavesEarly(call: Call): boolean {
  return call.chain.links.some((link) =>
    callbackOf(link)?.steps?.some((step) => contains(step, ({ kind }) => kind === 'exit')),
  );
}

/** Another dispatcher keeps its own time, whatever the test's clock is. */
function isOnRealDispatcher({ scope }: Call): boolean {
  const enclosingCall = enclosingCallOf(scope);
  const given = enclosingCall?.chain.links[enclosingCall.index];
  const [context] = given?.name === 'withContext' ? positional(given) : [];
  return (
    context !== undefined && /^Dispatchers\.(?:Default|IO)\b/.test(scope.file.text.slice(context.start, context.end))
  );
}

/** A coroutine that pauses or collects is there to run beside the test. */
function isPrompt({ chain }: Call): boolean {
  const pauses = /^(?:delay|sleep|collect\w*)$/;
  return !contains(chain, (code) => code.kind === 'chain' && code.links.some(({ name }) => pauses.test(name)));
}

/** No builder of the test waits for a coroutine in this scope. */
const DETACHED = /(?:^|\.)GlobalScope\.(?:launch|async)\(\)$/;
const DELAY = /^(?:kotlinx\.coroutines\.(?:time\.)?)?delay\(\)$/;
const assertion = { is: 'check', style: 'assertion', when: isKotlinTest } as const;
/** These throw no assertion error, so catching one is no slip. */
const precondition = { is: 'check', native: true, caughtBy: null } as const;

export const standardTerms: Term[] = [
  { ...assertion, match: kotlinTest('assertEquals|assertSame|assertContentEquals'), claim: comparison('==') },
  { ...assertion, match: kotlinTest('assertNotEquals|assertNotSame'), claim: comparison('!=') },
  { ...assertion, match: kotlinTest('assertTrue'), claim: truth('true') },
  { ...assertion, match: kotlinTest('assertFalse'), claim: truth('false') },
  { ...assertion, match: kotlinTest('assertNull|assertNotNull|assertIs|assertIsNot|assertContains|expect') },
  { is: 'check', style: 'raises', match: kotlinTest('assertFails|assertFailsWith') },
  { is: 'check', style: 'failure', match: kotlinTest('fail'), when: isKotlinTest },
  { is: 'check', style: 'assertion', native: true, match: /^assert\(\)$/, claim: claimOf('true') },
  { ...precondition, style: 'assertion', match: /^(?:check|require)\(\)$/, claim: claimOf('true') },
  { ...precondition, style: 'query', match: /^(?:check|require)NotNull\(\)/ },
  { ...precondition, style: 'failure', match: /^error\(\)$/ },
  { is: 'todo', match: /^(?:kotlin\.)?(?:TODO|NotImplementedError)\(\)$/ },
  { is: 'print', match: /^(?:kotlin\.io\.)?print(?:ln)?\(\)$/ },

  { is: 'wait', match: DELAY, duration: durationAt(0), alwaysReal: true, when: isOnRealDispatcher },
  { is: 'wait', match: DELAY, duration: durationAt(0) },
  {
    is: 'duration',
    match: new RegExp(`\\.(?:${UNITS}|inWholeMilliseconds|toJavaDuration\\(\\)|toLong\\(\\))$`),
    milliseconds: lengthOfTime,
  },

  { is: 'runs', how: 'polled', match: endingWith('repeat|forEach'), when: leavesEarly },
  { is: 'runs', how: 'later', match: DETACHED, when: isPrompt },
  { is: 'runs', how: 'aside', match: endingWith('launch|async|thread|flow|channelFlow|callbackFlow|produce') },
  {
    is: 'runs',
    how: 'inline',
    match: endingWith(
      'let|also|apply|run|with|use|useLines|repeat|forEach|forEachIndexed|synchronized|withLock|measureTime|measureTimeMillis|' +
        'runBlocking|runTest|runBlockingTest|withContext|withTimeout|coroutineScope|supervisorScope|testApplication',
    ),
  },
  {
    is: 'possible-check',
    match: /\bCompletableDeferred(?:\(\))?\.await\(\)$/,
    why: 'the test hangs unless the signal comes',
  },
  { is: 'possible-check', match: endingWith('getOrThrow'), why: 'it throws when the result is a failure' },
];
