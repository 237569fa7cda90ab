import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { readResults } from '../../dist/evidence/results/index.js';
import { writeProject } from '../support/project.js';

/** What a file holds, without the stacks and the fields that say nothing. */
async function read(content) {
  const { format, tests, faults } = await readResults(join(writeProject({ report: content }), 'report'));
  const said = (entry) => Object.fromEntries(Object.entries(entry).filter(([key, value]) => value && key !== 'detail'));
  return { format, tests: tests.map(said), faults: faults.map(said) };
}

async function attemptsIn(content) {
  return (await read(content)).tests.map(
    ({ name, status, failedAttempts = 0 }) => `${name} ${status} ${failedAttempts}`,
  );
}

test('JUnit: cases count, not headers, and the place is the frame of the test', async () => {
  const report = `<testsuites><testsuite name="shop.CartTest" tests="9">
    <testcase classname="shop.CartTest" name="adds" time="1,200.5"><flakyFailure/><flakyError/></testcase>
    <testcase classname="shop.CartTest" name="sums()"><error message="a &lt; b">Boom
      at shop.Cart.sum(Cart.java:3)
      at app//shop.CartTest.sums(CartTest.java:12)</error><rerunError/></testcase>
    <testsuite name="inner"><testcase classname="test" name="waits"><skipped message="later"/></testcase></testsuite>
    <error message="no database"/></testsuite></testsuites>`;
  const suite = ['shop.CartTest'];
  assert.deepEqual(await read(report), {
    format: 'junit',
    tests: [
      { name: 'adds', suite, status: 'passed', duration: 1200.5, failedAttempts: 2 },
      {
        name: 'sums()',
        suite,
        file: 'shop/CartTest.java',
        line: 12,
        status: 'failed',
        message: 'a < b',
        failedAttempts: 1,
      },
      { name: 'waits', suite: [...suite, 'inner'], status: 'skipped', message: 'later' },
    ],
    faults: [{ name: 'shop.CartTest', message: 'no database' }],
  });
});

test('JUnit: repeated cases are attempts in pytest and Gradle, and namesakes elsewhere', async () => {
  const passed = '<testcase classname="a.B" name="c"/>';
  const failed = '<testcase classname="a.B" name="c"><failure/></testcase>';
  const suite = (attributes, cases) => attemptsIn(`<testsuite ${attributes}>${cases}</testsuite>`);
  assert.deepEqual(await suite('name="pytest" tests="1"', passed + passed), ['c passed 1']);
  assert.deepEqual(await suite('name="pytest" tests="1"', failed + failed), ['c failed 0']);
  assert.deepEqual(await suite('name="pytest" tests="2"', passed + passed), ['c passed 0', 'c passed 0']);
  assert.deepEqual(await suite('name="a.B" hostname="ci"', failed + passed), ['c passed 1']);
  assert.deepEqual(await suite('name="the cart"', failed + passed), ['c failed 0', 'c passed 0']);
});

test('JUnit: a module that pytest could not import is a fault', async () => {
  const { faults } = await read(`<testsuite name="pytest"><testcase classname="" name="tests.test_a">
    <error message="collection failure">tests/test_a.py:2: in module\nE   ImportError: no b</error></testcase></testsuite>`);
  assert.deepEqual(faults, [{ name: 'tests.test_a', message: 'ImportError: no b', file: 'tests/test_a.py', line: 2 }]);
});

test('TRX: data rows count in place of their parent, and an aborted run is a fault', async () => {
  const report = `\uFEFF<TestRun><Results><UnitTestResult testId="1" testName="Adds" outcome="Failed"><InnerResults>
    <UnitTestResult testId="1" testName="N.C.Adds(1)" outcome="NotExecuted"/>
    <UnitTestResult testId="1" testName="Two more" outcome="Timeout" duration="00:01:01.5"><Output><ErrorInfo>
      <Message>slow</Message><StackTrace>at N.C.Adds(Int32 i) in C:\\my app\\C.cs:line 7</StackTrace>
    </ErrorInfo></Output></UnitTestResult></InnerResults></UnitTestResult></Results>
    <TestDefinitions><UnitTest id="1"><TestMethod className="N.C, N" name="Adds"/></UnitTest></TestDefinitions>
    <ResultSummary outcome="Failed"><RunInfos><RunInfo outcome="Error"><Text>N.C.Adds [FAIL]</Text></RunInfo>
    <RunInfo outcome="Error"><Text>The host crashed</Text></RunInfo></RunInfos></ResultSummary></TestRun>`;
  assert.deepEqual(await read(report), {
    format: 'trx',
    tests: [
      { name: 'Adds(1)', suite: ['N.C'], status: 'skipped' },
      {
        name: 'Two more',
        suite: ['N.C', 'Adds'],
        file: 'C:\\my app\\C.cs',
        line: 7,
        status: 'failed',
        duration: 61.5,
        message: 'slow',
      },
    ],
    faults: [{ name: 'test run', message: 'The host crashed' }],
  });
});

