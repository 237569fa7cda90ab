import assert from 'node:assert/strict';
import { test } from 'node:test';
import { results } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const INNER = { p: '', f: '<failure/>', s: '<skipped/>' };

/** `a:f, a:p` is a failed case and a passed one, both named `a`. */
function suite(attributes, cases) {
  const written = cases.split(', ').map((each) => {
    const [name, status] = each.split(':');
    return `<testcase name="${name}">${INNER[status]}</testcase>`;
  });
  return `<testsuite ${attributes}>${written.join('')}</testsuite>`;
}

/** In the same notation, with the failed attempts after the status. */
async function outcomesIn(files) {
  const { tests, faults } = await results({ files: ['.'], cwd: writeProject(files) });
  assert.deepEqual(faults, []);
  return tests.map(({ name, status, failedAttempts }) => `${name}:${status[0]}${failedAttempts || ''}`).join(', ');
}

const GO = 'name="example.com/shop"';
const GRADLE = 'name="shop.CartTest" hostname="ci"';
const SUREFIRE = 'name="shop.CartTest" xsi:noNamespaceSchemaLocation="surefire-test-report.xsd"';

/** Without an answer, the cases count apart. */
const SUITES = [
  ['a renamed pytest suite', 'tests="2" timestamp="2025-01-01T10:00:00.123456"', 'a:p, a:p, b:p, b:f', 'a:p1, b:f1'],
  ['a failure in pytest, which is never an attempt', 'name="pytest" tests="1"', 'a:f, a:p'],
  ['TestNG under Surefire', SUREFIRE, 'a:s, a:s, a:p, b:s, b:f', 'a:p2, b:f1'],
  ['invocations under Surefire', SUREFIRE, 'a:f, a:p, b:s, b:s'],
  ['the data rows of TestNG', `${GRADLE} timestamp="2025-01-01T10:00:00 UTC"`, 'a:f, a:p'],
  ['Gradle', GRADLE, 'adds up():f, b[0]:f, adds up():p, b[0]:f', 'adds up():p1, b[0]:f1'],
  ['a class that Gradle retried', GRADLE, 'a():p, b():f, a():p, b():p', 'a():p, b():p1'],
  ['a skip after a failure', GRADLE, 'a:f, a:s'],
  ['rows of two methods in Gradle', GRADLE, '[1] x:f, ADMIN:f, [1] x:p, ADMIN:p'],
  ['rows named like methods in Gradle', GRADLE, 'red:f, blue:p, red:p, blue:p'],
  ['Jasmine', 'name="Cart" hostname="localhost" disabled="0"', 'works:f, works:p'],
  ['gotestsum', `${GO} failures="3"`, 'TestA:f, TestB:f, TestB:f, TestA:p', 'TestA:p1, TestB:f1'],
  [
    'subtests in gotestsum',
    GO,
    'Test/a:f, Test/b:f, Test:f, Test/a:p, Test:p, Test/b:p, Test:p',
    'Test/a:p1, Test/b:p1, Test:p1',
  ],
  ['go test -count', GO, 'TestA/x:f, TestA:f, TestA/y:p, TestA/x:p, TestA/y:p, TestA:p'],
  ['trainer', 'name="UITests"', 'testA():f, testA():p', 'testA():p1'],
  ['two devices in trainer', 'name="UITests"', 'testA():f, testB():p, testA():p, testB():p'],
  ['a title like a method', 'name="Cart"', 'testA:f, testA:p'],
];
for (const [what, attributes, cases, answer = cases] of SUITES) {
  test(`${what}: ${cases} gives ${answer}`, async () => {
    assert.equal(await outcomesIn({ 'a.xml': `<testsuites>${suite(attributes, cases)}</testsuites>` }), answer);
  });
}

test('go-junit-report has a suite for each rerun', async () => {
  const report = `<testsuites failures="1">${suite(GO, 'TestA:f, TestB:p')}${suite(GO, 'TestA:p')}</testsuites>`;
  assert.equal(await outcomesIn({ 'a.xml': report }), 'TestA:p1, TestB:p');
});

test('xcbeautify counts attempts in its root', async () => {
  const report = `<testsuites name="All tests" failures="1">${suite('name="App.Tests"', 'testA:f, testA:p')}</testsuites>`;
  assert.equal(await outcomesIn({ 'a.xml': report }), 'testA:p1');
});

test('flaky="true" clears a failure only where the suite counts flakes', async () => {
  const report = (attributes) =>
    `<testsuite ${attributes}><testcase name="a" flaky="true"><failure/></testcase></testsuite>`;
  assert.equal(await outcomesIn({ 'a.xml': report('flakes="1"'), 'b.xml': report('') }), 'a:p1, a:f');
});

test('an attempt of Bazel joins the last report, and stands without it', async () => {
  const files = {
    'x/test.xml': suite('', 'a:p, b:p'),
    'x/test_attempts/attempt_1.xml': suite('', 'a:f, b:p'),
    'y/test_attempts/attempt_1.xml': suite('', 'c:f'),
  };
  assert.equal(await outcomesIn(files), 'a:p1, b:p, c:f');
});
