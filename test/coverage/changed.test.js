import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { repository } from '../host/support.js';

const OLD = 'a();\n'.repeat(20);

/** Five lines are new, and the tests run all but the `bare` ones. */
function measure(cwd, bare) {
  const lines = Array.from({ length: 25 }, (_, index) => `DA:${index + 1},${bare.includes(index + 1) ? 0 : 1}\n`);
  writeFileSync(join(cwd, 'lcov.info'), `SF:cart.js\n${lines.join('')}end_of_record\n`);
}

async function changed(bare, files = {}, options = {}) {
  const cwd = repository({ 'cart.js': OLD, ...files }, { 'cart.js': OLD + 'b();\n'.repeat(5) });
  measure(cwd, bare);
  return { cwd, ...(await audit({ cwd, ...options })) };
}

test('too few changed lines run: one finding, on the first bare line, and coverage is not strong', async () => {
  const { findings, assessment } = await changed([23, 24]);
  assert.deepEqual(
    findings.map(({ rule, severity, file, line }) => [rule, severity, file, line]),
    [['changed-coverage', 'medium', 'cart.js', 23]],
  );
  assert.equal(assessment.headlines[0].loss, 'no test runs 2 changed lines');
  assert.equal(assessment.ratings[0].rating, 'adequate');
});

test('the limit itself is enough, and the config moves it', async () => {
  assert.deepEqual((await changed([23])).findings, []);
  const config = { 'testworth.config.json': '{ "thresholds": { "changedCoveragePercent": 90 } }' };
  assert.match((await changed([23], config)).findings[0].message, /80% .* under 90%/);
});

test('a baseline accepts the same bare lines, and no others', async () => {
  const { cwd } = await changed([23, 24], {}, { updateBaseline: true });
  assert.equal((await audit({ cwd })).findings[0].baselined, true);
  measure(cwd, [21, 22]);
  assert.equal((await audit({ cwd })).findings[0].baselined, false);
});
