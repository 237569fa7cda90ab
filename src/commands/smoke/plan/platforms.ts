/** Asks each platform what CI runs today, and for the files that run the tiers. */
import type { GeneratedFile } from '../../../host/generated.js';
import type { Layout } from '../../../model/layout.js';
import { type Platform, PLATFORMS, type ScoredFile, TAKEN_TO_RUN } from '../../../model/smoke.js';
import { plural } from '../../../model/words.js';
import { ciCommands, type Doubt, quoted, readCi, workflowFor } from '../ci/index.js';
import { withSetUp } from '../ci/set-up.js';
import { supportFor } from '../platforms/index.js';
import type { Generated, Generation, PlatformSupport } from '../platforms/support.js';
import type { Plan } from './index.js';
import type { Candidate, Concern } from './placement.js';

const MOST_NAMED = 3;
export const UNRESOLVED = 'could not tell what runs it, so no generated job does yet';

function concernOf({ source, unread }: Doubt): Concern {
  const rest = unread.length > MOST_NAMED ? [`and ${unread.length - MOST_NAMED} more`] : [];
  return { file: source, detail: `not understood: ${[...unread.slice(0, MOST_NAMED), ...rest].join(', ')}` };
}

/** What the release job would leave out if it were given every file. Where that is all, the build was not understood. */
function trialOf(
  files: readonly ScoredFile[],
  support: PlatformSupport,
  layout: Layout,
): Record<'unselected' | 'unresolved' | 'ofTools', Set<string>> & { uncovered: Concern[] } {
  const inRelease = { tier: 'T2', currentPlan: null, pinned: false, rationale: '' } as const;
  const planned = files.map((file) => ({ ...file, ...inRelease, methods: file.tests.length }));
  const {
    unselected = [],
    unresolved,
    ofTools,
    uncovered = [],
  } = support.generate(planned, { layout, outDir: '.', gradleStyle: 'filter' });
  const concerns = uncovered.map(({ source, words }) => ({
    file: source,
    detail: `the release job may not include ${quoted(words)}; keep that job`,
  }));
  return {
    unselected: new Set(unselected.length < files.length ? unselected : []),
    unresolved: new Set(unresolved),
    ofTools: new Set(ofTools),
    uncovered: [...new Map(concerns.map((concern) => [concern.file + concern.detail, concern])).values()],
  };
}

type Standing = Pick<Candidate, 'file' | 'currentPlan' | 'isUnrunnable' | 'isOfTool'>;

/** `unseen` says what could not be told. A doubt does not count where CI is seen to run every file anyway. */
export async function currentPlans(
  layout: Layout,
  files: readonly ScoredFile[],
): Promise<{ standings: Standing[]; warnings: string[]; unseen: Concern[] }> {
  const { commands, doubts } = readCi(layout);
  const standings: Standing[] = [];
  const warnings: string[] = [];
  const unseen: Concern[] = [];
  for (const platform of PLATFORMS) {
    const own = files.filter((file) => file.platform === platform);
    if (own.length === 0) continue;
    const support = await supportFor(platform);
    const membership = support.membership(layout, own, commands);
    const planOf = ({ file }: ScoredFile): string | undefined => membership.plans.get(file)?.join(', ') || undefined;
    const isInDoubt = doubts.length + membership.warnings.length > 0;
    const { unselected, unresolved, ofTools, uncovered } = trialOf(own, support, layout);
    unseen.push(...uncovered);
    for (const file of own) {
      const isUnrunnable = unselected.has(file.file) && !unresolved.has(file.file) && !planOf(file);
      const currentPlan = planOf(file) ?? (isInDoubt && !isUnrunnable ? TAKEN_TO_RUN : null);
      standings.push({ file: file.file, currentPlan, isUnrunnable, isOfTool: ofTools.has(file.file) });
      if (unresolved.has(file.file)) unseen.push({ file: file.file, detail: UNRESOLVED });
      if (isUnrunnable && isInDoubt)
        unseen.push({ file: file.file, detail: 'no generated job can run it; if CI does today, keep that job' });
    }
    warnings.push(...membership.warnings);

    const rest = own.filter((file) => !planOf(file)).length;
    if (isInDoubt && rest > 0) {
      const detail = `could not tell whether CI runs ${plural(rest, `${platform} file`)}, so every file that a job can run is taken to run`;
      unseen.push(...[detail, ...membership.warnings].map((text) => ({ file: null, detail: text })));
    } else if (rest === own.length) {
      const detail = `no CI was seen to run the ${platform} tests; if yours does, pin any T3 file that must stay to T2`;
      unseen.push({ file: null, detail });
    }
  }
  if (standings.some(({ currentPlan, isUnrunnable }) => isUnrunnable || currentPlan === TAKEN_TO_RUN))
    unseen.push(...doubts.map(concernOf));
  return { standings, warnings, unseen };
}

export interface PlatformFiles extends Generated {
  workflow: GeneratedFile;
}

export async function ciFiles(plan: Plan, platform: Platform, generation: Generation): Promise<PlatformFiles> {
  const own = plan.files.filter((file) => file.platform === platform);
  const { layout } = generation;
  const support = await supportFor(platform);
  const bare = support.generate(own, generation);
  const running = bare.todayAt ? [] : (support.membership(layout, own, ciCommands(layout)).commands ?? []);
  const generated = withSetUp(layout, bare, running);
  const tiers = plan.tiers.filter((tier) => tier.platform === platform);
  return { ...generated, workflow: workflowFor(platform, generated, tiers) };
}
