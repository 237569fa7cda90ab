/** Jest's JSON, which Vitest writes too. */
import { type JsonObject, objects, text } from '../../../model/values.js';
import type { ResultSet, TestResult } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import {
  amount,
  cleanText,
  fromMilliseconds,
  optionalObject,
  outcomeOf,
  runFault,
  testResult,
  texts,
} from '../record.js';

const OUTCOMES = {
  passed: ['passed'],
  failed: ['failed'],
  skipped: ['pending', 'todo', 'skipped', 'disabled', 'focused'],
};

function resultOf(test: JsonObject, file: string): TestResult {
  const status = outcomeOf(test.status, OUTCOMES);
  const failures = texts(test.failureMessages);
  // Jest counts the attempts. Vitest keeps the errors of the earlier ones, though the last passed.
  const attempts = amount(test.invocations) ?? (status === 'passed' ? failures.length + 1 : 1);
  return testResult({
    name: text(test.title),
    suite: texts(test.ancestorTitles),
    status,
    file,
    line: optionalObject(test.location).line,
    duration: fromMilliseconds(test.duration),
    detail: failures.join('\n'),
    failedAttempts: Math.max(attempts - 1, 0),
  });
}

export function read(report: JsonObject): ResultSet {
  const { tests, faults }: ResultSet = { tests: [], faults: [] };
  const entries = objects(report.testResults);
  for (const entry of entries) {
    const file = text(entry.name ?? entry.testFilePath);
    const own = objects(entry.assertionResults ?? entry.testResults).map((test) => resultOf(test, file));
    for (const test of own) tests.push(test);
    const said = cleanText(entry.message ?? entry.failureMessage) ?? '';
    const [, crash] = said.split('● Test suite failed to run');
    const isUnexplained = entry.status === 'failed' && !own.some(({ status }) => status === 'failed');
    if (crash !== undefined || isUnexplained) faults.push(runFault(file, { file, detail: crash ?? said }));
  }
  if (report.wasInterrupted === true) faults.push(runFault('test run', { message: 'It was interrupted.' }));
  // `success` is also false where no test was found, and in what Jest hands to a reporter, which has no `assertionResults`.
  const isFailed =
    (report.success === false && entries.some((entry) => 'assertionResults' in entry)) ||
    [report.numFailedTestSuites, report.numRuntimeErrorTestSuites].some(amount);
  return withDeclared({ tests, faults }, { counts: [report.numFailedTests], isFailed });
}
