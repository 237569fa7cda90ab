/** Most runners that retry a test repeat its JUnit case, with nothing to tell an attempt from a namesake. */
import { groupBy } from '../../model/group.js';
import type { Outcome, TestResult } from '../../model/results.js';
import type { Element } from './elements.js';
import { titleOf } from './record.js';

interface Dialect {
  /** How it writes an attempt that failed and was retried. */
  attempt: Outcome;
  /** The runner cannot have another test of this name. */
  isUnique(test: TestResult): boolean;
  /** The runner may write this last outcome again. */
  mayRepeat?(test: TestResult): boolean;
}

const CLASS = /^(?:\w+\.)*[A-Z][\w$]*$/;
/** With the index of a data row, if any. A number or a constant is the name of a row, which two methods can share. */
const METHOD = /^(?!(?:true|false|null|[A-Z\d_]+)$)\w+(?:\[\d.*)?$/;
const JUNIT_5_METHOD = /^[^[].*\(\)$/;
const GRADLE_ATTRIBUTE = /^(?:name|tests|skipped|failures|errors|timestamp|hostname|time)$/;

/** A teardown error repeats a failed case. */
const PYTEST: Dialect = { attempt: 'passed', isUnique: () => true, mayRepeat: ({ status }) => status === 'failed' };
const TESTNG_IN_SUREFIRE: Dialect = { attempt: 'skipped', isUnique: ({ name }) => METHOD.test(name) };
/** A whole class can be retried. */
const GRADLE: Dialect = {
  attempt: 'failed',
  isUnique: ({ name, suite }) => suite.length === 1 && (METHOD.test(name) || JUNIT_5_METHOD.test(name)),
  mayRepeat: ({ name }) => JUNIT_5_METHOD.test(name),
};

function xcode(method: RegExp): Dialect {
  return { attempt: 'failed', isUnique: ({ name, suite }) => method.test(name) && CLASS.test(suite.at(-1) ?? '') };
}

function isGo({ name, suite: [path = ''] }: TestResult): boolean {
  return /^(?:Test|Example|Fuzz)(?![a-z])\w*(?:\/\S*)?$/.test(name) && /^[a-z][a-z\d._-]*(?:\/\S+)?$/.test(path);
}

/** The rerun of each failed subtest runs its parents again. */
function go(cases: TestResult[]): Dialect {
  const failed = cases.filter(({ status }) => status === 'failed');
  const parents = new Set(
    failed.flatMap((test) =>
      Array.from(test.name.matchAll(/\//g), ({ index }) => titleOf({ ...test, name: test.name.slice(0, index) })),
    ),
  );
  return { attempt: 'failed', isUnique: isGo, mayRepeat: (test) => parents.has(titleOf(test)) };
}

function dialectOf(cases: TestResult[], group: Element, root: Element | undefined): Dialect | undefined {
  // go-junit-report starts another suite for each rerun, so Go is settled for the whole file.
  if (root === undefined && cases.some(isGo)) return go(cases);
  if (group.name !== 'testsuite') return undefined;
  const { name = '', tests, hostname, timestamp = '', 'xsi:noNamespaceSchemaLocation': schema } = group.attributes;
  // pytest leaves attempts out of its count. Its suite can be renamed, and has Python's microseconds.
  if (name === 'pytest' || /:\d\d\.\d{6}\b/.test(timestamp)) return cases.length > Number(tests) ? PYTEST : undefined;
  if (schema?.includes('surefire')) return TESTNG_IN_SUREFIRE;
  if (hostname !== undefined) {
    const isGradle = CLASS.test(name) && Object.keys(group.attributes).every((key) => GRADLE_ATTRIBUTE.test(key));
    // TestNG's own report names a time zone, and gives all data rows the name of their method.
    return isGradle && !timestamp.includes(' ') ? GRADLE : undefined;
  }
  // xcbeautify names the root as XCTest does. fastlane's trainer keeps the brackets of a method.
  const isXcbeautify = /^(?:All|Selected) tests$/.test(root?.attributes.name ?? '');
  return xcode(isXcbeautify ? /^test\w*(?:\(\))?$/ : /^test\w*\(\)$/);
}

/** The one result of cases that are failed attempts and then an outcome. A skip clears no failure. */
function outcomeAfter(cases: TestResult[], { attempt, mayRepeat }: Dialect): TestResult | undefined {
  const end = cases.findIndex(({ status }, index) => status !== attempt || index === cases.length - 1);
  const last = cases[end]!;
  if (last.status === 'skipped' && attempt !== 'passed') return undefined;
  if (!cases.slice(end + 1).every((test) => test.status === last.status && mayRepeat?.(test))) return undefined;
  return { ...last, failedAttempts: cases.reduce((sum, test) => sum + test.failedAttempts, end) };
}

/** Joins the attempts among the cases of a `testsuite` or `testsuites`. Where in doubt, cases count apart. */
export function withoutAttempts(cases: TestResult[], group: Element, root: Element | undefined): TestResult[] {
  const dialect = dialectOf(cases, group, root);
  if (!dialect) return cases;
  const repeated = [...groupBy(cases.filter(dialect.isUnique), titleOf).values()].filter(({ length }) => length > 1);
  // A pass is not retried. Where one comes twice, the repeats are devices, data rows or `-count`.
  const passesTwice = (same: TestResult[]): boolean =>
    same.filter((test) => test.status === 'passed' && !dialect.mayRepeat?.(test)).length > 1;
  if (dialect.attempt === 'failed' && repeated.some(passesTwice)) return cases;
  const replaced = new Map<TestResult, TestResult[]>();
  for (const same of repeated) {
    const outcome = outcomeAfter(same, dialect);
    if (outcome) for (const test of same) replaced.set(test, test === same[0] ? [outcome] : []);
  }
  return cases.flatMap((test) => replaced.get(test) ?? [test]);
}
