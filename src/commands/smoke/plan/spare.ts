/** What a tier takes in besides the files whose scores put them there. Each function is for one platform. */
import { Basket, type Candidate as Weighed } from '../../../model/greedy.js';
import { TAKEN_TO_RUN } from '../../../model/smoke.js';
import { compareText, wordsOf } from '../../../model/words.js';
import { isAllowedIn } from './limits.js';
import { drivesUi, millisecondsOf, type Candidate, type Placement } from './placement.js';

/** A time counts this many times over, which leaves a third of a budget to estimates and four fifths to measured times. */
const MARGIN: Record<Candidate['timing'], number> = { estimated: 3, measured: 1.25 };

/** Its `seconds` are milliseconds, as the budget's are. */
interface Item extends Weighed {
  placement: Placement;
}

export function isCritical({ scores }: Candidate): boolean {
  return scores.criticality >= 4;
}

function withMargin(placement: Placement): number {
  return millisecondsOf([placement]) * MARGIN[placement.file.timing];
}

function bestFirst({ file: a }: Placement, { file: b }: Placement): number {
  return (
    Number(isCritical(b)) - Number(isCritical(a)) ||
    b.score - a.score ||
    a.seconds - b.seconds ||
    compareText(a.file, b.file)
  );
}

function isSteadyAndFast(file: Candidate): boolean {
  const { criticality, speed, stability } = file.scores;
  return criticality > 1 && speed >= 3 && stability >= 4 && isAllowedIn('T0', file);
}

/** The critical files first. Among them, and then among the rest, those that add most reach for their time lead. */
export function fillT0(own: readonly Placement[], budget: number): void {
  const left = own.reduce((rest, each) => rest - (each.tier === 'T0' ? withMargin(each) : 0), budget * 1000);
  const waiting = own.filter(({ tier, hold, file }) => tier !== 'T0' && !hold && isSteadyAndFast(file));
  const itemOf = (placement: Placement): Item => ({
    placement,
    seconds: placement.tier === 'T0' ? 0 : withMargin(placement),
    regions: placement.file.reach?.regions ?? [],
  });
  const basket = new Basket<Item>(left, own.find(({ file }) => file.reach)?.file.reach?.limit ?? 0);
  basket.take(own.filter(({ tier }) => tier === 'T0').map(itemOf));
  const items = waiting.toSorted(bestFirst).map(itemOf);
  basket.take(items.filter(({ seconds }) => seconds === 0));
  for (const some of [items.filter(({ placement }) => isCritical(placement.file)), items]) {
    basket.takeBest(some, (count) => (count === 0 ? 1 : 0));
    basket.take(some);
  }
  for (const { placement } of items.filter((item) => basket.chosen.has(item))) {
    Object.assign(placement, { tier: 'T0', reasons: ['it is steady and fast, and T0 has time to spare'] });
  }
}

function isFitForT1(file: Candidate): boolean {
  return isAllowedIn('T1', file) && !file.risks.some(({ kind }) => kind === 'flaky');
}

function isOwnSmokeTest({ file, currentPlan }: Candidate): boolean {
  return currentPlan !== null && currentPlan !== TAKEN_TO_RUN && /\bsmoke\b/.test(wordsOf(file));
}

/** Journeys through the app come before single screens, and then the most value per second. */
function uiFlowsOf(own: readonly Placement[]): Placement[] {
  return own
    .filter(({ file, hold }) => !hold && drivesUi(file) && isCritical(file) && isFitForT1(file))
    .toSorted(
      ({ file: a }, { file: b }) =>
        Number(b.layer === 'e2e') - Number(a.layer === 'e2e') ||
        b.score * a.seconds - a.score * b.seconds ||
        compareText(a.file, b.file),
    );
}

function takeIntoT1(placement: Placement, reason = 'it is a key UI flow that fits T1'): void {
  if (placement.tier > 'T1') Object.assign(placement, { tier: 'T1', reasons: [reason] });
}

/** The project's own smoke tests, then one UI file for each core flow. Only other UI files give way to them. */
export function reserveKeyFlows(own: readonly Placement[], budget: number): void {
  const staying = own.filter(({ tier, hold, file }) => tier <= 'T1' && (hold || !drivesUi(file)));
  const covered = new Set(staying.flatMap(({ file }) => (drivesUi(file) ? file.flows : [])));
  let left = budget * 1000 - millisecondsOf(staying);
  const smoke = own.filter(
    (each) => !each.hold && isOwnSmokeTest(each.file) && isFitForT1(each.file) && !staying.includes(each),
  );
  for (const placement of new Set([...smoke.toSorted(bestFirst), ...uiFlowsOf(own)])) {
    const { flows } = placement.file;
    const isSmoke = smoke.includes(placement);
    if ((!isSmoke && flows.every((flow) => covered.has(flow))) || millisecondsOf([placement]) > left) continue;
    left -= millisecondsOf([placement]);
    for (const flow of drivesUi(placement.file) ? flows : []) covered.add(flow);
    placement.isKeyFlow = true;
    takeIntoT1(placement, isSmoke ? 'it is a smoke test that CI runs today, and fits T1' : undefined);
  }
}

export function fillT1(own: readonly Placement[], budget: number): void {
  let left = budget * 1000 - millisecondsOf(own.filter(({ tier }) => tier <= 'T1'));
  for (const placement of uiFlowsOf(own)) {
    if (placement.tier <= 'T1' || millisecondsOf([placement]) > left) continue;
    left -= millisecondsOf([placement]);
    takeIntoT1(placement);
  }
}

/** Whether the files fit even if each estimate is as far out as the margin allows. */
export function surelyFit(running: readonly Placement[], budget: number): boolean {
  const worst = (each: Placement): number =>
    each.file.timing === 'measured' ? millisecondsOf([each]) : withMargin(each);
  return running.reduce((sum, each) => sum + worst(each), 0) <= budget * 1000;
}
