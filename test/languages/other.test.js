import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit, list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const files = {
  'test/cart_test.exs': `defmodule CartTest do
  test "adds an item" do
    Process.sleep(800)
    assert Cart.add("tea").count == 1
  end

  @tag :skip
  test "removes an item" do
    Cart.remove("tea")
  end

  # test "was deleted" do
  test "empties" do
    IO.inspect(Cart.empty())
  end
end
`,
  'tests/cart_test.cc':
    'TEST(Cart, DISABLED_Totals) {\n  EXPECT_EQ(total(), 0);\n}\nBOOST_AUTO_TEST_CASE(sums) {\n  BOOST_CHECK(sum());\n}\n',
};

test('lists the tests of a language that has no front end', async () => {
  const root = writeProject(files);
  const { tests } = await list({ root, cwd: root });
  assert.deepEqual(
    tests.map(({ name, language, status }) => [name, language, status]),
    [
      ['adds an item', 'other', 'active'],
      ['removes an item', 'other', 'skipped'],
      ['empties', 'other', 'active'],
      ['DISABLED_Totals', 'other', 'skipped'],
      ['sums', 'other', 'active'],
    ],
  );
});

test('gives their findings low confidence, and says so', async () => {
  const root = writeProject(files);
  const { findings, warnings, summary, checks } = await audit({ root, cwd: root, rules: { 'pyramid-shape': 'off' } });
  assert.deepEqual(
    findings.map(({ rule, file, line, confidence }) => `${rule} ${file}:${line} ${confidence}`).toSorted(),
    [
      'debug-output test/cart_test.exs:14 low',
      'hardcoded-sleep test/cart_test.exs:3 low',
      'no-assertion test/cart_test.exs:13 low',
      'skipped-test test/cart_test.exs:7 low',
      'skipped-test tests/cart_test.cc:1 low',
    ],
  );
  assert.deepEqual(warnings, [
    '2 test files in other languages got text checks only, whose findings have low confidence',
  ]);
  assert.deepEqual(summary.stacks, ['generic']);
  assert.deepEqual(
    checks.filter(({ status }) => status === 'passed'),
    [],
  );
});
