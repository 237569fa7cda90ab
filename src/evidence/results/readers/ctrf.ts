import { type JsonObject, object, objects, text } from '../../../model/values.js';
import type { ResultSet, TestResult } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import { amount, fromMilliseconds, optionalObject, outcomeOf, testResult, texts } from '../record.js';

const OUTCOMES = { passed: ['passed'], failed: ['failed'], skipped: ['skipped', 'pending', 'other'] };

function resultOf(test: JsonObject): TestResult {
  return testResult({
    name: text(test.name),
    suite: texts(typeof test.suite === 'string' ? test.suite.split(' > ') : test.suite),
    status: outcomeOf(test.status, OUTCOMES),
    file: test.filePath,
    line: test.line,
    duration: fromMilliseconds(test.duration),
    message: test.message,
    detail: test.trace,
    failedAttempts: amount(test.retries) || Number(test.flaky === true),
  });
}

export function read(report: JsonObject): ResultSet {
  const { tests, summary } = object(report.results);
  return withDeclared(
    { tests: objects(tests).map(resultOf), faults: [] },
    { counts: [optionalObject(summary).failed] },
  );
}
