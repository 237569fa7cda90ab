import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { scriptedProject } from './support.js';

delete process.env.NODE_TEST_CONTEXT;
const declaring = (...names) =>
  `const { test } = require('node:test');\n${names.map((name) => `test('${name}', () => {});`).join('\n')}`;
const project = (scripts) =>
  writeProject({
    'package.json': { scripts },
    'test/a.test.js': declaring('adds', 'rounds'),
    'test/b.test.js': declaring('sorts'),
  });

function suiteOf(root, ...args) {
  const { status, stdout, stderr } = runCli(root, ['run', '--format', 'json', '--', ...args]);
  assert.equal(status, 0, stderr + stdout);
  const [{ tests, warnings, unreached }] = JSON.parse(stdout).suites;
  const passed = tests.filter((one) => one.status === 'passed' && !one.name.endsWith('.js'));
  return { passed: passed.map(({ name }) => name), warnings, unreached };
}

test('arguments reach a runner in the middle of a script, and what they leave out is no warning', () => {
  const root = project({ test: 'node --test && node -e 0' });
  assert.deepEqual(suiteOf(root, '--test-name-pattern', 'rounds'), { passed: ['rounds'], warnings: [], unreached: [] });
  assert.deepEqual(suiteOf(root, 'test/b.test.js'), { passed: ['sorts'], warnings: [], unreached: [] });
  assert.deepEqual(suiteOf(root, '--test-name-pattern=absent').warnings, ['It ran no tests.']);
});

test('a file that is named replaces those of a runner that no script starts', () => {
  assert.deepEqual(suiteOf(project({}), 'test/b.test.js').passed, ['sorts']);
});

test('a configured command gets them as they are, and its coverage is not kept', async () => {
  const script = `report('<testcase name="' + process.argv.slice(2).join('|') + '"/>');
    fs.writeFileSync('lcov.info', 'SF:src/a.js\\nDA:1,1\\nend_of_record\\n');`;
  const root = scriptedProject({ own: script }, { coverage: ['lcov.info'] }, { 'src/a.js': 'exports.a = 1;\n' });
  const { suites } = await run({ root, cwd: root, coverage: true, args: ['a b', '$HOME', '--format'] });
  assert.deepEqual([suites[0].tests[0].name, suites[0].coverage.percentage], ['a b|$HOME|--format', 100]);
  assert.equal(existsSync(join(root, '.testworth/coverage')), false);
  await run({ root, cwd: root, coverage: true });
  assert.equal(existsSync(join(root, '.testworth/coverage')), true);
});

test('they need exactly one suite', () => {
  const { status, stderr } = runCli(scriptedProject({ one: '', two: '' }), ['run', '--', '-x']);
  assert.equal(status, 2);
  assert.match(stderr, /exactly one suite in scope, and 2 are: one, two/);
});
