import { delimiter, join } from 'node:path';
import { exists } from '../../host/exists.js';
import { writeScratch } from '../../host/scratch.js';
import type { RunFault, TestResult } from '../../model/results.js';
import type { Collected, Ending, Launch, Plan } from '../adapter.js';
import { lastLines, suiteFault } from '../faults.js';
import { readJsonLines } from '../reports.js';
import type { Environment } from './environment.js';
import { prepareRecorder, RECORDER, recorderVariables } from './recorder/index.js';
import { recordingIn } from './recorder/read.js';
import { COVERAGE_FILE, EVENTS_FILE, HIDDEN_SITE, ONLY_FILE, PART_FILE } from './reporters/shared.js';
import { filterOf, partOf } from './select.js';
import type { PythonSuite } from './suites.js';

interface Event {
  began?: object;
  ended?: object;
  test?: TestResult;
  fault?: RunFault;
  warning?: { message: string };
  /** A coverage provider. */
  missing?: { name: string };
}

/** The part of a plan that sets the environment, and lets Python import our modules. */
export function withReporters(
  modules: Record<string, string>,
  { own, testFiles }: PythonSuite,
  launch: Launch,
  environment: Environment,
): Pick<Plan, 'env' | 'prepare'> {
  const { layout, scratch, coverage, seed, only, part, record } = launch;
  const site = (record ? RECORDER : '') + (modules.sitecustomize ?? '');
  const sources = site ? { ...modules, sitecustomize: site + HIDDEN_SITE } : modules;
  const variables = own?.runsWhole ? {} : own?.variables;
  return {
    env: {
      ...environment.variables,
      ...variables,
      PYTHONPATH: [scratch, variables?.PYTHONPATH ?? process.env.PYTHONPATH].filter(Boolean).join(delimiter),
      ...(coverage ? { TESTWORTH_COVERAGE: '1', COVERAGE_FILE: join(scratch, '.coverage') } : {}),
      ...(seed === undefined ? {} : { TESTWORTH_SEED: String(seed) }),
      ...(record && recorderVariables(launch)),
    },
    prepare(): void {
      for (const [name, source] of Object.entries(sources)) writeScratch(join(scratch, `${name}.py`), source);
      if (record) prepareRecorder(launch);
      if (only) writeScratch(join(scratch, ONLY_FILE), JSON.stringify(filterOf(layout, testFiles, only)));
      if (part) writeScratch(join(scratch, PART_FILE), JSON.stringify(partOf(layout, testFiles, part)));
    },
  };
}

export function reportedIn(launch: Launch, { cutShort, tail }: Ending, { advice }: Environment): Collected {
  const events = readJsonLines<Event>(join(launch.scratch, EVENTS_FILE));
  const faults = events.flatMap(({ fault }) => fault ?? []);
  for (const fault of faults) if (fault.message.startsWith('ModuleNotFoundError')) fault.message += `. ${advice()}`;
  if (!cutShort && events.filter(({ began }) => began).length > events.filter(({ ended }) => ended).length) {
    faults.push(suiteFault('crashed', `Python ended before the tests did. Its output ended:\n${lastLines(tail)}`));
  }
  return {
    tests: events.flatMap(({ test }) => test ?? []),
    faults,
    warnings: events.flatMap(({ warning, missing }) =>
      missing ? `No coverage: ${missing.name} is not installed. ${advice(missing.name)}` : (warning?.message ?? []),
    ),
    coverageFiles: cutShort ? [] : [join(launch.scratch, COVERAGE_FILE)].filter(exists),
    recording: launch.record ? recordingIn(launch.scratch) : undefined,
  };
}
