import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as library from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';

const root = writeProject(`
  -- package.json --
  { "devDependencies": { "jest": "^29.0.0" } }
  -- cart/cart.test.js --
  describe('cart', () => {
    it.only('totals', () => {
      expect(total()).toBe(3);
    });
    it.todo('discounts');
  });
  -- order/order.test.js --
  it('ships', () => {});
  -- strict.yaml --
  failOn: high
`);

test('the library exports only what it promises', () => {
  assert.deepEqual(Object.keys(library), [
    'InputError',
    'audit',
    'coverage',
    'diff',
    'flaky',
    'init',
    'list',
    'mocks',
    'prove',
    'prune',
    'reach',
    'results',
    'rules',
    'run',
    'smoke',
  ]);
});

for (const [command, call] of Object.entries({
  audit: () => library.audit({ cwd: root }),
  list: () => library.list({ cwd: root }),
  mocks: () => library.mocks({ cwd: root }),
  rules: () => library.rules(),
})) {
  test(`${command} --format json prints what the library returns`, async () => {
    const { stdout, stderr } = runCli(root, [command, '--format', 'json']);
    assert.deepEqual({ data: JSON.parse(stdout), stderr }, { data: await call(), stderr: '' });
  });
}

test('audit is the default command', () => {
  const result = runCli(root);
  assert.deepEqual(result, runCli(root, ['audit']));
  assert.match(result.stdout, /^critical\[focused-test]: .+\n +--> cart\/cart\.test\.js:2:\d+$/m);
});

const GATES = [
  ['', 1],
  ['--format json', 1],
  ['--fail-on never', 0],
  ['order', 0],
  ['order --fail-on high', 1],
  ['order --config strict.yaml', 1],
  ['order --config strict.yaml --fail-on critical', 0],
  ['--root order', 0],
  ['--files order/*', 0],
  ['--files cart/* --files order/*', 1],
  ['--rule audit/T1=off', 0],
  ['--rule todo-test=critical --rule focused-test=off', 1],
  ['list', 0],
  ['--help', 0],
];
for (const [line, expected] of GATES) {
  test(`testworth ${line} exits ${expected}`, () => {
    const { status, stderr } = runCli(root, line.split(' ').filter(Boolean));
    assert.deepEqual({ status, stderr }, { status: expected, stderr: '' });
  });
}

const MISTAKES = {
  'absent/folder': /absent\/folder/,
  lsit: /Did you mean `testworth list`\?/,
  '--fromat json': /unknown option '--fromat'\s+\(Did you mean --format\?\)/,
  '--format xml': /'xml' is invalid.*terminal, json/,
  '--fail-on': /argument missing/,
  '--rule todo-test': /id=severity/,
  '--rule todo-tset=off': /Did you mean "todo-test"\?/,
  '--config package.json': /has no "testworth" key/,
  '--output cart': /cart: it is a folder/,
  'list --fail-on high': /unknown option '--fail-on'/,
  'rules emty-test': /Did you mean "empty-test"\?/,
  'help rule': /Did you mean "rules"\?/,
  results: /Run `testworth results --help`/,
  '--json': /`--format json`/,
  version: /Did you mean `testworth --version`\?/,
  'rules a b': /too many arguments/,
};
for (const [line, cause] of Object.entries(MISTAKES)) {
  test(`testworth ${line} exits 2 and names the cause`, () => {
    const { status, stdout, stderr } = runCli(root, line.split(' '));
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /^\s+at |fault in testworth/m);
  });
}

test('a folder whose name is close to a command is audited', () => {
  const project = writeProject({ 'lists/a.test.js': "it('a', () => {});" });
  assert.match(runCli(project, ['lists']).stdout, /high\[empty-test]/);
});

test('list groups the tests by file', () => {
  assert.equal(
    runCli(root, ['list']).stdout,
    `cart/cart.test.js (jest, unit)
  2  cart > totals
  5  cart > discounts [todo]

order/order.test.js (jest, unit)
  1  ships

3 tests in 2 files.
`,
  );
});

test('rules lists every rule, and explains one by its alias', () => {
  const listed = runCli(root, ['rules']).stdout.match(/(?<=^ {2})[a-z-]+/gm);
  assert.deepEqual(
    listed,
    library.rules().rules.map(({ id }) => id),
  );
  assert.match(runCli(root, ['rules', 'audit/T4']).stdout, /^empty-test: [^]+Why it matters[^]+Reported[^]+Better/);
});

test('with no tests, it says so and passes', () => {
  const { status, stdout } = runCli(writeProject({ 'app.js': '' }));
  assert.equal(status, 0);
  assert.match(stdout, /^No tests found\.$/m);
});

test('--version prints the version of the package', () => {
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, '../../package.json'), 'utf8'));
  assert.deepEqual(runCli(root, ['--version']), { status: 0, stdout: `${version}\n`, stderr: '' });
});

test('--output takes the place of stdout, without colour, and keeps the exit code', () => {
  const file = join(writeProject({}), 'new folder/report.txt');
  assert.deepEqual(runCli(root, ['--output', file], { FORCE_COLOR: '1' }), { status: 1, stdout: '', stderr: '' });
  assert.equal(readFileSync(file, 'utf8'), runCli(root).stdout);
});
