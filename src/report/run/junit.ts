import type { TestResult } from '../../model/results.js';
import type { RunFailure, RunReport, SuiteReport } from '../../model/run-report.js';

/** XML 1.0 has no way to write these, not even as references. */
const ILLEGAL = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

type Attributes = Record<string, string | number | null>;

function escaped(text: string, special: RegExp): string {
  return text.replaceAll(ILLEGAL, '\uFFFD').replaceAll(special, (found) => NAMED[found] ?? `&#${found.charCodeAt(0)};`);
}

function opening(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== null);
  return `<${name}${pairs.map(([key, value]) => ` ${key}="${escaped(String(value), /[&<>"\t\n\r]/g)}"`).join('')}`;
}

function element(name: string, attributes: Attributes, children: string[]): string[] {
  if (children.length === 0) return [`${opening(name, attributes)}/>`];
  return [`${opening(name, attributes)}>`, ...children.map((child) => `  ${child}`), `</${name}>`];
}

function outcome(name: string, message: string | null, body: string): string {
  return `${opening(name, { message })}>${escaped(body, /[&<>\r]/g)}</${name}>`;
}

function testCase(test: TestResult, suiteName: string): string[] {
  const { name, suite, file, line, status, message, detail, duration, failedAttempts } = test;
  const retry = outcome(status === 'failed' ? 'rerunFailure' : 'flakyFailure', null, '');
  const children = [
    ...(status === 'failed' ? [outcome('failure', message, detail ?? message ?? '')] : []),
    ...(status === 'skipped' ? element('skipped', { message }, []) : []),
    ...Array.from({ length: failedAttempts }, () => retry),
  ];
  const classname = suite.join('.') || (file ?? suiteName);
  return element('testcase', { name, classname, file, line, time: duration?.toFixed(3) ?? null }, children);
}

/** A fault outside any test is written as a case, since that is all that most readers look at. */
function faultsOf({ failures }: SuiteReport): RunFailure[] {
  return failures.filter(({ kind }) => kind === 'suite');
}

function counts(suites: SuiteReport[]): Attributes {
  const sum = (count: (suite: SuiteReport) => number): number => suites.reduce((all, suite) => all + count(suite), 0);
  const errors = sum((suite) => faultsOf(suite).length);
  return {
    tests: sum(({ total }) => total) + errors,
    failures: sum(({ failed }) => failed),
    errors,
    skipped: sum(({ skipped }) => skipped),
  };
}

function testSuite(suite: SuiteReport): string[] {
  const { suiteName, duration, tests } = suite;
  return element('testsuite', { name: suiteName, ...counts([suite]), time: duration.toFixed(3) }, [
    ...faultsOf(suite).flatMap(({ name, message, file, line }) =>
      element('testcase', { name, classname: suiteName, file, line }, [
        outcome('error', message.split('\n')[0]!, message),
      ]),
    ),
    ...tests.flatMap((test) => testCase(test, suiteName)),
  ]);
}

export function renderJunit({ suites, duration }: RunReport): string {
  const attributes = { name: 'testworth', ...counts(suites), time: duration.toFixed(3) };
  const lines = element('testsuites', attributes, suites.flatMap(testSuite));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`;
}
