import { type JsonObject, objects, text } from '../../../model/values.js';
import type { ResultSet, TestResult } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import {
  amount,
  fromMilliseconds,
  optionalObject,
  optionalObjects,
  outcomeOf,
  runFault,
  testResult,
  texts,
} from '../record.js';

const OUTCOMES = { passed: ['expected', 'flaky'], failed: ['unexpected'], skipped: ['skipped'] };

/** A spec has one test for each project, whose name comes first in the suite. */
function resultOf(test: JsonObject, spec: JsonObject, groups: string[]): TestResult {
  const status = outcomeOf(test.status, OUTCOMES);
  const attempts = optionalObjects(test.results);
  const error = optionalObject(attempts.findLast((attempt) => attempt.error)?.error);
  const skip = optionalObjects(test.annotations).find(({ type }) => type === 'skip' || type === 'fixme');
  const surprise = test.expectedStatus === 'failed' ? 'It was expected to fail, and passed.' : undefined;
  const harmless = new Set<unknown>([test.expectedStatus ?? 'passed', 'skipped', 'interrupted']);
  return testResult({
    name: text(spec.title),
    suite: texts([test.projectName, ...groups]),
    status,
    file: spec.file,
    line: spec.line,
    duration: fromMilliseconds(amount(attempts.at(-1)?.duration)),
    message: status === 'skipped' ? skip?.description : (error.message ?? error.value ?? surprise),
    detail: error.stack,
    failedAttempts: attempts.slice(0, -1).filter((attempt) => !harmless.has(attempt.status)).length,
  });
}

function resultsIn(suite: JsonObject, groups: string[]): TestResult[] {
  return [
    ...optionalObjects(suite.specs).flatMap((spec) => objects(spec.tests).map((test) => resultOf(test, spec, groups))),
    ...optionalObjects(suite.suites).flatMap((inner) => resultsIn(inner, [...groups, text(inner.title)])),
  ];
}

/** Playwright gives a test that it stopped the status `skipped`. */
function wasInterrupted(node: JsonObject): boolean {
  const inner = [node.suites, node.specs, node.tests, node.results].flatMap(optionalObjects);
  return node.status === 'interrupted' || inner.some(wasInterrupted);
}

export function read(report: JsonObject): ResultSet {
  const faults = optionalObjects(report.errors).map(({ message, value, stack, location }) =>
    runFault('test run', { ...optionalObject(location), message: message ?? value, detail: stack }),
  );
  // The outermost suites are the files.
  const files = objects(report.suites);
  return withDeclared(
    { tests: files.flatMap((file) => resultsIn(file, [])), faults },
    { counts: [optionalObject(report.stats).unexpected], isFailed: files.some(wasInterrupted) },
  );
}
