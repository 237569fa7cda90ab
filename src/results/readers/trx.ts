import type { Attributes } from '../../host/xml.js';
import type { ResultSet, RunFault, TestResult } from '../../model/results.js';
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
  readElements(path, {
    UnitTestResult(element) {
      if (element.attributes.outcome === 'Passed')
        element.children = element.children.filter(({ name }) => name !== 'Output');
      // The parent of data rows only sums them up.
      if (!child(element, 'InnerResults')) rows.push(element);
    },
    UnitTest: (element) => void methods.set(element.attributes.id, child(element, 'TestMethod')?.attributes),
    RunInfo(element) {
      const message = child(element, 'Text')?.text ?? '';
      // xUnit repeats each failed test here.
      if (element.attributes.outcome === 'Error' && !/\[FAIL\]\s*$/.test(message))
        errors.push(runFault('test run', { message }));
    },
    ResultSummary: ({ attributes }) => void (outcome = attributes.outcome ?? ''),
  });
  const tests = rows.map((row) => resultOf(row, methods.get(row.attributes.testId)));
  if (!OUTCOMES.failed.includes(outcome)) return { tests, faults: [] };
  if (tests.some(({ status }) => status === 'failed')) {
    return { tests, faults: errors.filter(({ message }) => !message.startsWith('Exit code indicates failure')) };
  }
  return {
    tests,
    faults: errors.length > 0 ? errors : [runFault('test run', { message: `Its outcome is ${outcome}.` })],
  };
}
