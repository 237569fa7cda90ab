/** Finds a test that only reads back the value that it gave a property. */
import type { Span } from '../../../model/code.js';
import { contains, isCalled } from '../../../model/traverse.js';
import type { LiveDouble } from './live.js';
import { NO_USES } from './uses.js';
import { type Step, stepAt } from './steps.js';
import type { Timeline } from './timeline.js';

/** Reading a property is no call, so any other read may run real code: its one check must compare it with a literal. */
export function findStubbedProperty(
  timeline: Timeline,
): { live: LiveDouble; at: Span; action: Step; check: Step } | undefined {
  const [check, another] = timeline.checks;
  const { call, meaning } = check?.event ?? {};
  if (!check || another || !call || meaning?.is !== 'check' || timeline.liveDoubles.length === 0) return undefined;
  const claim = meaning.claim?.(call);
  // Loading a module runs it.
  const loads = timeline.test.scope.steps.some((step) => contains(step, ({ kind }) => kind === 'import'));
  if (!claim || claim.relation === 'not-null' || loads) return undefined;
  const compares =
    claim.actual.kind === 'operation' && claim.actual.operator === '==' ? claim.actual.operands : undefined;
  const operands = 'expected' in claim ? [claim.actual, claim.expected] : (compares ?? [claim.actual]);
  const [read, second] = operands.filter(({ kind }) => kind !== 'literal');
  if (second || read?.kind !== 'chain' || read.links.length < 2 || isCalled(read)) return undefined;
  const action = stepAt(read, check.scope, undefined, NO_USES);
  const live = timeline.doubleBehind(action, timeline.steps.indexOf(check));
  if (!live || live.creation || live.from < 0 || live.answer === 'fault') return undefined;
  const isLast = timeline.steps
    .slice(live.from + 1)
    .every(
      (step) =>
        step === check || !timeline.isCall(step) || (step.code.start >= check.code.start && !timeline.isReal(step)),
    );
  const isThatProperty = live.key.at(-1) === read.links.at(-1)?.name && live.step.code.kind === 'chain';
  const isAssigned = timeline.steps.slice(live.from + 1).some(({ code }) => code.kind === 'assignment');
  return isLast && isThatProperty && !isAssigned ? { live, at: live.step.code, action, check } : undefined;
}
