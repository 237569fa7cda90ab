/** Scores propose a tier for each file, and the checks decide. Nothing here reads or writes. */
import { PLATFORMS, type PlannedFile, type SmokeReport, type SmokeSettings, type Tier } from '../../../model/smoke.js';
import { compareText } from '../../../model/words.js';
import { fitBudgets, summarise } from './budgets.js';
import { checkCriticalPath, startWithCriticalPath } from './critical-path.js';
import { compareFlows, flowsOf } from './flows.js';
import { enforce, LIMITS } from './limits.js';
import { holdText, type Candidate, type Concern, type Hold, type Placement } from './placement.js';

export type Plan = Pick<SmokeReport, 'platforms' | 'timing' | 'files' | 'tiers' | 'checks' | 'flows'>;

const UNRUNNABLE =
  'no job can run it, as CI or a test plan skips it, or no known target, scheme, task or runner holds it';

function proposedTier(score: number): Tier {
  if (score >= 4) return 'T0';
  if (score >= 3) return 'T1';
  return score >= 2 ? 'T2' : 'T3';
}

/** What decided the tier, then what the file is worth, then what costs it most. */
function rationaleOf({ file, tier, hold, reasons }: Placement): string {
  const proposed = proposedTier(file.score);
  const score = `Scores ${file.score.toFixed(2)}`;
  const cause = hold ? `it is ${holdText(hold)}` : reasons.join(', and ');
  const decision =
    tier === proposed
      ? `${score}${hold || file.isUnrunnable ? `, and ${cause}` : ''}`
      : `${score} (${proposed}), but ${cause}`;
  const [weakest] = (['stability', 'speed', 'independence'] as const)
    .filter((criterion) => file.scores[criterion] < 4)
    .toSorted((a, b) => file.scores[a] - file.scores[b]);
  const signs = (weakest ? (['criticality', weakest] as const) : (['criticality'] as const)).map(
    (criterion) => `${criterion} ${file.scores[criterion]}: ${file.evidence[criterion].replace(/\.$/, '')}`,
  );
  return `${[decision, ...signs].join('; ')}.`.replaceAll(/\s+/g, ' ');
}

function planned(placement: Placement): PlannedFile {
  const { tier, hold } = placement;
  const { isUnrunnable: _, isOfTool: __, reach: ___, ...file } = placement.file;
  const pinned = hold !== undefined && hold.by !== 'saved';
  return { ...file, methods: file.tests.length, tier, pinned, rationale: rationaleOf(placement) };
}

/** `unseen` is what stands in the way of telling that no test drops out. */
export function planTiers(
  candidates: readonly Candidate[],
  budgets: SmokeSettings['timeBudgets'],
  holds: ReadonlyMap<string, Hold>,
  unseen: Concern[] = [],
): Plan {
  const placements = candidates
    .toSorted((a, b) => compareText(a.file, b.file))
    .map((file): Placement => {
      const hold = holds.get(file.file);
      if (file.isUnrunnable && !hold) return { file, tier: 'T3', hold, reasons: [UNRUNNABLE] };
      return { file, tier: hold?.tier ?? proposedTier(file.score), hold, reasons: [] };
    });
  const platforms = PLATFORMS.filter((platform) => candidates.some((file) => file.platform === platform));
  const byPlatform = new Map(
    platforms.map((platform) => [platform, placements.filter(({ file }) => file.platform === platform)]),
  );
  const limits = LIMITS.map((limit) => enforce(limit, placements, limit.id === 'nothing-dropped' ? unseen : []));
  startWithCriticalPath(placements);
  const fitted = fitBudgets(byPlatform, budgets);
  const flows = flowsOf(placements);
  const timings = new Set(candidates.map(({ timing }) => timing));
  return {
    platforms,
    timing: timings.size > 1 ? 'mixed' : (candidates[0]?.timing ?? 'estimated'),
    files: placements.map(planned),
    tiers: summarise(byPlatform, budgets),
    checks: [...limits, checkCriticalPath(byPlatform), fitted, compareFlows(flows, platforms)],
    flows,
  };
}
