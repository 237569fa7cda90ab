/** Describes a test's checks when all of them are of calls to doubles. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import { append } from '../../../model/group.js';
import { ownerOf } from '../../../model/chains.js';
import type { CallChecks } from '../../../model/doubles.js';
import { HelperSearch } from '../behaviour/helper-search.js';
import { isOwnFlow, traceOf } from '../behaviour/trace.js';
import type { Linker } from '../linker.js';
import { isSelf } from '../names/scope.js';
import { dropsResult, mentions } from './flow.js';
import { type Key, keyOf, keyOfReference, spell, startsWith, writtenEndOf } from './keys.js';
import type { LiveDouble } from './live.js';
import {
  CALLBACK_NAME,
  carriesNoData,
  dataPassed,
  methodsOfSubject,
  returnsAValue,
  sourcesOf,
  usesAnswerOf,
} from './production.js';
import type { Timeline } from './timeline.js';
import type { Step } from './steps.js';
import { verifies } from './uses.js';

type Verified = Pick<DoubleUse & { does: 'verify' }, 'arguments' | 'count'> & { key: Key };

/** A double's record of its calls: `m.call_count`, `spy.calledOnce`, `tax.percentCallCount`, `didCallSave`. */
const RECORD =
  /^(?:did_?call|was_?called)?(.*?)_?(?:calls?_?count|(?:was_?)?called(?:_?once)?|invoked|invocation_?count)$|^did_?call_?(.+)$/i;

const ARGUMENTS_RECORD = /^(?:(?:call|await)_args(?:_list)?|mock\.(?:calls|lastCall))$/;

/** A factory that is verified beside another double shows which collaborator did the work. */
const MAKES = /^(?:create|build|new[A-Z]\w*)$/;
/** Before the last step, these only prepare it. */
const ARRANGES = /^(?:set|given|stub|mock|prepare|arrange|Given|Arrange)(?:[A-Z_]|up)/;

export function isOfCalls(linker: Linker, check: Step): boolean {
  return check.uses.some(verifies) || verifiedBy(linker, check) !== undefined;
}

/** What a check verifies, when it is of calls. */
function verifiedBy(linker: Linker, check: Step): Verified[] | undefined {
  if (check.uses.some(verifies)) {
    return check.uses
      .filter((use) => use.does === 'verify')
      .map((use) => ({
        key: keyOfReference(linker, use.what, check.scope),
        arguments: use.arguments,
        count: use.count,
      }));
  }
  const { call, meaning } = check.event ?? {};
  if (!call || meaning?.is !== 'check') return undefined;
  if (meaning.style === 'verification') return [{ key: [], arguments: 'checked', count: 'other' }];
  const claim = meaning.claim?.(call);
  if (!claim) return undefined;
  const compared =
    claim.actual.kind === 'operation' && claim.actual.operator === '==' ? claim.actual.operands : undefined;
  const operands = compared ?? ('expected' in claim ? [claim.actual, claim.expected] : [claim.actual]);
  for (const operand of operands) {
    if (operand.kind === 'literal') continue;
    const written = writtenEndOf(linker, operand, check.scope);
    if (written !== undefined && !RECORD.test(written)) continue;
    const key = keyOf(linker, operand, check.scope);
    const found = key.length > 1 ? RECORD.exec(key.at(-1) ?? '') : null;
    if (!found) continue;
    const other = operands[1 - operands.indexOf(operand)];
    const wanted = other ? other.kind === 'literal' && other.value : claim.relation === 'true';
    const isOnce = (claim.relation === '==' || claim.relation === 'true') && (wanted === 1 || wanted === true);
    const member = (found[1] ?? found[2] ?? '').replace(/^./, (letter) => letter.toLowerCase());
    return [
      { key: [...key.slice(0, -1), member].filter(Boolean), arguments: 'unchecked', count: isOnce ? 'once' : 'other' },
    ];
  }
  return undefined;
}

/** The tests that verify a double, given its spelling. */
type Verifiers = (double: string) => readonly { sibling: Timeline; verified: Verified }[];

export function verifiersAmong(timelines: readonly (Timeline | undefined)[]): Verifiers {
  let byDouble: Map<string, { sibling: Timeline; verified: Verified }[]> | undefined;
  return (double) => {
    if (!byDouble) {
      byDouble = new Map();
      for (const sibling of timelines.filter((one) => one !== undefined)) {
        // Only one that checks the arguments, or that the call is not made, has anything to add.
        for (const verified of verificationsIn(sibling))
          if (verified.arguments === 'checked' || verified.count === 'never')
            append(byDouble, spell(verified.key), { sibling, verified });
      }
    }
    return byDouble.get(double) ?? [];
  };
}

export function findCallChecks(timeline: Timeline, verifiersOf: Verifiers): CallChecks | undefined {
  const first = timeline.checks.at(0);
  if (first?.scope.file !== timeline.test.scope.file) return undefined;
  if (!timeline.checks.every((check) => isOfCalls(timeline.linker, check))) return undefined;
  const found = describeChecks(timeline, first);
  if (!found || found.isSpecific || found.acceptsAnything) return found;
  const bySibling = (isOfInterest: (one: Verified) => boolean): boolean =>
    verifiersOf(found.double).some(
      ({ sibling, verified }) =>
        sibling !== timeline &&
        isOfInterest(verified) &&
        sibling.realCalls.some((step) => sibling.actionOf(step).name === found.actions[0]?.name),
    );
  return {
    ...found,
    isCheckedBySibling: bySibling((one) => one.arguments === 'checked' && one.count !== 'never'),
    isDeniedBySibling: bySibling((one) => one.count === 'never'),
  };
}

