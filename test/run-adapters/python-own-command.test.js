import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, smoke } from '../../dist/index.js';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeProject } from '../support/project.js';

const SHOP = {
  'pytest.ini': '',
  'shop.py': 'def price(count):\n    return count * 5\n',
  'tests/test_price.py': 'from shop import price\ndef test_price():\n    assert price(2) == 10\n',
};

async function suiteOf(files) {
  const root = writeProject({ ...SHOP, ...files });
  return (await run({ root, cwd: root, dryRun: true })).suites[0];
}

for (const [what, text] of Object.entries({
  'a wrapper': 'commands = dotenv -f .env.test run pytest',
  'an earlier command': 'commands =\n  python scripts/point_at_test_db.py\n  pytest',
  'a file of variables': 'setenv = file|.env.test\ncommands = pytest',
  'a variable that only tox knows': 'setenv =\n  DB = {envtmpdir}/db\ncommands = pytest',
  'two runs': 'commands =\n  pytest tests/unit\n  pytest tests/api',
})) {
  test(`tox's tests are not started without ${what}`, async () => {
    const suite = await suiteOf({ 'tox.ini': `[testenv]\n${text}\n` });
    assert.equal(suite.status, 'error');
    assert.match(suite.failures[0].message, /^`tox` sets these tests up/);
  });
}

test("linting and coverage's own commands are no set-up", async () => {
  const text = 'setenv =\n  COVERAGE_FILE = {toxworkdir}/c\ncommands =\n  coverage erase\n  ruff check\n  pytest -x';
  const suite = await suiteOf({ 'tox.ini': `[testenv]\n${text}\n` });
  assert.deepEqual([suite.failures, suite.command.at(-1)], [[], '-x']);
});

test("another environment's folder is no set-up of tox's tests", async () => {
  const text = '[testenv]\ncommands = pytest -x\n[testenv:docs]\nchange_dir = docs\n';
  const suite = await suiteOf({ 'tox.ini': text });
  assert.deepEqual([suite.failures, suite.command.at(-1)], [[], '-x']);
});

async function scriptOf(files) {
  const root = writeProject({ ...SHOP, ...files });
  const report = await smoke({ root, cwd: root, generate: true, outDir: 'plan' });
  return { report, script: readFileSync(join(root, 'plan/python/t2.sh'), 'utf8') };
}

test("a tier's script runs make whole where that sets the tests up", async () => {
  const { script } = await scriptOf({ Makefile: 'test:\n\tdotenv -f .env.test run pytest\n' });
  assert.match(script, /PYTEST_ADDOPTS=.* make test/);
});

test("a tier's script starts no test whose set-up it would lose", async () => {
  const { script, report } = await scriptOf({ 'tox.ini': '[testenv]\ncommands = dotenv run pytest\n' });
  assert.doesNotMatch(script, /pytest/);
  assert.match(JSON.stringify(report), /No script runs the tests of the root project/);
});
