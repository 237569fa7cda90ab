/** Where CI runs Swift tests today, and what it does before them. */
import type { Layout } from '../../../../model/layout.js';
import type { JsonObject } from '../../../../model/values.js';
import type { LaneReader } from '../../../../toolchains/fastfile.js';
import { commandsOf } from '../../../../toolchains/follow.js';
import { type Build, readBuild } from '../../../../toolchains/swift/build.js';
import { commandRun, type Run, type Unfollowed } from '../../../../toolchains/swift/runs.js';
import { programOf, type Step } from '../../../../toolchains/wrappers.js';
import { type Job, type JobStep as WrittenStep, workflowJobs } from '../../ci/github.js';
import { stepsOf, WORKFLOW } from '../../ci/index.js';

export interface JobStep {
  keys: JsonObject;
  commands: Step[];
  runsTests: boolean;
}

/** The place of a command in CI. */
export interface Site {
  source: string;
  command: Step;
  /** It runs what testworth generated before. */
  isOwn: boolean;
  /** Only GitHub's jobs are read whole. */
  job?: Omit<Job, 'steps'>;
  step: JobStep;
  /** The steps before its own. */
  earlier: JobStep[];
}

export interface Today {
  build: Build;
  runs: { run: Run; site: Site }[];
  unfollowed: (Unfollowed & { site: Site })[];
  /** Why CI may run more than `runs`. */
  doubts: string[];
  /** Such as Xcode Cloud, which is read in part at best. */
  hasOtherService: boolean;
}

const OWN_SCRIPT = /\bios\/Smoke\S*-T\d\.sh\b/;

export function mentionsTests({ command, step }: Site): boolean {
  return /test(?!flight)|\bscan\b/i.test([step.keys.name, ...command.words].join(' '));
}

export function builds({ words }: Step): boolean {
  return (
    programOf(words, /^(?:xcodebuild|swift)$/)?.some((word) => /^(?:build|build-for-testing|archive)$/.test(word)) ??
    false
  );
}

export function readToday(layout: Layout, lanes: LaneReader): Today {
  const build = readBuild(layout);
  const today: Today = { build, runs: [], unfollowed: [], doubts: [], hasOtherService: false };
  const read = ({ keys, scripts }: WrittenStep): Omit<JobStep, 'runsTests'> => ({
    keys,
    commands: scripts
      .flatMap((script) => ('text' in script ? commandsOf(layout, script) : []))
      .flatMap((each) => lanes(layout, each)),
  });
  let hasCi = false;
  for (const source of layout.files) {
    const jobs: { steps: WrittenStep[]; job: Site['job'] }[] = WORKFLOW.test(source)
      ? workflowJobs(layout, source).map(({ steps, ...job }) => ({ steps, job }))
      : stepsOf(layout, source).map((script) => ({ steps: [{ keys: {}, scripts: [script] }], job: undefined }));
    for (const { job, steps } of jobs) {
      hasCi = true;
      today.hasOtherService ||= !job;
      const earlier: JobStep[] = [];
      // An action that builds cannot be copied whole, but the set-up inside it can.
      const flat = steps.flatMap((step) => {
        const whole = read(step);
        const isOpened = step.inner && whole.commands.some((each) => builds(each) || commandRun(build, each));
        return isOpened ? step.inner!.map(read) : [whole];
      });
      for (const { keys, commands } of flat) {
        const step: JobStep = { keys, commands, runsTests: false };
        for (const command of commands) {
          const run = commandRun(build, command);
          if (!run) continue;
          step.runsTests = true;
          const isOwn = OWN_SCRIPT.test(String(step.keys.run)) || ('plan' in run && run.plan?.isGenerated === true);
          const site = { source, command, isOwn, job, step, earlier: [...earlier] };
          if (!('reason' in run)) today.runs.push({ run, site });
          else if (!isOwn) today.unfollowed.push({ ...run, site });
        }
        earlier.push(step);
      }
    }
  }
  // One is enough to make the answer unknown, so the likely ones speak for all.
  const likely = today.unfollowed.filter(({ site }) => mentionsTests(site));
  const doubts = (likely.length > 0 ? likely : today.unfollowed).map(
    ({ site, reason }) => `Could not tell which Swift tests ${site.source} runs: ${reason}.`,
  );
  const isUnseen = today.runs.length + doubts.length === 0 && (hasCi || build.plans.some((plan) => !plan.isGenerated));
  return {
    ...today,
    doubts: isUnseen ? ['No workflow was seen to run Swift tests, but another service may.'] : [...new Set(doubts)],
  };
}
