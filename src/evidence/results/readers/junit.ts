import type { Outcome, ResultSet, TestResult } from '../../../model/results.js';
import { withoutAttempts } from '../attempts.js';
import { withDeclared } from '../declared.js';
import { child, type Element, readElements, type Taker } from '../elements.js';
import { amount, runFault, testResult } from '../record.js';

const FAILURES = new Set(['failure', 'error']);
const EARLIER_FAILURES = new Set(['flakyFailure', 'flakyError', 'rerunFailure', 'rerunError']);
const FAILED = /^(?:fail|error|broken|crash|abort|timed?[ _-]?out)/i;
const SKIPPED = /^(?:skipped|disabled|notrun|pending|ignored)$/i;
/** What pytest, SwiftPM and Mocha call the suite that holds everything. */
const UNNAMED = new Set(['', 'pytest', 'TestResults', 'Root Suite', 'Mocha Tests', 'undefined']);

function isPytest(suite: Element | undefined): boolean {
  return suite?.attributes.name === 'pytest';
}

function statusOf(element: Element, failure: Element | undefined): Outcome {
  const skipped = child(element, 'skipped');
  const words = [element.attributes.status ?? '', element.attributes.result ?? ''];
  // node:test writes the failure of a todo, and does not count it.
  if (skipped?.attributes.type === 'todo') return 'skipped';
  if (failure || words.some((word) => FAILED.test(word))) return 'failed';
  return skipped || words.some((word) => SKIPPED.test(word)) ? 'skipped' : 'passed';
}

function suiteOf({ attributes: { name = '', classname = '' } }: Element, groups: Element[]): string[] {
  const names = groups.map(({ attributes }) => attributes.name ?? '').filter((each) => !UNNAMED.has(each));
  // node:test gives every case the class `test`, and some reporters repeat the title there.
  const isNews = classname !== 'test' && classname !== name && classname !== '' && !names.includes(classname);
  return isNews ? [...names, classname] : names;
}

function caseOf(element: Element, groups: Element[]): TestResult {
  const { name = '', time, file, line, flaky } = element.attributes;
  const failures = element.children.filter((each) => FAILURES.has(each.name));
  // Firebase Test Lab and Flank keep the failures of a test that then passed.
  const passedLate = flaky === 'true' && groups.at(-1)?.attributes.flakes !== undefined;
  const status = passedLate ? 'passed' : statusOf(element, failures[0]);
  const earlier = element.children.filter((each) => EARLIER_FAILURES.has(each.name)).length;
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
    failedAttempts: passedLate ? failures.length || 1 : earlier,
  });
}

export function read(path: string): ResultSet {
  const failedTodos = new Set<TestResult>();
  const group: Taker = (element, { tests, faults }, [root]) => {
    const { name, failures, errors } = element.attributes;
    for (const { attributes, text } of element.children.filter((each) => FAILURES.has(each.name))) {
      faults.push(runFault(name ?? 'suite', { message: attributes.message, detail: text }));
    }
    const excused = tests.reduce((sum, test) => sum + test.failedAttempts + Number(failedTodos.has(test)), 0);
    const found = withDeclared({ tests, faults }, { name, counts: [failures, errors], excused });
    return tests.length > 0 ? { ...found, tests: withoutAttempts(tests, element, root) } : found;
  };
  return readElements(path, {
    testcase(element, inside, parents) {
      const test = caseOf(
        element,
        parents.filter(({ name }) => name === 'testsuite'),
      );
      const tests = [...inside.tests, test];
      if (test.status === 'skipped' && child(element, 'failure')) failedTodos.add(test);
      if (test.message !== 'collection failure') return { tests };
      const cause = test.detail
        ?.match(/^E +.*/gm)
        ?.at(-1)
        ?.replace(/^E +/, '');
      return { tests, faults: [runFault(test.name, { ...test, message: cause ?? test.message })] };
    },
    testsuite: group,
    testsuites: group,
  });
}
