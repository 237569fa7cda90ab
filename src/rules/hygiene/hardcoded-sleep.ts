import type { Problem, Rule } from '../rule.js';
import { quoted, runningTests, subjectOf } from '../subjects.js';

/** A shorter wait only yields to other work. */
const SHORTEST_MS = 50;

function spell(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${Number((milliseconds / 1000).toFixed(2))} s`;
}

export const hardcodedSleep: Rule = {
  id: 'hardcoded-sleep',
  aliases: ['audit/T6'],
  group: 'hygiene',
  severity: 'medium',
  severityNote: 'medium from 500 ms (`thresholds.sleepMs`), low from 50 ms and where the time is the point',
  effort: 'M',
  summary: 'A test waits for a fixed time.',
  why: 'The wait is too long on a fast machine and too short on a busy one, so the test is both slow and flaky.',
  firesOn:
    'A fixed real-time wait of the test itself. Constants, arithmetic and units are resolved, and a project `sleep` helper is reported where it is called.',
  quietOn:
    'Fake clocks, a pause in a loop that polls, timeouts, and latency inside a stub. Confidence is low where the duration cannot be worked out, as when its variable is assigned again. Severity is low where every later check is of an absence or of no change, in the last wait of a test whose title says that an event does not come, where the wait is at most twice a timeout, interval or delay that the test or its decorator sets, before a screenshot or a retry, where it then acts and checks a time, under a lint suppression, and where its comment says that time has to pass.',
  fix: 'Wait for the condition itself, or use a fake clock.',
  example: {
    language: 'python',
    bad: 'import time\n\ndef test_job_finishes():\n    job = start()\n    time.sleep(2)\n    assert job.done\n',
    good: 'def test_job_finishes():\n    job = start()\n    job.join(timeout=10)\n    assert job.done\n',
  },
  *checkFile(file, { settings }): Iterable<Problem> {
    const { sleepMs } = settings.thresholds;
    for (const { test, behaviour } of runningTests(file)) {
      for (const wait of behaviour.waits) {
        const { milliseconds, helper, purpose } = wait;
        if (milliseconds !== undefined && milliseconds < Math.min(SHORTEST_MS, sleepMs)) continue;
        const length = milliseconds === undefined ? 'a time that could not be worked out' : spell(milliseconds);
        yield {
          at: wait,
          about: subjectOf(test),
          severity: milliseconds !== undefined && milliseconds >= sleepMs && !purpose ? 'medium' : 'low',
          confidence: milliseconds === undefined ? 'low' : 'high',
          message: `test ${quoted(test.name)} sleeps for ${length}${helper ? `, through \`${helper}\`` : ''}${purpose ? `, ${purpose}` : ''}`,
        };
      }
    }
  },
};
