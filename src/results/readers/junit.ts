import type { Outcome, ResultSet, TestResult } from '../../model/results.js';
import { child, type Element, readElements } from '../elements.js';
import { amount, runFault, testResult } from '../record.js';

const FAILURES = new Set(['failure', 'error']);
const EARLIER_FAILURES = new Set(['flakyFailure', 'flakyError', 'rerunFailure', 'rerunError']);
/** What pytest, SwiftPM and Mocha call the suite that holds everything. */
const UNNAMED = new Set(['', 'pytest', 'TestResults', 'Root Suite', 'Mocha Tests', 'undefined']);

function isPytest(suite: Element | undefined): boolean {
  return suite?.attributes.name === 'pytest';
}

function statusOf(element: Element, failure: Element | undefined): Outcome {
  const skipped = child(element, 'skipped');
  const word = element.attributes.status?.toLowerCase() ?? '';
  // node:test writes the failure of a todo, and does not count it.
  if (skipped?.attributes.type === 'todo') return 'skipped';
  if (failure || /^(?:fail|error)/.test(word)) return 'failed';
  return skipped || /^(?:skipped|disabled|notrun|pending|ignored)$/.test(word) ? 'skipped' : 'passed';
}

function suiteOf({ attributes: { name = '', classname = '' } }: Element, groups: Element[]): string[] {
  const names = groups.map(({ attributes }) => attributes.name ?? '').filter((each) => !UNNAMED.has(each));
  // node:test gives every case the class `test`, and some reporters repeat the title there.
  const isNews = classname !== 'test' && classname !== name && classname !== '' && !names.includes(classname);
  return isNews ? [...names, classname] : names;
}

function caseOf(element: Element, groups: Element[]): TestResult {
  const { name = '', time, file, line } = element.attributes;
  const failures = element.children.filter((each) => FAILURES.has(each.name));
  const status = statusOf(element, failures[0]);
  const skipped = child(element, 'skipped');
  const written = amount(line);
  return testResult({
    name,
    suite: suiteOf(element, groups),
    status,
    file: file ?? groups.findLast(({ attributes }) => attributes.file)?.attributes.file,
    // pytest counts lines from 0.
    line: written !== null && isPytest(groups.at(-1)) ? written + 1 : written,
    duration: time?.includes('.') ? time.replaceAll(',', '') : time?.replace(',', '.'),
    message: status === 'failed' ? failures[0]?.attributes.message : skipped?.attributes.message || skipped?.text,
    detail: failures.map(({ text }) => text).join('\n'),
    failedAttempts: element.children.filter((each) => EARLIER_FAILURES.has(each.name)).length,
  });
}

/** Joins the cases of one test. `merge` gives undefined for two that only share a name. */
function fold(
  cases: TestResult[],
  merge: (earlier: TestResult, later: TestResult) => TestResult | undefined,
): TestResult[] {
  const folded: TestResult[] = [];
  const places = new Map<string, number>();
  for (const test of cases) {
    const key = [...test.suite, test.name].join('\0');
    const place = places.get(key);
    const merged = place === undefined ? undefined : merge(folded[place]!, test);
    if (merged) folded[place!] = merged;
    else places.set(key, folded.push(test) - 1);
  }
  return folded;
}

function retried(earlier: TestResult, later: TestResult): TestResult {
  return { ...later, failedAttempts: earlier.failedAttempts + later.failedAttempts + 1 };
}

/** Cases that share a name are attempts only where the runner cannot have two tests of that name. */
function withoutRepeats(cases: TestResult[], suite: Element): TestResult[] {
  const { name = '', tests, hostname } = suite.attributes;
  // pytest leaves attempts out of its count, and writes them as passes. A teardown error repeats a failed case.
  if (isPytest(suite) && cases.length > Number(tests)) {
    return fold(cases, (earlier, later) =>
      earlier.status === 'failed' && later.status === 'failed' ? earlier : retried(earlier, later),
    );
  }
  if (hostname === undefined || !/^(?:\w+\.)*[A-Z][\w$]*$/.test(name)) return cases;
  // Gradle's retries: a method of the suite's own class, again after a failure.
  return fold(cases, (earlier, later) =>
    earlier.status === 'failed' && later.suite.length === 1 && /^\w+(?:\(\))?$/.test(later.name)
      ? retried(earlier, later)
      : undefined,
  );
}

export function read(path: string): ResultSet {
  const { tests, faults }: ResultSet = { tests: [], faults: [] };
  /** Where the cases start that follow the last end of a suite. */
  let start = 0;
  readElements(path, {
    testcase(element, parents) {
      const test = caseOf(
        element,
        parents.filter(({ name }) => name === 'testsuite'),
      );
      tests.push(test);
      if (test.message !== 'collection failure') return;
      const cause = test.detail
        ?.match(/^E +.*/gm)
        ?.at(-1)
        ?.replace(/^E +/, '');
      faults.push(runFault(test.name, { ...test, message: cause ?? test.message }));
    },
    testsuite(suite) {
      for (const test of withoutRepeats(tests.splice(start), suite)) tests.push(test);
      start = tests.length;
      for (const { attributes, text } of suite.children.filter(({ name }) => FAILURES.has(name))) {
        faults.push(runFault(suite.attributes.name ?? 'suite', { message: attributes.message, detail: text }));
      }
    },
  });
  return { tests, faults };
}
