/** The one run that each test is put in, so that it keeps the scheme, plan and flags that it has today. */
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { compareText } from '../../../../model/words.js';
import { pathBelow } from '../../../../toolchains/selection.js';
import { type Build, ownFiles } from '../../../../toolchains/swift/build.js';
import { baseClassesIn, inheritedTests, objectiveCTests } from '../../../../toolchains/swift/entries.js';
import { packageRuns, schemeRuns, systemOf } from '../../../../toolchains/swift/invocations.js';
import { type Run, xcodebuildRun } from '../../../../toolchains/swift/runs.js';
import { pathOf, type TestId } from '../../../../toolchains/swift/selection.js';
import type { TestTarget } from '../../../../toolchains/swift/target.js';
import { testIdsOf } from '../../../../toolchains/swift/test-ids.js';
import { programOf } from '../../../../toolchains/wrappers.js';
import { readXcodebuild } from '../../../../toolchains/swift/xcode/command.js';
import { mentionsTests, type Site, type Today } from './today.js';

export interface Home {
  run: Run;
  /** The step whose job, set-up and environment it takes over. */
  site?: Site;
  /** The step's command was not understood, and only its job is used. */
  isGuessed?: boolean;
  tests: Set<TestId>;
}

type Candidate = Omit<Home, 'tests'>;
export type TestFinder = (target: TestTarget) => TestId[];

function keyOf({ container, name }: TestTarget): string {
  return `${container}\0${name}`;
}

export function testFinder(layout: Layout, files: readonly InventoryFile[]): TestFinder {
  const found = new Map<string, TestId[]>();
  const objectiveC = ownFiles(layout, /\.mm?$/);
  return (target) => {
    if (!found.has(keyOf(target))) {
      const own = testIdsOf(
        layout,
        files.filter(({ file }) => target.holds(file)),
      );
      const others = objectiveC.filter(target.holds).flatMap((file) => objectiveCTests(layout, file));
      found.set(keyOf(target), [...own, ...inheritedTests(own, baseClassesIn(layout, target)), ...others]);
    }
    return found.get(keyOf(target))!;
  };
}

/** Lower is better: a job for pull requests, on a runner that GitHub hosts. */
function rankOf({ job }: Site): number {
  if (!job) return 4;
  return (job.onPullRequest ? 0 : 2) + (/^macos-/i.test(job.runsOn) ? 0 : 1);
}

/** `test-without-building` runs what an earlier command built, with that command's flags. */
function withBuildOptions(run: Run, { earlier, step }: Site): Run {
  const built = [...earlier, step]
    .flatMap(({ commands }) => commands)
    .map(({ words }) => readXcodebuild(programOf(words, /^xcodebuild$/)?.slice(1) ?? []))
    .findLast(({ actions, scheme }) => actions.includes('build-for-testing') && scheme === run.schemeName);
  const added =
    built?.options.filter(([flag]) => flag !== '-quiet' && !run.options.some(([own]) => own === flag)) ?? [];
  return { ...run, options: [...added, ...run.options] };
}

function best(sites: Site[]): Site | undefined {
  const jobs = sites.filter(({ job, isOwn }) => job && !isOwn);
  return jobs.toSorted((a, b) => rankOf(a) - rankOf(b) || a.earlier.length - b.earlier.length)[0];
}

/** Today's command, without its selection. */
function asToday(build: Build, run: Run, { options, destination, directory, container, schemeName, tool }: Run): Run {
  if (!run.scheme) return { ...run, options, destination, directory, schemeName, tool };
  const command = {
    ...readXcodebuild(options.flat()),
    container: pathBelow(directory, container),
    scheme: schemeName,
    plan: run.plan?.name,
    destination,
  };
  const whole = xcodebuildRun({ ...build, schemes: [run.scheme] }, command, directory);
  return 'reason' in whole ? run : whole;
}

