import record = require('./record.cjs');

interface Place {
  file: string;
  line: number;
}

interface Case {
  id: string;
  title: string;
  location: Place;
  titlePath(): string[];
  outcome(): string;
}

interface Attempt {
  status: string;
  duration: number;
  retry: number;
  error?: unknown;
}

export = class PlaywrightReporter {
  constructor() {
    // A Playwright that a test starts is no part of this run.
    delete process.env.PW_TEST_REPORTER;
    record.write({ started: 'playwright' });
  }

  printsToStdio(): boolean {
    return false;
  }

  onTestEnd(one: Case, attempt: Attempt): void {
    if (attempt.status === 'interrupted') return;
    const outcome = one.outcome();
    const status = outcome === 'skipped' ? 'skipped' : outcome === 'unexpected' ? 'failed' : 'passed';
    // A retry that is skipped, as in a serial group, must not hide why the test failed.
    if (status === 'failed' && attempt.status === 'skipped') return;
    const [, project = '', , ...titles] = one.titlePath();
    const test = {
      name: one.title,
      suite: [project, ...titles.slice(0, -1)].filter(Boolean),
      file: one.location.file,
      line: one.location.line,
      milliseconds: attempt.duration,
      error: status === 'failed' ? record.thrown(attempt.error ?? 'Expected to fail, but passed.') : undefined,
      failedAttempts: outcome === 'expected' ? 0 : attempt.retry,
    };
    record.write({ group: one.id, tests: [{ ...test, status }], replaces: true });
  }

  onError(error: { location?: Place }): void {
    record.write({ fault: record.thrown(error), file: error.location?.file, line: error.location?.line });
  }
};
