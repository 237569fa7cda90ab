import { groupBy } from '../../../../model/group.js';
import { pathFrom } from '../../../../model/paths.js';
import { type PlannedFile, type Tier, TIERS } from '../../../../model/smoke.js';
import { asArgument } from '../../../../toolchains/selection.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { entriesFor } from '../../../../toolchains/swift/entries.js';
import { systemOf } from '../../../../toolchains/swift/invocations.js';
import type { TestId } from '../../../../toolchains/swift/selection.js';
import { isUnexpanded } from '../../../../toolchains/swift/xcode/command.js';
import { planText, type SelectedTarget } from '../../../../toolchains/swift/xcode/write-plan.js';
import { OTHER_SERVICE, stepNamed } from '../../ci/carried.js';
import { type Generated, type NotCarried, runningAt, SCHEDULED_TIERS, type WorkflowStep } from '../support.js';
import { type Home, homesOf, testFinder, type TestFinder } from './homes.js';
import { isLeftOut, toolTests } from './left-out.js';
import { lostEntries } from './matrix.js';
import { planStems } from './names.js';
import { isUsable, scriptOf } from './script.js';
import { copyOf, environmentOf, setUpFor } from './set-up.js';
import { mentionsTests, type Site, type Today } from './today.js';

const CHOOSES_XCODE = /xcode-select|setup-xcode|xcodes select/;
const OTHER_SYSTEM = /ubuntu|linux|windows/i;

function macOf(site: Site | undefined): string | undefined {
  const label = site?.job?.runsOn;
  return label && !OTHER_SYSTEM.test(label) && !label.includes('$') ? label : undefined;
}

/**
 * `forPlan` leaves skipped tests out by naming the others, and `forCommand` leaves them to the skips that stay in force.
 * A target that T2 runs all of is not narrowed, so tests that were not seen go on running.
 */
function selectionOf(
  { run, tests }: Home,
  tier: Tier,
  tierOf: (test: TestId) => Tier,
  testsOf: TestFinder,
): Record<'forPlan' | 'forCommand', SelectedTarget[]> {
  const isIn = (test: TestId): boolean => (tier === 'T3' ? tierOf(test) === tier : tierOf(test) <= tier);
  const selection = { forPlan: [] as SelectedTarget[], forCommand: [] as SelectedTarget[] };
  for (const part of run.parts) {
    const all = testsOf(part.target);
    const chosen = new Set(all.filter((test) => tests.has(test) && isIn(test)));
    if (chosen.size === 0) continue;
    const unskipped = all.filter((test) => run.standsInForPlan || chosen.has(test) || !part.skips(test));
    const isWhole = tier === 'T2' && chosen.size === unskipped.length;
    selection.forPlan.push({ part, entries: isWhole ? null : entriesFor(all, chosen) });
    selection.forCommand.push({ part, entries: isWhole ? null : entriesFor(unskipped, chosen) });
  }
  return selection;
}

/** Checkouts come first, since each cleans the folder. A step is done once. */
function merged(steps: WorkflowStep[]): WorkflowStep[] {
  const keyOf = (step: WorkflowStep): string =>
    JSON.stringify([step.uses, step.with, step.run, step['working-directory']]);
  const distinct = steps.filter((step, index) => steps.findIndex((other) => keyOf(other) === keyOf(step)) === index);
  const checksOut = ({ uses }: WorkflowStep): number => Number(/checkout/.test(String(uses)));
  return distinct.toSorted((a, b) => checksOut(b) - checksOut(a));
}

/** The device that CI chooses and the script does not. */
function lostDevice(destination: string | undefined): string {
  if (destination === undefined || destination.startsWith('generic/')) return '';
  const device = isUsable(destination) ? `CI's "${destination}"` : 'the one that CI picks at run time';
  return `, and not on ${device}, so set -destination in its scripts if snapshots or layouts depend on the model`;
}

