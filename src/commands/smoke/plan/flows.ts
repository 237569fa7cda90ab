import type { PlanCheck, Platform, SmokeReport } from '../../../model/smoke.js';
import { compareText } from '../../../model/words.js';
import { outcome, type Placement } from './placement.js';

type Flows = SmokeReport['flows'];

const TITLE = 'The core flows in T0 and T1 are the same on iOS and Android';
const PAIRS = [
  ['ios', 'android'],
  ['android', 'ios'],
] as const;

export function flowsOf(placements: readonly Placement[]): Flows {
  const best = new Map<string, Flows[number]['tiers']>();
  for (const { file, tier } of placements) {
    for (const flow of file.flows) {
      const tiers = best.get(flow) ?? {};
      if (tier <= (tiers[file.platform] ?? tier)) tiers[file.platform] = tier;
      best.set(flow, tiers);
    }
  }
  return [...best].map(([flow, tiers]) => ({ flow, tiers })).toSorted((a, b) => compareText(a.flow, b.flow));
}

export function compareFlows(flows: Flows, platforms: readonly Platform[]): PlanCheck {
  if (!platforms.includes('ios') || !platforms.includes('android')) {
    return { id: 'same-flows', title: TITLE, status: 'not-applicable', concerns: [] };
  }
  const lacking = flows.flatMap(({ flow, tiers }) =>
    PAIRS.filter(([has, lacks]) => (tiers[has] ?? 'T3') <= 'T1' && (tiers[lacks] ?? 'T3') > 'T1').map(
      ([has, lacks]) => {
        const there = tiers[lacks] ? `only in ${tiers[lacks]}` : 'no test was found for it';
        return { file: null, detail: `${lacks} lacks ${flow} (${there}), which ${has} has in ${tiers[has]}` };
      },
    ),
  );
  const isSeen = flows.some(({ tiers }) => PAIRS.some(([platform]) => (tiers[platform] ?? 'T3') <= 'T1'));
  const detail = 'no core flow was recognised in T0 or T1; name yours in smoke.criticalFlows';
  return outcome('same-flows', TITLE, { broken: lacking, untold: isSeen ? [] : [{ file: null, detail }] });
}
