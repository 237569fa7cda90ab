/** Asks each platform what CI runs today, and for the files that run the tiers. */
import type { GeneratedFile } from '../../../host/generated.js';
import type { Layout } from '../../../model/layout.js';
import { PLATFORMS, type ScoredFile } from '../../../model/smoke.js';
import { ciCommands, workflowFor } from '../ci/index.js';
import { supportFor } from '../platforms/index.js';
import type { Generation } from '../platforms/support.js';
import type { Plan } from './index.js';
import type { Candidate } from './placement.js';

export async function withCurrentPlans(
  layout: Layout,
  files: readonly ScoredFile[],
): Promise<{ candidates: Candidate[]; warnings: string[] }> {
  const commands = ciCommands(layout);
  const candidates: Candidate[] = [];
  const warnings: string[] = [];
  for (const platform of PLATFORMS) {
    const own = files.filter((file) => file.platform === platform);
    if (own.length === 0) continue;
    const membership = (await supportFor(platform)).membership(layout, own, commands);
    for (const file of own)
      candidates.push({ ...file, currentPlan: membership.plans.get(file.file)?.join(', ') || null });
    warnings.push(...membership.warnings);
  }
  return { candidates, warnings };
}

export async function ciFiles(
  plan: Plan,
  generation: Generation,
): Promise<{ files: GeneratedFile[]; notes: string[] }> {
  const files: GeneratedFile[] = [];
  const notes: string[] = [];
  for (const platform of plan.platforms) {
    const own = plan.files.filter((file) => file.platform === platform);
    const generated = (await supportFor(platform)).generate(own, generation);
    files.push(...generated.files, workflowFor(platform, generated));
    notes.push(...generated.notes);
  }
  return { files, notes };
}
