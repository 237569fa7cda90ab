/** The Common Test Report Format. Its times are in milliseconds. */
import type { Outcome } from '../../model/results.js';
import type { RunReport, SuiteReport } from '../../model/run-report.js';
import type { View } from '../view.js';

function testsOf({ suiteName, tests, failures }: SuiteReport): ({ status: Outcome } & Record<string, unknown>)[] {
  // The format has no place for a fault outside any test, and a report without it would look green.
  const faults = failures
    .filter(({ kind }) => kind === 'suite')
    .map(({ name, message, file, line }) => ({
      name,
      status: 'failed' as const,
      rawStatus: 'error',
      duration: 0,
      suite: [suiteName],
      message,
      filePath: file,
      line,
    }));
  const results = tests.map(({ name, suite, status, duration, message, detail, file, line, failedAttempts }) => ({
    name,
    status,
    duration: Math.round((duration ?? 0) * 1000),
    suite: [suiteName, ...suite],
    message,
    trace: detail,
    filePath: file,
    line,
    ...(failedAttempts > 0 ? { retries: failedAttempts, flaky: status === 'passed' } : {}),
  }));
  return [...faults, ...results];
}

export function renderCtrf({ suites, duration }: RunReport, { time }: View): string {
  const tests = suites.flatMap(testsOf);
  const count = (wanted: Outcome): number => tests.filter(({ status }) => status === wanted).length;
  const summary = {
    tests: tests.length,
    passed: count('passed'),
    failed: count('failed'),
    skipped: count('skipped'),
    pending: 0,
    other: 0,
    start: time.getTime() - Math.round(duration * 1000),
    stop: time.getTime(),
  };
  const report = {
    reportFormat: 'CTRF',
    specVersion: '0.0.0',
    results: { tool: { name: 'testworth' }, summary, tests },
  };
  return `${JSON.stringify(report, (_key, value: unknown) => value ?? undefined, 2)}\n`;
}
