import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeProject } from '../test/support/project.js';
import { countsOf, failuresOf, linesOf, reportIn, suiteOf } from './support/suite-runs.js';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PYTEST } from './support/projects.js';
import { runTool } from './support/tools.js';

const project = (source) => ({ 'pytest.ini': '[pytest]\n', 'tests/test_a.py': source });
const SITE = 'import sysconfig; print(sysconfig.get_path("purelib"))';

test("gives pytest's counts, and each failure with its place", async () => {
  const suite = await suiteOf(
    project(`import pytest
@pytest.mark.parametrize("text", ["a::b", "c"])
def test_text(text):
    assert text == "c", "not c"
@pytest.mark.skip(reason="later")
def test_skipped(): pass
@pytest.mark.xfail
def test_known(): assert False
@pytest.fixture
def leaky():
    yield
    raise OSError("left open")
class TestShop:
    def test_teardown(self, leaky): pass
`),
  );
  assert.equal(countsOf(suite), 'failed: 1 passed, 2 failed, 2 skipped');
  assert.deepEqual(failuresOf(suite), [
    ['test_text[a::b]', 'tests/test_a.py:4', 'AssertionError: not c'],
    ['test_teardown', 'tests/test_a.py:12', 'OSError: left open'],
  ]);
});

for (const file of ['tests/test_b.py', 'tests/conftest.py']) {
  test(`an import error in ${file} is an error with its place`, async () => {
    const suite = await suiteOf({ ...project('def test_a(): pass\n'), [file]: '\nimport absent\n' });
    assert.equal(countsOf(suite), 'error: 0 passed, 0 failed, 0 skipped');
    const [[, place, message]] = failuresOf(suite);
    assert.equal(place, `${file}:2`);
    assert.match(message, /No module named 'absent'/);
  });
}

test('a process that ends early is an error, whatever its exit code', async () => {
  const suite = await suiteOf(project('import os\ndef test_a(): pass\ndef test_b(): os._exit(0)\n'));
  assert.equal(countsOf(suite), 'error: 1 passed, 0 failed, 0 skipped');
});

test('no tests is a pass', async () => {
  assert.equal(countsOf(await suiteOf(project(''))), 'passed: 0 passed, 0 failed, 0 skipped');
});

test('a hang keeps the tests that had finished', async () => {
  const source = 'import time\ndef test_a(): pass\ndef test_b(): assert 0\ndef test_c(): time.sleep(600)\n';
  const suite = await suiteOf(project(source), { timeout: 8 });
  assert.deepEqual([countsOf(suite), suite.timedOut], ['error: 1 passed, 1 failed, 0 skipped', true]);
});

test("coverage keeps to the sources that the project's own options name", async () => {
  const description = PYTEST.replace('pythonpath', 'addopts = "--cov=src"\n  pythonpath');
  assert.deepEqual(linesOf(await suiteOf(description, { coverage: true })), [3, 6]);
});

test('with no sources named, coverage is of the own files that ran, and a threshold fails nothing', async () => {
  const settings = '[tool.coverage.report]\n  fail_under = 100\n  ';
  const suite = await suiteOf(PYTEST.replace('[tool.pytest', `${settings}[tool.pytest`), { coverage: true });
  assert.deepEqual([suite.status, linesOf(suite)], ['passed', [3, 4]]);
});

test('names what the virtual environment lacks, and runs without the coverage provider', async () => {
  const root = writeProject(PYTEST);
  runTool(root, 'python3', '-m', 'venv', '--without-pip', '.venv');
  const [bare] = (await reportIn(root)).suites;
  assert.equal(bare.status, 'error');
  assert.match(JSON.stringify(bare), /pip install pytest\b/);

  const [from, to] = ['python3', '.venv/bin/python'].map((python) => runTool(root, python, '-c', SITE).trim());
  for (const name of readdirSync(from)) if (!name.includes('cov')) symlinkSync(join(from, name), join(to, name));
  const [suite] = (await reportIn(root, { coverage: true })).suites;
  assert.equal(countsOf(suite), 'passed: 1 passed, 0 failed, 0 skipped');
  assert.match(JSON.stringify(suite), /pip install pytest-cov/);
});

test('a nested project runs once, whether or not the root takes it in', async () => {
  const passedWith = async (settings) =>
    (
      await reportIn(
        writeProject({
          ...project('def test_a(): pass\n'),
          'pytest.ini': `[pytest]\n${settings}`,
          'libs/b/pyproject.toml': '[project]\nname = "b"\n',
          'libs/b/tests/test_b.py': 'def test_b(): pass\n',
        }),
      )
    ).suites.map(({ passed }) => passed);
  assert.deepEqual(await passedWith(''), [1, 1]);
  assert.deepEqual(await passedWith('testpaths = tests libs/*'), [2]);
});

test("runs tox's command from pyproject.toml without the folder that only tox knows", async () => {
  const tox = '[tool.tox.env_run_base]\ncommands = [["pytest", "--basetemp={env_tmp_dir}", "-k", "kept"]]\n';
  const suite = await suiteOf({ ...project('def test_kept(): pass\ndef test_other(): pass\n'), 'pyproject.toml': tox });
  assert.equal(countsOf(suite), 'passed: 1 passed, 0 failed, 0 skipped');
});