/** `run` is the home's, as the script has it. */
function notesOn({ runs }: Today, { run: today, site, isGuessed }: Home, run: Home['run'], runsOn: string): string[] {
  const subject =
    run.schemeName === undefined ? `The package in ${run.container || 'the root'}` : `The scheme "${run.schemeName}"`;
  const system = systemOf(run);
  const targets = run.parts.map(({ target }) => target.name);
  const computed = run.options.filter((option) => option.some(isUnexpanded)).map(([flag = '']) => flag.split('=')[0]);
  const others = runs.filter((other) => systemOf(other.run) !== system && runs.some((own) => own.site === site));
  const systems = [...new Set(others.map((other) => systemOf(other.run)))];
  const facts = [
    isGuessed &&
      site &&
      `is in no command that could be read, so it has the set-up of ${site.source}, but not its device or flags`,
    run.tool === 'swift' && isGuessed && 'runs with swift test, which builds for macOS',
    run.tool === 'xcodebuild' &&
      run.schemeName === undefined &&
      `needs ${system}, so its script asks xcodebuild for its scheme`,
    run.tool === 'xcodebuild' &&
      system !== 'macOS' &&
      !isUsable(run.destination) &&
      `runs on a simulator that the runner has${lostDevice(today.destination)}`,
    run.standsInForPlan &&
      `has the skips of ${run.plan?.path} and the literal variables of its first configuration, but not its other options`,
    computed.length > 0 && `runs without ${computed.join(', ')}, which CI computes`,
    site && !site.job && `runs in ${site.source} today, whose machine and other steps are not carried over`,
    macOf(site) && macOf(site) !== runsOn && `runs on ${macOf(site)} today, and on ${runsOn} here`,
  ].filter(Boolean);
  return [
    ...(facts.length > 0 ? [`${subject} (${targets.join(', ')}) ${facts.join('; ')}.`] : []),
    ...(systems.length > 0
      ? [
          `CI also tests on ${systems.join(', ')}. Each test is planned for one system, so keep the jobs that repeat it on another.`,
        ]
      : []),
  ];
}

/** For tests that no known scheme runs: today's steps run them all, or else the job fails, and does not pass for having run them. */
function fallback(today: Today, mayFail: boolean): { steps: WorkflowStep[]; sites: Site[]; note: string } | undefined {
  const likely = today.unfollowed
    .map(({ site }) => site)
    .filter((site) => site.job?.onPullRequest && mentionsTests(site) && copyOf(site.step, true));
  // One entry of a matrix is enough.
  const sites = [...groupBy(likely, ({ source, earlier }) => `${source} ${earlier.length}`).values()].map(
    ([first]) => first!,
  );
  if (sites.length > 0) {
    const sources = [...new Set(sites.map(({ source }) => source))].join(', ');
    const steps = sites.flatMap((site) => [...setUpFor(today.build, site).steps, copyOf(site.step, true)!]);
    return {
      steps,
      sites,
      note: `No scheme is known for some tests, so their tiers run the test steps of ${sources} whole, whatever the budget.`,
    };
  }
  const note = 'No shared scheme runs these tests. Share one in Xcode, commit it, and generate again.';
  return mayFail ? { steps: [{ name: 'No scheme', run: `echo '::error::${note}'\nexit 1` }], sites, note } : undefined;
}

