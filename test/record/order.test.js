import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { checkout, edit, FILES, record } from './support.js';

const TESTS = `const { test } = require('node:test');
const assert = require('node:assert');
const { scale } = require('./sum.js');
let isReady = false;
test('adds', () => {
  isReady = true;
});
test('scales', () => {
  assert.ok(CONDITION && scale(1) === 2);
});
`;
const SECOND_TIME = "(require('node:fs').existsSync('seen') || require('node:fs').writeFileSync('seen', ''))";

const FAILURES = {
  'needs a test that was left out': ['isReady', 'RATE * a', 1, /"scales" \(a.test.js:8\) is order-dependent/],
  'passes when it runs again': [SECOND_TIME, 'RATE * a', 0, /"scales" \(a.test.js:8\) is flaky/],
  'fails in the whole suite too': ['true', 'a / RATE', 0, /^$/],
};

for (const [what, [condition, body, count, warning]] of Object.entries(FAILURES)) {
  test(`a selected test that ${what} fails the run`, async () => {
    const root = checkout({ ...FILES, 'a.test.js': TESTS.replace('CONDITION', condition) });
    await record(root);
    edit(root, 'sum.js', 'a * RATE', body);
    const report = await run({ cwd: root, changed: true });
    assert.deepEqual([report.status, report.totals.failed, report.totals.passed], ['failed', 1, 0]);
    assert.equal(report.selection.orderDependent.length, count);
    assert.match(report.suites[0].warnings.join('\n'), warning);
  });
}

test('with nothing changed, a note says so and nothing warns', async () => {
  const root = checkout();
  await record(root);
  const { status, selection, suites, warnings } = await run({ cwd: root, changed: true });
  assert.deepEqual(
    [status, selection.notes, suites[0].warnings, warnings],
    ['passed', ['Nothing has changed.'], [], []],
  );
});
