/** Plans the files in scope, beside the rest of the saved plan, whose time counts against the same budgets. */
import type { Kept } from '../../../analysis/link/cache/untouched.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import { refuseUnread } from '../../../analysis/workspace/scope.js';
import type { TestRecord } from '../../../model/reach.js';
import type { Platform, SmokeReport } from '../../../model/smoke.js';
import { basePlatformOf } from '../inventory/platforms.js';
import { type Scored, scoreFiles } from '../score/index.js';
import { decide } from './decide.js';
import { strayPins, unplaced, unplanned } from './gaps.js';
import { currentPlans } from './platforms.js';
import type { SavedPlan } from './saved.js';

export interface PlanRequest {
  saved: SavedPlan;
  asSaved: boolean;
  platforms: Platform[] | undefined;
  /** Absolute paths. */
  results: string[];
  record: TestRecord | undefined;
  /** The files that testworth generated. A suite class among them is no test of the project's. */
  generated: ReadonlySet<string>;
  kept: Kept;
}

export async function planScope(
  workspace: Workspace,
  { saved, asSaved, platforms, results, record, generated, kept }: PlanRequest,
): Promise<{ report: SmokeReport; isGone(file: string): boolean }> {
  const { layout, inScope } = workspace;
  const settings = workspace.settings.smoke;
  const isPlanned = (file: string): boolean => (inScope(file) || saved.entries.has(file)) && !generated.has(file);
  const score = (): Promise<Scored> =>
    scoreFiles({ ...workspace, inScope: isPlanned }, { settings, platforms, results, record });
  // Results and the record are no files of the repository, so scores that use them are not kept.
  const measured = results.length > 0 || record ? await score() : undefined;
  const others = [...saved.entries.keys()].filter((file) => !inScope(file));
  const inputs = [workspace.settings, measured?.files ?? [platforms, workspace.scope, others, [...generated]]];
  const { plain, standings, warnings, ...today } = await kept(inputs, async () => {
    const { reach: _, ...own } = measured ?? (await score());
    return { plain: measured ? undefined : own, ...(await currentPlans(layout, own.files)) };
  });
  const scored = measured ?? plain!;
  const { files, unanalysed } = scored;
  if (!files.some(({ file }) => inScope(file))) refuseUnread(unanalysed.filter(({ file }) => inScope(file)));

  const isOfPlatform = (file: string): boolean => {
    const base = basePlatformOf(layout, file);
    return platforms?.some((platform) => base === (platform === 'android' ? 'jvm' : platform)) ?? base !== undefined;
  };
  const outOfScope = layout.files.filter(
    (file) => !isPlanned(file) && !generated.has(file) && layout.roleOf(file) === 'test' && isOfPlatform(file),
  );
  const unseen = [...today.unseen, ...unplanned(unanalysed, outOfScope)];
  const byPath = new Map(files.map((file) => [file.file, file]));
  const candidates = standings.map((one) => ({
    ...byPath.get(one.file)!,
    ...one,
    reach: measured?.reach.get(one.file),
  }));
  const { plan, notes } = decide(candidates, settings, { saved, asSaved, inScope, unseen });

  const seen = new Set([...files, ...unanalysed].map(({ file }) => file));
  // A run on part of the repository says nothing about the files of the rest.
  const isGone = (file: string): boolean =>
    !seen.has(file) && inScope(file) && (!platforms || (!layout.has(file) && isOfPlatform(file)));
  const report: SmokeReport = {
    schemaVersion: 1,
    ...plan,
    ...(scored.isTimedByRecord && { timedBy: 'record' }),
    written: [],
    unanalysed,
    warnings: [...scored.warnings, ...warnings, ...unplaced(unanalysed), ...strayPins(saved, unanalysed, isGone)],
    notes: [...scored.notes, ...notes],
    passed: true,
  };
  return { report, isGone };
}
