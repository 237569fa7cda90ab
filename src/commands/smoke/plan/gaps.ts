/** What the saved plan and the repository do not have in common. */
import type { Unanalysed } from '../../../model/reports.js';
import type { PlanCheck } from '../../../model/smoke.js';
import { plural } from '../../../model/words.js';
import type { Plan } from './index.js';
import { type Concern, outcome } from './placement.js';
import type { SavedPlan } from './saved.js';

export function checkAllSaved(
  files: Plan['files'],
  { entries }: SavedPlan,
  unanalysed: readonly Unanalysed[],
): PlanCheck {
  const missing = files
    .filter(({ file }) => !entries.has(file))
    .map(({ file, tier }) => ({ file, detail: `in no tier; \`testworth smoke\` would put it in ${tier}` }));
  const detail = 'in no tier, since it could not be analysed; mend it, or put it under "ignore" in the config';
  const unread = unanalysed.map(({ file }) => ({ file, detail }));
  return outcome('all-planned', 'Every test file is in a tier of the saved plan', { broken: [...missing, ...unread] });
}

export function strayPins(
  { entries }: SavedPlan,
  unanalysed: readonly Unanalysed[],
  isGone: (file: string) => boolean,
): string[] {
  const unread = new Set(unanalysed.map(({ file }) => file));
  return [...entries]
    .filter(([file, { pinned }]) => pinned && (unread.has(file) || isGone(file)))
    .map(([file, { tier }]) => {
      const state = unread.has(file) ? 'could not be analysed' : 'is gone or has no tests';
      return `${file} is pinned to ${tier}, but ${state}. The pin is kept, and no tier runs the file.`;
    });
}

export function unplaced(unanalysed: readonly Unanalysed[]): string[] {
  if (unanalysed.length === 0) return [];
  return [
    `No tier runs the ${plural(unanalysed.length, 'file')} that could not be analysed. Keep a CI job for such files.`,
  ];
}

/** The test files that no tier runs, whatever CI does with them today. */
export function unplanned(unanalysed: readonly Unanalysed[], outOfScope: readonly string[]): Concern[] {
  const detail = `the plan lacks ${plural(outOfScope.length, 'test file')} outside the path, such as ${outOfScope[0]}`;
  return [
    ...unanalysed.map(({ file }) => ({ file, detail: 'no tier runs it, since it could not be analysed' })),
    ...(outOfScope.length > 0 ? [{ file: null, detail }] : []),
  ];
}
