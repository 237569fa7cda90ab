/** `prove` for pytest, unittest and Django. */
import type { Bench, Prover, Session } from '../../prover.js';
import { launcherOf } from './launcher.js';
import { Sites } from './sites.js';
import { subjectsIn } from './subjects.js';
import { runSurvey } from './survey.js';
import { Trials } from './trials.js';
import { ForkingWorker } from './worker.js';

function sessionOf(sites: Sites, bench: Bench, runner: string): Session {
  let trials: Trials;
  return {
    async survey(only, seconds) {
      const launcher = await launcherOf(bench, runner, sites, only);
      if ('problem' in launcher) return launcher;
      const surveyed = await runSurvey(bench, launcher, sites, seconds);
      if ('problem' in surveyed) return surveyed;
      trials = new Trials(bench, launcher, surveyed.baseline, sites);
      return surveyed.survey;
    },
    jobs: () => 1,
    open: async () => new ForkingWorker(trials),
    confirm: (breaks, tests, seconds) => trials.runFresh({ breaks, tests, runsFirst: tests.length }, seconds, true),
    close: async () => {},
  };
}

export const PROVER: Prover = {
  reads: (file) => file.endsWith('.py') && !/(?:^|\/)run_?tests\.py$/.test(file),
  subjectsIn,
  open: async (subjects, bench, runner) => sessionOf(new Sites(subjects), bench, runner),
};
