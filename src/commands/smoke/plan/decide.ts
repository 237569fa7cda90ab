/** Plans with what people have decided: pins first, then the config's overrides, then the reviewed tiers. */
import type { SmokeSettings } from '../../../model/smoke.js';
import { plural } from '../../../model/words.js';
import { globMatcher } from '../../../host/globs.js';
import { planTiers, type Plan } from './index.js';
import type { Candidate, Concern, Hold } from './placement.js';
import type { SavedPlan } from './saved.js';

interface Request {
  saved: SavedPlan;
  asSaved: boolean;
  inScope(file: string): boolean;
  unseen: Concern[];
}

function holdsOf(
  candidates: readonly Candidate[],
  { overrides }: SmokeSettings,
  { entries }: SavedPlan,
  inScope: (file: string) => boolean,
): Map<string, Hold> {
  const holds = new Map<string, Hold>();
  for (const [pattern, { tier }] of Object.entries(overrides)) {
    if (!tier) continue;
    const matches = globMatcher([pattern]);
    for (const { file } of candidates) if (matches(file)) holds.set(file, { tier, by: 'override' });
  }
  for (const { file } of candidates) {
    const [entry, named] = [entries.get(file), overrides[file]?.tier];
    if (entry?.pinned) holds.set(file, { tier: entry.tier, by: 'pin' });
    else if (entry && !inScope(file) && (named ?? holds.get(file)?.tier) !== entry.tier)
      holds.set(file, { tier: entry.tier, by: 'saved' });
    else if (named) holds.set(file, { tier: named, by: 'override' });
  }
  return holds;
}

/** With `asSaved`, a file keeps its saved tier even where today's scores would give it another. One out of scope always does. */
export function decide(
  candidates: readonly Candidate[],
  settings: SmokeSettings,
  { saved, asSaved, inScope, unseen }: Request,
): { plan: Plan; notes: string[] } {
  const holds = holdsOf(candidates, settings, saved, inScope);
  const fresh = planTiers(candidates, settings.timeBudgets, holds, unseen);
  const reviewed = fresh.files.filter(({ file }) => asSaved && !holds.has(file) && saved.entries.has(file));
  const drifted = reviewed.filter(({ file, tier }) => saved.entries.get(file)!.tier !== tier);
  if (drifted.length === 0) return { plan: fresh, notes: [] };

  for (const { file } of reviewed) holds.set(file, { tier: saved.entries.get(file)!.tier, by: 'saved' });
  const plan = planTiers(candidates, settings.timeBudgets, holds, unseen);
  const files = plan.files.map((file, index) => (file.tier === fresh.files[index]!.tier ? fresh.files[index]! : file));
  const note = `The saved tiers were kept. \`testworth smoke\` alone plans afresh, and would move ${plural(drifted.length, 'file')}.`;
  return { plan: { ...plan, files }, notes: [note] };
}
