/** The JSON of `testworth run`. */
import { UnreadableError } from '../../../model/errors.js';
import type { ResultSet, TestResult } from '../../../model/results.js';
import { type JsonObject, objects, text } from '../../../model/values.js';
import { amount, outcomeOf, runFault, testResult, texts } from '../record.js';

const OUTCOMES = { passed: ['passed'], failed: ['failed'], skipped: ['skipped'] };

function resultOf(test: JsonObject): TestResult {
  const result = testResult({
    ...test,
    name: text(test.name),
    suite: texts(test.suite),
    status: outcomeOf(test.status, OUTCOMES),
    duration: test.duration,
    failedAttempts: amount(test.failedAttempts) ?? 0,
  });
  const passedAttempts = amount(test.passedAttempts);
  return passedAttempts ? { ...result, passedAttempts } : result;
}

export function read(report: JsonObject): ResultSet {
  if (report.schemaVersion !== 1) throw new UnreadableError('it was written by a newer testworth');
  if (report.dryRun) throw new UnreadableError('it is of a dry run, which started no test');
  const suites = objects(report.suites);
  return {
    tests: suites.flatMap(({ tests }) => objects(tests).map(resultOf)),
    faults: suites.flatMap(({ suiteName, failures }) =>
      objects(failures)
        .filter(({ kind }) => kind === 'suite')
        .map((failure) => runFault(`${text(suiteName)}: ${text(failure.name)}`, failure)),
    ),
  };
}
