import {
  TIERS,
  type PlanCheck,
  type Platform,
  type SmokeSettings,
  type Tier,
  type TierSummary,
} from '../../../model/smoke.js';
import { compareText } from '../../../model/words.js';
import { SCHEDULED_TIERS, type ScheduledTier } from '../platforms/support.js';
import { runsToday } from './limits.js';
import { fillT0, fillT1, reserveKeyFlows, surelyFit } from './spare.js';
import { holdText, millisecondsOf, move, outcome, type Concern, type Placement } from './placement.js';

type Budgets = SmokeSettings['timeBudgets'];

const NEXT: Record<ScheduledTier, Tier> = { T0: 'T1', T1: 'T2', T2: 'T3' };

/** The tier's own files go before those of the tiers that run with it, and the least value per second first. */
function firstToGo(a: Placement, b: Placement): number {
  return (
    compareText(b.tier, a.tier) ||
    Number(a.isKeyFlow ?? false) - Number(b.isKeyFlow ?? false) ||
    a.file.score * b.file.seconds - b.file.score * a.file.seconds ||
    compareText(a.file.file, b.file.file)
  );
}

function fit(
  platform: Platform,
  tier: ScheduledTier,
  budget: number,
  own: readonly Placement[],
): Record<'broken' | 'moved', Concern[]> {
  const running = own.filter((placement) => placement.tier <= tier && millisecondsOf([placement]) > 0);
  const stays = ({ hold, file }: Placement): boolean =>
    hold !== undefined || (tier === 'T2' && file.currentPlan !== null);
  const fixed = running.filter(stays);
  const limit = Math.round(budget * 1000);
  // Where nothing can make the tier fit, emptying the tiers before it would only add to the harm.
  const canFit = millisecondsOf(fixed) <= limit;
  const movable = running.filter((placement) => !stays(placement) && (canFit || placement.tier === tier));
  const moved: Concern[] = [];
  let total = millisecondsOf(running);
  for (const placement of movable.toSorted(firstToGo)) {
    if (total <= limit) break;
    total -= millisecondsOf([placement]);
    moved.push(
      move(placement, NEXT[tier], `its ${placement.file.seconds} s do not fit the ${tier} budget of ${budget} s`),
    );
  }
  if (canFit) return { broken: [], moved };
  const causes = fixed
    .toSorted((a, b) => b.file.seconds - a.file.seconds)
    .map(({ file, hold }) => ({
      file: file.file,
      detail: `${hold ? holdText(hold) : runsToday(file)}, and takes ${file.seconds} s of the ${tier} budget`,
    }));
  const detail = `${tier} on ${platform} takes ${total / 1000} s, over its budget of ${budget} s`;
  return { broken: [{ file: null, detail }, ...causes], moved };
}

function fitPlatform(
  platform: Platform,
  own: readonly Placement[],
  budgets: Budgets,
): Record<'broken' | 'untold' | 'moved', Concern[]>[] {
  const T0 = fit(platform, 'T0', budgets.T0, own);
  fillT0(own, budgets.T0);
  reserveKeyFlows(own, budgets.T1);
  const T1 = fit(platform, 'T1', budgets.T1, own);
  fillT1(own, budgets.T1);
  const results = { T0, T1, T2: fit(platform, 'T2', budgets.T2, own) };
  return SCHEDULED_TIERS.map((tier) => {
    const { broken, moved } = results[tier];
    const running = own.filter((placement) => placement.tier <= tier);
    const back = new Set<string | null>(running.map(({ file }) => file.file));
    const detail = `${tier} on ${platform} is estimated at ${millisecondsOf(running) / 1000} s, too near its budget of ${budgets[tier]} s to tell; pass --results`;
    const untold = broken.length > 0 || surelyFit(running, budgets[tier]) ? [] : [{ file: null, detail }];
    return { broken, untold, moved: moved.filter(({ file }) => !back.has(file)) };
  });
}

/** Moves out of each tier what does not fit, and into it what time is left for. */
export function fitBudgets(byPlatform: ReadonlyMap<Platform, Placement[]>, budgets: Budgets): PlanCheck {
  const results = [...byPlatform].flatMap(([platform, own]) => fitPlatform(platform, own, budgets));
  return outcome('budgets', 'Each tier fits its budget on each platform', {
    broken: results.flatMap(({ broken }) => broken),
    untold: results.flatMap(({ untold }) => untold),
    moved: results.flatMap(({ moved }) => moved),
  });
}

export function summarise(byPlatform: ReadonlyMap<Platform, Placement[]>, budgets: Budgets): TierSummary[] {
  return [...byPlatform].flatMap(([platform, own]) =>
    TIERS.map((tier) => {
      const members = own.filter((placement) => placement.tier === tier);
      const running = tier === 'T3' ? members : own.filter((placement) => placement.tier <= tier);
      const known = running.flatMap(({ file }) => file.reach ?? []);
      const isKnown = running.length > 0 ? known.length > 0 : own.some(({ file }) => file.reach);
      const reached = new Set(known.flatMap(({ regions }) => regions)).size;
      return {
        platform,
        tier,
        files: members.length,
        methods: members.reduce((sum, { file }) => sum + file.tests.length, 0),
        seconds: millisecondsOf(members) / 1000,
        runSeconds: millisecondsOf(running) / 1000,
        budgetSeconds: tier === 'T3' ? null : budgets[tier],
        ...(isKnown && { reachShare: reached / (known[0]?.whole ?? 1) }),
      };
    }),
  );
}
