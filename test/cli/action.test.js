import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { cleanEnvironment, writeProject } from '../support/project.js';

const CHECKOUT = join(import.meta.dirname, '../..');
const action = parse(readFileSync(join(CHECKOUT, 'action.yml'), 'utf8'));
const body = "('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n";

/** Runs the audit step as the runner does: its own `run` line, with the inputs put into its `env`. */
function runAction(inputs) {
  const cwd = writeProject({ 'my tests/a.test.js': `it.only${body}`, 'sound/b.test.js': `it${body}` });
  const files = writeProject({ summary: '', output: '' });
  const step = action.runs.steps.find(({ id }) => id === 'audit');
  const filled = (text) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const env = cleanEnvironment({
    ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, filled(value)])),
    GITHUB_ACTION_PATH: CHECKOUT,
    GITHUB_STEP_SUMMARY: join(files, 'summary'),
    GITHUB_OUTPUT: join(files, 'output'),
  });
  const ended = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], { cwd, env, encoding: 'utf8' });
  const read = (name) => readFileSync(join(files, name), 'utf8');
  return { ...ended, summary: read('summary'), output: read('output') };
}

test('a focused test is annotated and summarised, and fails the step', () => {
  const { status, stdout, summary, output } = runAction({ paths: 'my tests\nsound\n' });
  assert.deepEqual([status, output], [1, 'passed=false\n']);
  assert.match(stdout, /^::error file=my tests\/a\.test\.js,line=1,/m);
  assert.match(summary, /focused-test/);
});

test('the paths and the gate are inputs', () => {
  assert.equal(runAction({ paths: 'sound' }).output, 'passed=true\n');
  const { status, summary } = runAction({ 'fail-on': 'never' });
  assert.equal(status, 0);
  assert.match(summary, /focused-test/);
});

test('a base that the checkout lacks is an error, and no result', () => {
  const { status, stderr, summary, output } = runAction({ base: 'origin/main' });
  assert.deepEqual([status, summary, output], [2, '', '']);
  assert.match(stderr, /origin\/main/);
});
