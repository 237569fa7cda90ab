/** The entries of a job's matrix whose way of testing no generated job repeats. */
import type { Run } from '../../../../toolchains/swift/runs.js';
import { type Home, sameness } from './homes.js';
import { mentionsTests, type Site, type Today } from './today.js';

/** Shards differ in none of this. */
function settingsOf({ job, earlier, step, command }: Site, run: Run | undefined): string {
  const steps = earlier.map(({ keys }) => [keys.uses, keys.with, keys.run]);
  return JSON.stringify([job?.runsOn, steps, step.keys.env, run ? sameness(run) : command.words]);
}

export function lostEntries({ runs, unfollowed }: Today, homes: readonly Home[]): Site[] {
  const all = [
    ...runs,
    ...unfollowed.map(({ site }) => ({ site, run: undefined })).filter(({ site }) => mentionsTests(site)),
  ];
  const used = all.filter(({ site }) => homes.some((home) => home.site?.job === site.job));
  const kept = new Set(used.map(({ site, run }) => settingsOf(site, run)));
  const jobs = new Set(used.map(({ site }) => site.job?.matrix?.job));
  return all
    .filter(({ site, run }) => site.job?.matrix && jobs.has(site.job.matrix.job) && !kept.has(settingsOf(site, run)))
    .map(({ site }) => site);
}
