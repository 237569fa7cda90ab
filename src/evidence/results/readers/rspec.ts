import { type JsonObject, objects, text } from '../../../model/values.js';
import type { ResultSet, RunFault, TestResult } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import { amount, cleanText, optionalObject, outcomeOf, runFault, testResult, texts } from '../record.js';

const OUTCOMES = { passed: ['passed'], failed: ['failed'], skipped: ['pending'] };

function resultOf(example: JsonObject): TestResult {
  const name = text(example.description ?? '');
  const full = text(example.full_description ?? name);
  const groups = (full.endsWith(name) ? full.slice(0, full.length - name.length) : full).trim();
  const exception = optionalObject(example.exception);
  const result = testResult({
    name,
    suite: groups === '' ? [] : [groups],
    status: outcomeOf(example.status, OUTCOMES),
    file: example.file_path,
    duration: example.run_time,
    message: example.status === 'pending' ? example.pending_message : exception.message,
    detail: texts([exception.class, ...texts(exception.backtrace)]).join('\n'),
  });
  // The example's own line is the one that RSpec prints, and takes to run it again.
  return { ...result, line: amount(example.line_number) };
}

function faultsOf(report: JsonObject): RunFault[] {
  if (!amount(optionalObject(report.summary).errors_outside_of_examples_count)) return [];
  const said = texts(report.messages).flatMap((message) => cleanText(message) ?? []);
  const errors = said.filter((message) => /^(?:An error occurred|While loading)/.test(message));
  return (errors.length > 0 ? errors : [said.join('\n')]).map((detail) =>
    runFault(/loading (\S+\.rb)/.exec(detail)?.[1] ?? 'test run', { message: detail.split('\n# ', 1)[0], detail }),
  );
}

export function read(report: JsonObject): ResultSet {
  const found = { tests: objects(report.examples).map(resultOf), faults: faultsOf(report) };
  return withDeclared(found, { counts: [optionalObject(report.summary).failure_count] });
}
