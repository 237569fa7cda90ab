import { type JsonObject, objects, text } from '../../../model/values.js';
import type { Outcome, ResultSet, TestResult } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import { amount, fromMilliseconds, optionalObject, optionalObjects, testResult } from '../record.js';

function resultOf(test: JsonObject, status: Outcome): TestResult {
  const name = text(test.title);
  const full = text(test.fullTitle ?? name);
  // Mocha joins the groups with spaces, so they cannot be told apart.
  const groups = full.endsWith(name) ? full.slice(0, full.length - name.length).trim() : '';
  const error = optionalObject(test.err);
  return testResult({
    name,
    suite: groups === '' ? [] : [groups],
    status,
    file: test.file,
    duration: fromMilliseconds(test.duration),
    message: error.message,
    detail: error.stack,
    failedAttempts: amount(test.currentRetry) ?? 0,
  });
}

/** A hook that failed is among the failures, as in Mocha's own count. */
export function read(report: JsonObject): ResultSet {
  const tests = [
    ...objects(report.passes).map((test) => resultOf(test, 'passed')),
    ...objects(report.failures).map((test) => resultOf(test, 'failed')),
    ...optionalObjects(report.pending).map((test) => resultOf(test, 'skipped')),
  ];
  return withDeclared({ tests, faults: [] }, { counts: [optionalObject(report.stats).failures] });
}
