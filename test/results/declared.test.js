import assert from 'node:assert/strict';
import { test } from 'node:test';
import { brokenAmong } from '../../dist/evidence/results/index.js';
import { results } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const readFolder = (files) => results({ files: ['.'], cwd: writeProject(files) });
const go = (...events) =>
  events
    .map((words) => {
      const [Action, Test] = words.split(' ');
      return `${JSON.stringify({ Action, Package: 'm/a', Test })}\n`;
    })
    .join('');
const suite = (attributes, inner) => `<testsuite ${attributes}><testcase name="a">${inner}</testcase></testsuite>`;
const jestFile = { name: 'a.js', assertionResults: [{ title: 'a', status: 'passed' }] };
const stopped = { title: 'a', tests: [{ status: 'skipped', results: [{ status: 'interrupted' }] }] };

/** What a file is, its text, and the failed tests and faults that are due. */
const FILES = [
  ['a JUnit header alone', '<testsuites failures="3"><testsuite failures="2" errors="1"/></testsuites>', 3, 1],
  ['a JUnit root alone', '<testsuites errors="2"/>', 2, 1],
  ['a JUnit header over passes', suite('failures="1"', ''), 0, 1],
  [
    'an empty suite beside a failed one',
    `<testsuites>${suite('', '<error/>')}<testsuite errors="1"/></testsuites>`,
    2,
    1,
  ],
  ['an error of the root', '<testsuites><error message="down"/></testsuites>', 0, 1],
  ['attributes of cases', '<testsuite><testcase status="TIMEOUT"/><testcase result="failed"/></testsuite>', 2, 0],
  ['an absurd count', '<testsuite failures="1e12"/>', 1000, 1],
  ['a header that counts attempts', suite('failures="2"', '<flakyFailure/><flakyFailure/>'), 0, 0],
  ['a header that counts more than the attempts', suite('failures="2"', '<flakyFailure/>'), 0, 1],
  ['a header that counts a todo', suite('failures="1"', '<skipped type="todo"/><failure/>'), 0, 0],
  ['a header that counts too many', suite('failures="5"', '<failure/>'), 1, 0],
  ['TRX counters', '<TestRun><ResultSummary><Counters failed="1" timeout="1"/></ResultSummary></TestRun>', 2, 1],
  ['a failed TRX parent', '<TestRun><UnitTestResult outcome="Failed"><InnerResults/></UnitTestResult></TestRun>', 0, 1],
  ['an NUnit count', '<test-run failed="2"/>', 2, 1],
  ['a failed NUnit suite', '<test-suite result="Failed"><test-case result="Skipped"/></test-suite>', 0, 1],
  ['an xUnit count', '<assemblies><assembly failed="2"/></assemblies>', 2, 1],
  ['a Jest count', { numFailedTests: 2, testResults: [] }, 2, 1],
  ['an unsuccessful Jest run', { success: false, testResults: [jestFile] }, 0, 1],
  ['a Jest run that found no tests', { success: false, testResults: [] }, 0, 0],
  ['a Mocha count', { stats: { failures: 2 }, passes: [], failures: [] }, 2, 1],
  ['an RSpec count', { examples: [], summary: { failure_count: 2 } }, 2, 1],
  ['a Playwright count', { config: {}, suites: [], stats: { unexpected: 2 } }, 2, 1],
  ['an interrupted Playwright run', { config: {}, suites: [{ specs: [stopped] }] }, 0, 1],
  ['a CTRF count', { results: { tests: [], summary: { failed: 2 } } }, 2, 1],
  ['a Go stream cut between events', go('run TestA', 'pass TestA'), 0, 1],
  ['a failed build of an older Go', `${go('pass')}FAIL\tm/b [build failed]\n`, 0, 1],
  ['a failed Go build with no package', `${go('pass')}{"ImportPath":"m/b","Action":"build-fail"}\n`, 0, 1],
  ['a Go package that failed before it passed', go('start', 'fail', 'start', 'pass'), 0, 1],
  ['a Go test that hung and was not run again', go('run TestA', 'fail', 'run TestB', 'pass TestB', 'pass'), 1, 0],
  ['a Go test that passed on a rerun', go('run TestA', 'fail TestA', 'fail', 'run TestA', 'pass TestA', 'pass'), 0, 0],
];
for (const [what, content, failed, faults] of FILES) {
  test(`${what}: ${failed} failed, ${faults} outside the tests`, async () => {
    const report = await readFolder({ 'report.json': content });
    assert.deepEqual([report.totals.failed, report.faults.length], [failed, faults]);
  });
}

test('an unlisted failure names its suite, and is no broken test', async () => {
  const { tests, faults } = await readFolder({ 'a.xml': '<testsuite name="ledger" failures="1"/>' });
  const message = 'It declares 1 failure, but lists no failed test.';
  assert.deepEqual(faults, [{ name: 'ledger', message, file: null, line: null }]);
  assert.deepEqual(brokenAmong([tests, tests]), []);
});

for (const [content, cause] of [
  ['<testsuite name="a" fail', /b\.xml: it is truncated/],
  ['> npm test\n<testsuite failures="1"/>', /b\.xml: .* neither XML nor JSON/],
  ['<test-results failures="1"/>', /b\.xml: .* NUnit 2/],
]) {
  test(`${JSON.stringify(content)} in a folder is not passed over`, async () => {
    await assert.rejects(readFolder({ 'a.xml': suite('', ''), 'b.xml': content }), cause);
  });
}

test('the attributes that macOS keeps beside a file are passed over', async () => {
  const { totals } = await readFolder({ 'a.xml': suite('', ''), '._a.xml': 'Mac OS X' });
  assert.equal(totals.passed, 1);
});
