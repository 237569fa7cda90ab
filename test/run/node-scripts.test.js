import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { runOnly } from './only.js';
import { brief } from './support.js';

const START = "const { test } = require('node:test'); const assert = require('node:assert');";

function projectOf(scripts, bodies) {
  const files = Object.entries(bodies).map(([name, body]) => [
    name,
    name.endsWith('.test.js') ? `${START}\n${body}` : body,
  ]);
  return writeProject({ 'package.json': { scripts }, ...Object.fromEntries(files) });
}

async function suiteOf(scripts, bodies) {
  const root = projectOf(scripts, bodies);
  const { suites } = await run({ root, cwd: root });
  assert.equal(suites.length, 1);
  return suites[0];
}

test("a script's variables reach the tests", async () => {
  const files = { 'a.test.js': "test('uses the test database', () => assert.equal(process.env.DB, 'a b'));" };
  assert.deepEqual(brief(await suiteOf({ test: "DB='a b' node --test" }, files)), ['passed', '1/0/0']);
});

test('the pretest script runs first', async () => {
  const files = {
    'seed.js': "require('node:fs').writeFileSync('seed.json', '7');",
    'a.test.js': "test('is seeded', () => assert.equal(require('./seed.json'), 7));",
  };
  assert.deepEqual(brief(await suiteOf({ pretest: 'node seed.js', test: 'node --test' }, files)), ['passed', '1/0/0']);
});

test('both halves of a chained script count', async () => {
  const scripts = { test: 'npm run unit && node --test b.test.js', unit: 'node --test a.test.js' };
  const files = { 'a.test.js': "test('adds', () => {});", 'b.test.js': "test('rounds', () => assert.fail());" };
  assert.deepEqual(brief(await suiteOf(scripts, files)), ['failed', '1/1/0', 'rounds']);
});

test("a script's own NODE_OPTIONS are kept, and are all that the tests see", async () => {
  const files = { 'a.test.js': "test('sees them', () => assert.equal(process.env.NODE_OPTIONS, '--no-warnings'));" };
  assert.deepEqual(brief(await suiteOf({ test: 'NODE_OPTIONS=--no-warnings node --test' }, files)), [
    'passed',
    '1/0/0',
  ]);
});

test('a suite that declares tests and runs none is an error', async () => {
  const suite = await suiteOf(
    { test: 'node --test --test-name-pattern=nothing' },
    { 'a.test.js': "test('adds', () => {});" },
  );
  assert.deepEqual([suite.status, suite.failures.map(({ name }) => name)], ['error', ['no test ran']]);
});

test('the tests that a script leaves out are named', async () => {
  const files = { 'a.test.js': "test('adds', () => {});", 'b.test.js': "test('rounds', () => {});" };
  const suite = await suiteOf({ test: 'node --test a.test.js' }, files);
  assert.deepEqual([suite.status, suite.unreached], ['passed', [{ name: 'rounds', file: 'b.test.js', line: 2 }]]);
});

test('an unknown runner is judged by its exit code', async () => {
  const outcomes = [0, 3].map(async (code) => {
    const root = writeProject({
      'package.json': { scripts: { test: 'node check.js' } },
      'check.js': `process.exit(${code});`,
    });
    return (await run({ root, cwd: root })).suites.map(brief);
  });
  assert.deepEqual(await Promise.all(outcomes), [[['passed', '0/0/0']], [['error', '0/0/0', 'exit code 3']]]);
});

test('a launch runs only the chosen tests, through the whole script', async () => {
  const root = projectOf(
    { test: 'node --test a.test.js && DB=a node --test b.test.js' },
    {
      'a.test.js': "test('adds', () => {});",
      'b.test.js': "test('adds', () => assert.equal(process.env.DB, 'a'));\ntest('adds tax', () => {});",
    },
  );
  assert.deepEqual(await runOnly(root, ({ file, name }) => file === 'b.test.js' && name === 'adds'), [
    'b.test.js: adds passed',
  ]);
});