test('NUnit 3: inconclusive is skipped, and a failed teardown is a fault', async () => {
  const report = `<test-run><test-suite name="C" result="Failed" site="TearDown"><failure><message>leak</message></failure>
    <test-case name="A" classname="N.C" result="Inconclusive"><reason><message>unsure</message></reason></test-case>
    </test-suite></test-run>`;
  assert.deepEqual(await read(report), {
    format: 'nunit3',
    tests: [{ name: 'A', suite: ['N.C'], status: 'skipped', message: 'unsure' }],
    faults: [{ name: 'C', message: 'leak' }],
  });
});

test('xUnit: an error of the assembly is a fault', async () => {
  const report = `<assemblies><assembly><errors><error name="Db"><failure><message>leak</message></failure></error></errors>
    <collection><test name="N.C.A(i: 1)" type="N.C" method="A" result="Pass" time="2"/></collection></assembly></assemblies>`;
  assert.deepEqual(await read(report), {
    format: 'xunit',
    tests: [{ name: 'A(i: 1)', suite: ['N.C'], status: 'passed', duration: 2 }],
    faults: [{ name: 'Db', message: 'leak' }],
  });
});

test('go test: subtests, reruns, a test with no end and a failed build', async () => {
  const event = (Action, Test, more) => JSON.stringify({ Action, Package: 'm/a', Test, ...more });
  const lines = [
    'go: downloading',
    ...['run', 'fail', 'run', 'pass'].map((action) => event(action, 'TestA')),
    event('run', 'TestB'),
    event('run', 'TestB/x/y'),
    event('output', 'TestB/x/y', { Output: '    a_test.go:9: got 2\n' }),
    event('fail', 'TestB/x/y', { Elapsed: 1 }),
    event('fail'),
    JSON.stringify({ ImportPath: 'm/b [m/b.test]', Action: 'build-output', Output: 'b/b.go:3:1: undefined: x\n' }),
    event('fail', undefined, { Package: 'm/b', FailedBuild: 'm/b [m/b.test]' }),
    event('skip', undefined, { Package: 'm/c' }),
  ];
  assert.deepEqual(await read(lines.join('\n')), {
    format: 'go-test-json',
    tests: [
      { name: 'TestA', suite: ['m/a'], status: 'passed', failedAttempts: 1 },
      { name: 'TestB', suite: ['m/a'], status: 'failed', message: 'It did not finish.' },
      {
        name: 'x/y',
        suite: ['m/a', 'TestB'],
        file: 'a_test.go',
        line: 9,
        status: 'failed',
        duration: 1,
        message: 'got 2',
      },
    ],
    faults: [{ name: 'm/b', message: 'b/b.go:3:1: undefined: x', file: 'b/b.go', line: 3 }],
  });
});

test('Jest and Vitest: retries, colours, and a file that did not load', async () => {
  const file = '/my app/a.test.js';
  const stack = `\u001B[31mError: no\u001B[0m\n    at f (/my app/a.js:1:1)\n    at ${file}:8:3`;
  const assertionResults = [
    { title: 'a', ancestorTitles: ['g'], status: 'failed', duration: 20, failureMessages: [stack] },
    { title: 'b', status: 'passed', invocations: 3 },
    { title: 'c', status: 'passed', failureMessages: [stack] },
    { title: 'd', status: 'todo' },
  ];
  const broken = { name: 'b.test.js', status: 'failed', message: 'No module', assertionResults: [] };
  assert.deepEqual(await read({ testResults: [{ name: file, status: 'failed', assertionResults }, broken] }), {
    format: 'jest-json',
    tests: [
      { name: 'a', suite: ['g'], file, line: 8, status: 'failed', duration: 0.02, message: 'Error: no' },
      { name: 'b', suite: [], file, status: 'passed', failedAttempts: 2 },
      { name: 'c', suite: [], file, status: 'passed', failedAttempts: 1 },
      { name: 'd', suite: [], file, status: 'skipped' },
    ],
    faults: [{ name: 'b.test.js', message: 'No module', file: 'b.test.js' }],
  });
});

