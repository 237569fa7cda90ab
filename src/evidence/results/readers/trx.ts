import type { Attributes } from '../../../host/xml.js';
import type { ResultSet, RunFault, TestResult } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import { child, type Element, readElements, withoutClass } from '../elements.js';
import { outcomeOf, runFault, testResult } from '../record.js';

const OUTCOMES = {
  passed: ['Passed', 'PassedButRunAborted', 'Completed', 'Warning'],
  failed: ['Failed', 'Error', 'Timeout', 'Aborted', 'Disconnected', 'InProgress'],
  skipped: ['NotExecuted', 'Inconclusive', 'NotRunnable', 'Pending'],
};

function secondsOf(clock: string | undefined): number | undefined {
  return clock?.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

function resultOf(element: Element, method: Attributes = {}): TestResult {
  const { testName = '', outcome = 'Error', duration } = element.attributes;
  const className = method.className?.split(',', 1)[0];
  const name = withoutClass(testName, className);
  const own = withoutClass(method.name ?? '', className).split('(', 1)[0]!;
  const error = child(element, 'Output', 'ErrorInfo');
  const status = outcomeOf(outcome, OUTCOMES);
  return testResult({
    name,
    // A display name stands inside its method.
    suite: [className ?? '', name.startsWith(own) ? '' : own].filter(Boolean),
    status,
    duration: secondsOf(duration),
    message: (child(error, 'Message') ?? (status === 'skipped' ? child(element, 'Output', 'StdOut') : undefined))?.text,
    detail: child(error, 'StackTrace')?.text,
  });
}

export function read(path: string): ResultSet {
  const rows: Element[] = [];
  const methods = new Map<string | undefined, Attributes | undefined>();
  const errors: RunFault[] = [];
  let outcome = '';
  let hasFailedParent = false;
  let counts: unknown[] = [];
  readElements(path, {
    UnitTestResult(element) {
      if (element.attributes.outcome === 'Passed')
        element.children = element.children.filter(({ name }) => name !== 'Output');
      // The parent of data rows only sums them up.
      if (!child(element, 'InnerResults')) rows.push(element);
      else hasFailedParent ||= OUTCOMES.failed.includes(element.attributes.outcome ?? '');
    },
    UnitTest: (element) => void methods.set(element.attributes.id, child(element, 'TestMethod')?.attributes),
    RunInfo(element) {
      const message = child(element, 'Text')?.text ?? '';
      // xUnit repeats each failed test here.
      if (element.attributes.outcome === 'Error' && !/\[FAIL\]\s*$/.test(message))
        errors.push(runFault('test run', { message }));
    },
    Counters: ({ attributes: { failed, error, timeout, aborted } }) =>
      void (counts = [failed, error, timeout, aborted]),
    ResultSummary: ({ attributes }) => void (outcome = attributes.outcome ?? ''),
  });
  const tests = rows.map((row) => resultOf(row, methods.get(row.attributes.testId)));
  const isFailed = OUTCOMES.failed.includes(outcome);
  const hasFailure = tests.some(({ status }) => status === 'failed');
  const faults = errors.filter(
    ({ message }) => isFailed && !(hasFailure && message.startsWith('Exit code indicates failure')),
  );
  return withDeclared({ tests, faults }, { counts, isFailed: isFailed || hasFailedParent });
}