export function generate(today: Today, files: readonly PlannedFile[], outDir: string): Generated {
  const { build } = today;
  const testsOf = testFinder(build.layout, files);
  const tiers = new Map(files.map(({ file, tier }) => [file, tier]));
  // Objective-C tests have no score.
  const tierOf = ({ file }: TestId): Tier => tiers.get(file) ?? 'T2';
  const homes = homesOf(today, testsOf);
  const stems = planStems(homes.map(({ run }) => run));
  const placed = new Set(homes.flatMap(({ tests }) => [...tests].map(({ file }) => file)));
  const missing = files.filter(({ file }) => !placed.has(file));
  const knowsApp = homes.some(({ run }) => run.parts.some(({ target }) => target.system !== null));
  const unplaced = missing.length > 0 && !knowsApp ? fallback(today, homes.length === 0) : undefined;
  const largest = homes.toSorted((a, b) => b.tests.size - a.tests.size);
  const runsOn =
    [...largest.map(({ site }) => site), ...(unplaced?.sites ?? [])].map(macOf).find(Boolean) ?? 'macos-latest';
  const generated: Generated = { files: [], runsOn, setUp: [], steps: { T0: [], T1: [], T2: [] }, notes: [] };
  const notCarried: NotCarried[] = [];

  for (const [index, home] of homes.entries()) {
    // A device and an Xcode version are known to exist only on the runner of their job.
    const isSameMac = macOf(home.site)?.toLowerCase() === runsOn.toLowerCase();
    const site = OTHER_SYSTEM.test(home.site?.job?.runsOn ?? '') ? undefined : home.site;
    const keepsDevice = isSameMac || !isUsable(home.run.destination) || systemOf(home.run) === 'macOS';
    const run = keepsDevice ? home.run : { ...home.run, destination: `generic/platform=${systemOf(home.run)}` };
    const { steps: all, left } = setUpFor(build, site, run);
    const steps = isSameMac ? all : all.filter((step) => !CHOOSES_XCODE.test(`${step.uses} ${step.run}`));
    const hasPlans = run.parts.every(({ target }) => target.identifier !== null);
    let isReferenced = true;
    for (const tier of TIERS) {
      const { forPlan, forCommand } = selectionOf(home, tier, tierOf, testsOf);
      const name = `${stems[index]}-${tier}`;
      if (hasPlans) generated.files.push({ path: `ios/${name}.xctestplan`, content: planText(name, run, forPlan) });
      if (forPlan.length === 0) continue;
      const usesPlan = hasPlans && run.scheme?.plans.includes(pathFrom(outDir, `ios/${name}.xctestplan`));
      if (!usesPlan) isReferenced = false;
      generated.files.push({ path: `ios/${name}.sh`, content: scriptOf(build, run, usesPlan ? name : forCommand) });
      if (tier === 'T3') continue;
      const command = shellLine(['bash', asArgument(pathFrom(outDir, `ios/${name}.sh`))]);
      generated.steps[tier].push(...steps, {
        name: `Run ${name}`,
        run: command,
        ...(site && environmentOf(site, run, tier === 'T0')),
      });
    }
    generated.notes.push(...notesOn(today, home, run, runsOn));
    const lost = [
      ...left,
      ...all.filter((step) => !steps.includes(step)).map(stepNamed),
      ...(site?.job ? [] : [OTHER_SERVICE]),
    ];
    if (site) notCarried.push(...lost.map((what) => ({ source: site.source, what })));
    if (hasPlans && run.scheme && !isReferenced) {
      generated.notes.push(
        `The scripts select with -only-testing. To use the plans in ${pathFrom(outDir, 'ios')} instead, their scheme must reference them: add them in Xcode under Product > Scheme > Edit Scheme > Test, and generate again.`,
      );
    }
  }
  for (const tier of SCHEDULED_TIERS) {
    const added = unplaced && runningAt(tier, missing).length > 0 ? unplaced.steps : [];
    generated.steps[tier] = merged([...generated.steps[tier], ...added]);
  }
  const unselected = unplaced?.sites.length ? [] : missing.map(({ file }) => file).toSorted();
  const unresolved = homes.length === 0 ? [] : unselected.filter((file) => !isLeftOut(build, file));
  const leftOut = unplaced ? [] : unselected.filter((file) => !unresolved.includes(file));
  if (unplaced) generated.notes.push(unplaced.note);
  if (leftOut.length > 0)
    generated.notes.push(`No tier runs these files, as they are skipped or in no target: ${leftOut.join(', ')}.`);
  if (unresolved.length > 0)
    generated.notes.push(
      `No script runs these files yet, as no project with a shared scheme for them was found. Commit both, check that git does not ignore them, and generate again: ${unresolved.join(', ')}.`,
    );
  const entries = lostEntries(today, homes);
  for (const { source, job } of entries)
    generated.notes.push(
      `${source} also runs tests with ${job!.matrix!.entry}. The workflow runs each test once, so keep that job.`,
    );
  return {
    ...generated,
    notCarried,
    uncovered: entries.map(({ source, command }) => ({ source, ...command })),
    unselected,
    unresolved,
    ofTools: toolTests(today, homes),
    notes: [...new Set(generated.notes)],
  };
}
