import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { repository } from '../host/support.js';

const REPORT = 'SF:old.js\nDA:1,0\nend_of_record\nSF:new.js\nDA:1,0\nend_of_record\n';
const cwd = repository({ 'old.js': 'a();\n', 'out/run.info': REPORT }, { 'new.js': 'b();\n' });

async function outcome(options) {
  const { gate, findings } = await audit({ cwd, coverageFiles: ['out/run.info'], ...options });
  return [gate.passed, ...findings.map(({ rule, severity, file }) => `${rule} ${severity} ${file}`)];
}

test('a changed file at 0% fails the gate, and the base says what has changed', async () => {
  const [low, old] = ['low-coverage high out/run.info', 'uncovered-file high old.js'];
  assert.deepEqual(await outcome(), [
    false,
    'uncovered-file critical new.js',
    old,
    low,
    'changed-coverage medium new.js',
  ]);
  assert.deepEqual(await outcome({ base: 'HEAD' }), [true, 'uncovered-file high new.js', old, low]);
});

test('an audit of the changes names no other uncovered file', async () => {
  const options = { changed: true, rules: { 'low-coverage': 'off' } };
  assert.deepEqual(await outcome(options), [false, 'uncovered-file critical new.js', 'changed-coverage medium new.js']);
});
