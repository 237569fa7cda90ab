// A run of `cart.test.js` in each result format.
const file = 'cart.test.js';
const stack = `Error: no\n    at add (src/cart.js:1:1)\n    at /ci/${file}:2:3`;
const event = (Action, Test, more) => JSON.stringify({ Action, Package: 'shop/cart', Test, ...more });
const failure = { message: 'no', stack };

export const RESULT_SEEDS = [
  `<?xml version="1.0"?>
<testsuites><testsuite name="${file}" tests="3" hostname="ci">
<testcase classname="cart" name="adds" file="${file}" line="1" time="0.5"><flakyFailure/></testcase>
<testcase classname="cart" name="sums"><failure message="1 &lt; 2"><![CDATA[${stack}]]></failure></testcase>
<testsuite name="pytest" tests="1"><testcase classname="a.B" name="c[1]"><skipped message="later"/></testcase></testsuite>
<error message="no database"/>
</testsuite></testsuites>`,
  `<TestRun><Results>
<UnitTestResult testId="1" testName="Adds" outcome="Passed"><InnerResults>
<UnitTestResult testId="1" testName="Adds(2)" outcome="Failed" duration="00:00:02.5">
<Output><ErrorInfo><Message>no</Message><StackTrace>at Cart.Adds() in Cart.cs:line 4</StackTrace></ErrorInfo></Output>
</UnitTestResult></InnerResults></UnitTestResult></Results>
<TestDefinitions><UnitTest id="1"><TestMethod className="Shop.Cart, Shop" name="Adds"/></UnitTest></TestDefinitions>
<ResultSummary outcome="Failed"><RunInfos><RunInfo outcome="Error"><Text>lost</Text></RunInfo></RunInfos></ResultSummary>
</TestRun>`,
  `<test-run><test-suite name="Cart" result="Failed" site="SetUp">
<failure><message>no</message></failure>
<test-case name="Adds" classname="Shop.Cart" result="Passed" duration="1"/>
<test-case name="Sums" classname="Shop.Cart" result="Skipped"><reason><message>later</message></reason></test-case>
</test-suite></test-run>`,
  `<assemblies><assembly>
<errors><error name="Store"><failure><message>no</message></failure></error></errors>
<collection>
<test name="Shop.Cart.Adds(n: 1)" type="Shop.Cart" method="Adds" result="Fail" time="1"><failure><message>no</message></failure></test>
</collection></assembly></assemblies>`,
  [
    event('run', 'TestAdds'),
    event('run', 'TestAdds/tea'),
    event('output', 'TestAdds/tea', { Output: '    cart_test.go:4: no\n' }),
    event('fail', 'TestAdds/tea', { Elapsed: 1 }),
    event('fail', 'TestAdds'),
    event('build-output', undefined, { ImportPath: 'shop/till', Output: 'till.go:1:1: no\n' }),
    event('fail', undefined, { FailedBuild: 'shop/till' }),
  ].join('\n'),
  {
    testResults: [
      {
        name: file,
        status: 'failed',
        assertionResults: [
          { title: 'adds', ancestorTitles: ['cart'], status: 'passed', invocations: 2, location: { line: 1 } },
          { title: 'sums', ancestorTitles: [], status: 'failed', duration: 5, failureMessages: [stack] },
        ],
      },
    ],
  },
  {
    stats: { tests: 3 },
    passes: [{ title: 'adds', fullTitle: 'cart adds', file, duration: 2, currentRetry: 1 }],
    pending: [{ title: 'waits', fullTitle: 'cart waits' }],
    failures: [{ title: 'sums', err: failure }],
  },
  {
    examples: [
      { description: 'adds', full_description: 'Cart adds', status: 'passed', file_path: file, line_number: 1 },
      { description: 'sums', status: 'failed', run_time: 1, exception: { message: 'no', backtrace: [`${file}:2`] } },
    ],
    messages: ['An error occurred while loading ./spec/till_spec.rb.'],
    summary: { errors_outside_of_examples_count: 1 },
  },
  {
    config: { rootDir: '/ci' },
    suites: [
      {
        title: file,
        specs: [
          {
            title: 'adds',
            file,
            line: 1,
            tests: [{ projectName: 'webkit', status: 'unexpected', results: [{ status: 'failed', error: failure }] }],
          },
        ],
        suites: [{ title: 'cart', specs: [] }],
      },
    ],
    errors: [failure],
  },
  {
    results: {
      tests: [{ name: 'adds', suite: ['cart'], status: 'failed', filePath: file, line: 1, retries: 1, trace: stack }],
    },
  },
].map((report) => (typeof report === 'string' ? report : JSON.stringify(report, null, 1)));
