import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { branched, checkoutAt, WITHOUT_TAXES } from '../diff/repository.js';
import { SHOP } from '../prove/shop.js';
import { cleanEnvironment, writeProject } from '../support/project.js';

const CHECKOUT = join(import.meta.dirname, '../..');
const action = parse(readFileSync(join(CHECKOUT, 'action.yml'), 'utf8'));
const body = "('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n";
const FILES = { 'my tests/a.test.js': `it.only${body}`, 'sound/b.test.js': `it${body}` };
const LABEL_WAS_SET = "${{ github.event.action == 'labeled' && github.event.label.name == inputs.accept-label }}";

/** Runs the step as the runner does: its own `run` line, with the inputs put into its `env`. */
function runAction(inputs, { cwd = writeProject(FILES), event = { GITHUB_EVENT_NAME: 'push' }, label } = {}) {
  const files = writeProject({ summary: '', output: '' });
  const step = action.runs.steps.find(({ id }) => id === 'audit');
  const input = (name) => inputs[name] ?? action.inputs[name].default;
  const filled = (text) =>
    text
      .replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => input(name))
      .replace(LABEL_WAS_SET, label === input('accept-label'));
  const env = cleanEnvironment({
    ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, filled(value)])),
    ...event,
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

/** A pull request that removes a test, checked out as actions/checkout does: its merge into main, at this depth. */
function pullRequest(...depth) {
  const origin = branched();
  origin.commit(WITHOUT_TAXES);
  origin.git('checkout', '-q', 'main');
  origin.commit({ 'old.test.js': `it.only${body}` });
  origin.git('checkout', '-q', '--detach');
  origin.git('merge', '-q', '--no-edit', 'work');
  const [ref, sha] = ['refs/pull/1/merge', origin.git('rev-parse', 'HEAD')];
  origin.git('update-ref', ref, sha);
  const { root, git } = checkoutAt(writeProject({}));
  git('init', '-q');
  git('remote', 'add', 'origin', `file://${origin.root}`);
  git('fetch', '-q', ...depth, 'origin', `${ref}:refs/remotes/pull/1/merge`, ...(depth.length > 0 ? [] : ['main']));
  git('checkout', '-q', sha);
  const event = { GITHUB_EVENT_NAME: 'pull_request', GITHUB_REF: ref, GITHUB_SHA: sha, GITHUB_BASE_REF: 'main' };
  return { cwd: root, git, event };
}

test('a pull request is judged by its own change, at any depth, and a label accepts that', () => {
  for (const depth of [['--depth=1'], ['--depth=2'], []]) {
    const { status, stdout, summary, output } = runAction({}, pullRequest(...depth));
    assert.deepEqual(
      [status, output, stdout.match(/(?<=^::.*title=)[\w-]+/gm)],
      [1, 'passed=false\n', ['test-removed']],
    );
    assert.match(summary, /^## Test changes/);
  }
  const { status, summary } = runAction({}, { ...pullRequest('--depth=2'), label: 'testworth-accept' });
  assert.equal(status, 0);
  assert.match(summary, /### Accepted/);
});

test('on a pull request, the other inputs hold, and the audit can be asked for', () => {
  const request = pullRequest();
  const statuses = [{ base: 'origin/main' }, { 'fail-on': 'never' }, { paths: 'old.test.js' }, { command: 'run' }].map(
    (inputs) => runAction(inputs, request).status,
  );
  assert.deepEqual(statuses, [1, 0, 0, 2]);
  assert.match(runAction({ command: 'audit' }, request).summary, /^## Test audit[^]*focused-test/);
});

test('a parent that cannot be fetched is an error that says how to check out', () => {
  const request = pullRequest('--depth=1');
  request.git('remote', 'remove', 'origin');
  const { status, stderr, output } = runAction({}, request);
  assert.deepEqual([status, output], [2, '']);
  assert.match(stderr, /fetch-depth/);
});

test('prove breaks what a pull request has changed, and otherwise the whole project', () => {
  const cwd = writeProject(SHOP);
  const { git, commit } = checkoutAt(cwd);
  git('init', '-q');
  commit({});
  commit({ 'src/refund.js': 'export function refund(sum) {\n  return sum / 2;\n}\n' });
  const event = {
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_REF: 'refs/pull/1/merge',
    GITHUB_SHA: git('rev-parse', 'HEAD'),
  };
  const outcomes = [event, { GITHUB_EVENT_NAME: 'push' }].map((each) => {
    const { status, stdout, summary } = runAction({ command: 'prove', 'time-limit': '600' }, { cwd, event: each });
    assert.match(summary, /^## What the tests notice/);
    return [status, ...stdout.match(/(?<=^::.*title=)[\w-]+/gm)];
  });
  assert.deepEqual(outcomes, [
    [1, 'untested-function'],
    [1, 'unchecked-function'],
  ]);
});

test("prove is refused on the event that has the target's secrets", () => {
  const { status, stderr } = runAction({ command: 'prove' }, { event: { GITHUB_EVENT_NAME: 'pull_request_target' } });
  assert.equal(status, 2);
  assert.match(stderr, /pull_request_target/);
});
