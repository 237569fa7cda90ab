import type { Outcome } from '../../../model/results.js';
import record = require('./record.cjs');
import steer = require('./steer.cjs');

interface Runnable {
  title: string;
  file?: string;
  duration?: number;
  parent?: { file?: string };
  titlePath(): string[];
  currentRetry?(): number;
}

interface Runner {
  on(event: string, listener: (test: Runnable, error?: unknown) => void): void;
}

const OUTCOMES: Record<string, Outcome> = { pass: 'passed', fail: 'failed', pending: 'skipped' };

/** Mocha counts a hook that fails as a failed test, and so does this. */
function report(runner: Runner): Runner {
  const groups = new Map<Runnable, string>();
  for (const [event, status] of Object.entries(OUTCOMES)) {
    runner.on(event, (one, error) => {
      // A test can pass and then fail, as when it calls `done` twice.
      const group = groups.get(one) ?? String(groups.size);
      groups.set(one, group);
      const test = {
        name: one.title,
        suite: one.parent ? one.titlePath().slice(0, -1) : [],
        file: one.file ?? one.parent?.file,
        status,
        milliseconds: one.duration,
        error: status === 'failed' ? record.thrown(error) : undefined,
        failedAttempts: one.currentRetry?.(),
      };
      record.write({ group, tests: [test], replaces: true });
    });
  }
  return runner;
}

export function listen(entry: string): void {
  record.write({ started: 'mocha', jobs: 1, sharesModules: true });
  steer.aroundMocha(entry, (_mocha, run) => report(run() as Runner));
}