/** With the reads of a double's recorded arguments, which a test takes apart before it checks them. */
function verificationsIn({ linker, test, checks }: Timeline): Verified[] {
  const reads = traceOf(linker, test.scope).mentions.flatMap(({ code, scope }): Verified[] => {
    const at = code.links.findIndex(({ name }, index) =>
      ARGUMENTS_RECORD.test(name === 'mock' ? `mock.${code.links[index + 1]?.name}` : name),
    );
    const double = at > 0 ? ownerOf(code, at) : undefined;
    return double ? [{ key: keyOf(linker, double, scope), arguments: 'checked', count: 'other' }] : [];
  });
  return [...checks.flatMap((check) => verifiedBy(linker, check) ?? []), ...reads];
}

function describeChecks(timeline: Timeline, first: Step): CallChecks | undefined {
  const verified: Verified[] = [];
  for (const check of timeline.checks) verified.push(...(verifiedBy(timeline.linker, check) ?? []));
  const keys = verified.map(({ key }) => key);
  const isReal = (step: Step): boolean => !step.isArranging && timeline.isReal(step);
  const statements = timeline.steps.filter(
    (step) => step.event && !step.isCheck && dropsResult(step) && isOwnFlow(step.event.place) && isReal(step),
  );
  const last = statements.length > 0 ? undefined : timeline.steps.findLast(isReal);
  const acting = statements.filter(
    (step) => step === statements.at(-1) || !ARRANGES.test(timeline.actionOf(step).name),
  );
  const actions = last ? [last] : acting;
  const found: CallChecks = {
    first: { start: first.code.start, end: first.code.end },
    double: spell(keys[0] ?? []),
    members: keys.map((key) => key.at(-1) ?? ''),
    isSpecific:
      (keys.length > 1 && keys.some((key) => MAKES.test(key.at(-1) ?? ''))) ||
      verified.some((one) => one.arguments === 'checked' || one.count !== 'once') ||
      timeline.liveDoubles.some((live) => live.constrained && keys.some((key) => pins(live, key))),
    acceptsAnything: verified.some((one) => one.arguments === 'any'),
    isCallback: keys.some((key) => isCallback(timeline, key)),
    isOfALog: keys.every((key) => /^_*(console|log|logger|logging)$/i.test(key.at(-2) ?? '')),
    marksAFault: keys.every((key) =>
      timeline.liveDoubles.some(
        (live) => live.answer === 'fault' && live.key.length === key.length && startsWith(key, live.key),
      ),
    ),
    actions: actions.map((step) => timeline.actionOf(step)),
    actionGetsData: actions.some(
      ({ code }) =>
        code.kind === 'chain' &&
        Boolean(
          code.links.at(-1)?.args?.length || (code.links.at(-2)?.name === 'new' && code.links.at(-2)?.args?.length),
        ),
    ),
    dropsResult: false,
    carriesNoData: false,
  };
  const [action] = actions;
  if (found.isSpecific || found.isCallback || !action || actions.length > 1) return found;
  return helpersCheck(timeline) ? undefined : { ...found, ...fromSource(timeline, action, keys) };
}

/** A stub that answers only to some arguments checks them, for itself and for the double that it gives back. */
function pins(live: LiveDouble, key: Key): boolean {
  return startsWith(key, live.key) || startsWith(live.key, key) || mentions(live.step.code, key.slice(0, 1));
}

function isCallback({ liveDoubles, test }: Timeline, key: Key): boolean {
  if (key.length === 1 && !isSelf(key[0] ?? '', test.scope))
    return !liveDoubles.some((live) => !live.creation && live.key[0] === key[0] && live.reachesImports);
  return CALLBACK_NAME.test(key.at(-1) ?? '');
}

function helpersCheck({ linker, test, checks }: Timeline): boolean {
  if (test.marks.some(({ kind }) => kind === 'expectation')) return true;
  const trace = traceOf(linker, test.scope);
  const search = new HelperSearch(linker);
  search.addTrace({ ...trace, events: trace.events.filter((event) => !checks.some((check) => check.event === event)) });
  return search.run().answer === 'yes';
}

function fromSource(
  timeline: Timeline,
  action: Step,
  keys: readonly Key[],
): Pick<CallChecks, 'dataPassed' | 'dropsResult' | 'double' | 'carriesNoData'> {
  const routines = sourcesOf(timeline, action);
  for (const key of keys) {
    const data = dataPassed(timeline.linker, routines, key);
    if (data) return { double: spell(key), dataPassed: data, dropsResult: false, carriesNoData: false };
  }
  const isQuery = (key: Key): boolean =>
    timeline.liveDoubles.some(
      (live) =>
        (live.answer === 'value' || live.answer === 'computed') &&
        (live.key.length === key.length || live.creation?.handWritten) &&
        startsWith(key, live.key),
    ) && routines.some((routine) => returnsAValue(routine) && usesAnswerOf(routine, key.at(-1) ?? ''));
  const callers =
    routines.length > 0 ? routines : methodsOfSubject(timeline.linker, timeline.test, timeline.actionOf(action).name);
  const query = dropsResult(action) ? keys.find(isQuery) : undefined;
  return {
    double: spell(query ?? keys[0] ?? []),
    dropsResult: query !== undefined,
    carriesNoData: !query && keys.every((key) => carriesNoData(timeline.linker, callers, key, action.scope)),
  };
}
