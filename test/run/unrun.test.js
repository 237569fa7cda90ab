import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const warningsOf = async (files, path) => {
  const { warnings } = await run({ cwd: writeProject(files), path, dryRun: true });
  return warnings.filter((warning) => warning.startsWith('No suite was made'));
};

for (const file of ['tests/test_cart.c', 'tests/cart_test.cpp', 'src/test/scala/CartSpec.scala', 'test/test_cart.sh']) {
  test(`run says that it makes no suite for ${file}`, async () => {
    const [warning] = await warningsOf({ [file]: '\n' });
    assert.ok(warning.includes(file), warning);
  });
}

test('run does not warn of tests that have a suite, may have one, or lie outside the path', async () => {
  const files = { 'tests/test_cart.c': '\n', 'web/index.js': '\n' };
  const config = JSON.stringify({ run: { suites: [{ name: 'c', command: ['make', 'check'] }] } });
  assert.deepEqual(await warningsOf({ 'test/cart_test.exs': '\n' }), []);
  assert.deepEqual(await warningsOf({ ...files, 'testworth.config.json': config }), []);
  assert.deepEqual(await warningsOf(files, 'web'), []);
});