test('Mocha: groups come from the full title', async () => {
  const failures = [{ title: 'b', err: { message: 'no', stack: 'at file:///my%20app/a.spec.js:4:1' } }];
  assert.deepEqual(await read({ stats: {}, passes: [{ title: 'a', fullTitle: 'g h a', currentRetry: 1 }], failures }), {
    format: 'mocha-json',
    tests: [
      { name: 'a', suite: ['g h'], status: 'passed', failedAttempts: 1 },
      { name: 'b', suite: [], file: '/my app/a.spec.js', line: 4, status: 'failed', message: 'no' },
    ],
    faults: [],
  });
});

test('RSpec: pending is skipped, and an error outside the examples is a fault', async () => {
  const example = { description: 'a', full_description: 'C#m a', status: 'pending', pending_message: 'later' };
  const message = 'An error occurred while loading ./spec/b_spec.rb.';
  const report = {
    examples: [{ ...example, file_path: './spec/a_spec.rb', line_number: 3 }],
    messages: [`${message}\n# ./spec/b_spec.rb:1:in 'top'`],
    summary: { errors_outside_of_examples_count: 1 },
  };
  assert.deepEqual(await read(report), {
    format: 'rspec-json',
    tests: [{ name: 'a', suite: ['C#m'], file: './spec/a_spec.rb', line: 3, status: 'skipped', message: 'later' }],
    faults: [{ name: './spec/b_spec.rb', message, file: './spec/b_spec.rb', line: 1 }],
  });
});

test('Playwright: one test for each project, whatever its attempts', async () => {
  const tests = [
    { projectName: 'webkit', status: 'flaky', results: [{ status: 'timedOut' }, { status: 'passed' }] },
    { projectName: 'firefox', status: 'unexpected', results: [{ status: 'failed', error: { message: 'no' } }] },
  ];
  const place = { file: 'a.spec.ts', line: 2 };
  const suites = [{ title: 'a.spec.ts', suites: [{ title: 'g', specs: [{ title: 'a', ...place, tests }] }] }];
  assert.deepEqual(await read({ config: {}, suites, errors: [{ message: 'no server' }] }), {
    format: 'playwright-json',
    tests: [
      { name: 'a', suite: ['webkit', 'g'], ...place, status: 'passed', failedAttempts: 1 },
      { name: 'a', suite: ['firefox', 'g'], ...place, status: 'failed', message: 'no' },
    ],
    faults: [{ name: 'test run', message: 'no server' }],
  });
});

test('CTRF: other is skipped, and retries are inside a test', async () => {
  const tests = [
    { name: 'a', status: 'other' },
    { name: 'b', status: 'passed', retries: 2 },
  ];
  assert.deepEqual(await attemptsIn({ results: { tests } }), ['a skipped 0', 'b passed 2']);
});

const BAD = [
  [' \n', 'it is empty'],
  ['<testsuite><testcase name="a">', 'it is truncated: it ends inside <testcase>'],
  ['{"testResults": [', 'its JSON is truncated or malformed'],
  ['{"Action":"run","Test":"A"}\n{"Action":"pa', 'it is truncated: it ends inside an event'],
  ['<coverage/>', 'it is in no known result format'],
  ['[]', 'it is in no known result format'],
  ['{"testResults": 1}', 'it is malformed: it has 1 where a list is due'],
  ['{"results":{"tests":[{"name":"a","status":"odd"}]}}', 'it is malformed: a test has the unknown status "odd"'],
];
for (const [content, cause] of BAD) {
  test(`${JSON.stringify(content)} is refused with the file and the cause`, async () => {
    await assert.rejects(
      read(content),
      (error) => error.name === 'InputError' && error.message.includes(`report: ${cause}.`),
    );
  });
}
