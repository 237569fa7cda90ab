import { delimiter, join } from 'node:path';
import { exists } from '../../host/exists.js';
import { writeScratch } from '../../host/scratch.js';
import { readLines } from '../../host/stream.js';
import type { RunFault, TestResult } from '../../model/results.js';
import type { Collected, Ending, Launch, Plan } from '../adapter.js';
import { lastLines, suiteFault } from '../faults.js';
import { COVERAGE_FILE, EVENTS_FILE, SOURCES } from './reporters.js';

interface Event {
  began?: object;
  ended?: object;
  test?: TestResult;
  fault?: RunFault;
  warning?: { message: string };
}

/** The part of a plan that lets Python import one of our reporters. */
export function withReporter(module: keyof typeof SOURCES, launch: Launch): Pick<Plan, 'env' | 'prepare'> {
  const { scratch, coverage, seed } = launch;
  return {
    env: {
      PYTHONPATH: [process.env.PYTHONPATH, scratch].filter(Boolean).join(delimiter),
      ...(coverage ? { TESTWORTH_COVERAGE: '1', COVERAGE_FILE: join(scratch, '.coverage') } : {}),
      ...(seed === undefined ? {} : { TESTWORTH_SEED: String(seed) }),
    },
    prepare: () => writeScratch(join(scratch, `${module}.py`), SOURCES[module]),
  };
}

export function reportedIn(scratch: string, { cutShort, tail }: Ending): Collected {
  const events = eventsIn(join(scratch, EVENTS_FILE));
  const faults = events.flatMap(({ fault }) => fault ?? []);
  if (!cutShort && events.some(({ began }) => began) && !events.some(({ ended }) => ended)) {
    faults.push(suiteFault('crashed', `Python ended before the tests did. Its output ended:\n${lastLines(tail)}`));
  }
  return {
    tests: events.flatMap(({ test }) => test ?? []),
    faults,
    warnings: events.flatMap(({ warning }) => warning?.message ?? []),
    coverageFiles: [join(scratch, COVERAGE_FILE)].filter(exists),
  };
}

function eventsIn(path: string): Event[] {
  const events: Event[] = [];
  if (!exists(path)) return events;
  readLines(path, (line) => {
    try {
      events.push(JSON.parse(line) as Event);
    } catch {
      // The process was killed in the middle of this line.
    }
  });
  return events;
}