/** Gives a run that the build offers the job that suits it best. */
function withJob({ build, unfollowed }: Today, inCi: { run: Run; site: Site }[], run: Run): Candidate {
  const plain = (word: string): string => word.replaceAll(/[^a-z\d]/gi, '').toLowerCase();
  const wrappers = unfollowed.map(({ site }) => site).filter(mentionsTests);
  // As `tools ci ui-tests` names UITests.
  const named = best(wrappers.filter(({ command }) => command.words.some((word) => plain(word) === plain(run.name))));
  const inProject = inCi.filter((each) => each.run.container === run.container);
  const alike = (run.scheme ? inCi : inProject).filter((each) => each.run.scheme === run.scheme);
  // A generated workflow still knows the settings of a job that it has replaced.
  const same = alike.find(({ site }) => !site.isOwn) ?? (named ? undefined : alike[0]);
  if (same) return { run: asToday(build, run, same.run), site: same.site };
  const sitesOf = (runs: typeof inCi): Site[] => runs.map(({ site }) => site);
  return { run, site: named ?? best(sitesOf(inProject)) ?? best([...wrappers, ...sitesOf(inCi)]), isGuessed: true };
}

function candidatesOf(today: Today): { inCi: Candidate[]; offered: Candidate[] } {
  const isIos = ({ run }: Candidate): number => Number(systemOf(run) === 'iOS');
  const isKnown = ({ isGuessed }: Candidate): number => Number(!isGuessed);
  const inCi = today.runs
    .map(({ run, site }) => ({ run: withBuildOptions(run, site), site }))
    .toSorted((a, b) => isIos(b) - isIos(a) || rankOf(a.site) - rankOf(b.site));
  const offered = [...schemeRuns(today.build), ...packageRuns(today.build)].map((run) => withJob(today, inCi, run));
  return {
    inCi: inCi.filter(({ site }) => !site.isOwn),
    offered: offered.toSorted((a, b) => isKnown(b) - isKnown(a) || isIos(b) - isIos(a)),
  };
}

/** Runs that differ only in what they select, as shards do, become one. */
export function sameness({ tool, container, schemeName, plan, destination, options }: Run): string {
  return JSON.stringify([tool, container, schemeName, plan?.path, destination, options]);
}

export function homesOf(today: Today, testsOf: TestFinder): Home[] {
  const { inCi, offered } = candidatesOf(today);
  // A file can be in the targets of several systems.
  const idOf = (test: TestId): string => [test.file, ...pathOf(test)].join('\0');
  const taken = new Set<string>();
  const homes = new Map<string, Home>();
  const settle = (candidate: Candidate): void => {
    const tests = candidate.run.parts.flatMap((part) =>
      testsOf(part.target).filter((test) => !taken.has(idOf(test)) && part.runs(test)),
    );
    if (tests.length === 0) return;
    const home = homes.get(sameness(candidate.run)) ?? { ...candidate, tests: new Set<TestId>() };
    const added = candidate.run.parts.filter(
      ({ target }) => !home.run.parts.some((part) => keyOf(part.target) === keyOf(target)),
    );
    home.run = { ...home.run, parts: [...home.run.parts, ...added] };
    homes.set(sameness(candidate.run), home);
    for (const test of tests) {
      home.tests.add(test);
      taken.add(idOf(test));
    }
  };
  inCi.forEach(settle);
  // What CI skips, and is known to run nowhere, stays skipped.
  for (const part of today.doubts.length === 0 && !today.hasOtherService ? inCi.flatMap(({ run }) => run.parts) : [])
    for (const test of testsOf(part.target).filter(part.skips)) taken.add(idOf(test));
  offered.forEach(settle);
  // The order must not depend on whether the generated workflow is in use yet.
  const nameOf = ({ run }: Home): string => `${Number(systemOf(run) !== 'iOS')} ${run.schemeName ?? run.container}`;
  return [...homes.values()].toSorted((a, b) => compareText(nameOf(a), nameOf(b)));
}
